package org.schedwright.prediction.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Ruling;
import org.schedwright.charts.Figures;
import org.schedwright.model.LogClock;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.MachineUse;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Wording;

/** What a site gains if jobs ask for their predicted memory, and how many that would kill. */
public final class MemoryByCases extends AbstractPlugin implements Question {
  private static final Metric KILLED =
      new Metric(
          "outOfMemory",
          "Would be killed",
          Unit.COUNT,
          Metric.Better.LOWER,
          "The jobs that use more memory than was predicted for them.");
  private static final Metric ASKED =
      new Metric(
          "memoryAsked",
          "Memory asked for",
          Unit.FRACTION,
          Metric.Better.LOWER,
          "Over time, against today's requests.");

  /** No gain is worth killing more of the jobs. */
  private static final double MOST_KILLED = 0.01;

  public MemoryByCases() {
    super(
        "memory",
        "Should we predict memory?",
        "Replays with the memory that similar jobs used, and counts the jobs that would be killed.",
        PredictedMemory.MARGIN);
  }

  @Override
  public int listPosition() {
    return 10;
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    return Optional.<Map<String, String>>of(Map.of())
        .filter(
            none -> PredictedMemory.isPossible(inquiry.scenario().workload(inquiry.progress())));
  }

  @Override
  public String misfit(Inquiry inquiry) {
    return "It needs a log with users, the memory that jobs asked for, and their peak use, such as sacct's MaxRSS.";
  }

  private static Change predicting(double margin) {
    String path = "workload." + PredictedMemory.ID + ".";
    return Change.of(
        "a margin of " + PredictedMemory.MARGIN.spell(margin) + "%",
        Map.of(
            path + PredictedMemory.ON.key(),
            "true",
            path + PredictedMemory.MARGIN.key(),
            PredictedMemory.MARGIN.spell(margin)));
  }

  private static double killed(Effect effect) {
    return Rows.where(
            Rows.all(effect.result().jobs().size()),
            job -> effect.result().jobs().longs(PredictedMemory.SHORT).get(job) == 1)
        .length;
  }

  private static double held(JobTable jobs) {
    return IntStream.range(0, jobs.size())
        .mapToDouble(
            job ->
                jobs.longs(JobFields.MEMORY).number(job)
                    * jobs.longs(JobFields.CORES).number(job)
                    * jobs.longs(JobFields.RUN).number(job))
        .filter(Double::isFinite)
        .sum();
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    double margin = inputs.get(PredictedMemory.MARGIN);
    List<Effect> effects =
        inquiry.compare(
            Stream.of(margin, 0.0, 50.0, 100.0).distinct().map(MemoryByCases::predicting).toList());
    Effect sure = inquiry.confirm(effects.get(0));
    Ruling ruling = sure.ruling(Metrics.MEAN_WAIT);
    double part = killed(sure) / sure.result().jobs().size();
    String kills =
        killed(sure) == 0 ? "no job" : Wording.about(part, Unit.FRACTION) + " of the jobs";
    DataTable table =
        new TableOf<>(effects)
            .text(
                new Field("margin", "Margin", Unit.TEXT, "On top of the prediction."),
                effect -> effect.change().name())
            .number(KILLED.field(), MemoryByCases::killed)
            .number(Metrics.MEAN_WAIT.field(), effect -> effect.after(Metrics.MEAN_WAIT))
            .build("Jobs killed by margin", LogClock.UNDATED);
    Answer answer =
        Answer.of(
                (ruling.helps() && part <= MOST_KILLED
                        ? "Predict memory: "
                        : "Keep the users' requests: with predicted memory, ")
                    + Wording.outcome(ruling)
                    + ", and "
                    + kills
                    + " would be killed.",
                Answer.Lead.to("Comparison", sure.change()))
            .figure(ruling.figure())
            .figure(KeyFigure.of(KILLED, killed(sure)))
            .figure(
                KeyFigure.exact(
                    ASKED, 1, held(sure.result().jobs()) / held(inquiry.today().jobs())))
            .trial("Try predicted memory", sure.change())
            .caveat(
                "A job that would be killed is replayed with its own request, as if it had been sent again at once.")
            .caveat(
                inquiry.today().schedule().use().resource(MachineUse.MEMORY).isPresent()
                    ? ""
                    : "The platform does not count memory, so no request can change a wait. Give its nodes their memory.")
            .chart(
                "How many jobs would be killed, by the margin.", () -> Figures.bars(table, "", 0))
            .table(table);
    return inquiry.conclude(answer, sure, Metrics.MEAN_WAIT);
  }
}
