package org.schedwright.questions.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.TimeBins;
import org.schedwright.charts.Figures;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;

/** What a shorter time limit does once users have adapted to it. */
public final class NewTimeLimit extends AbstractPlugin implements Question {
  public NewTimeLimit() {
    super(
        "time-limit",
        "What if a time limit changes?",
        "Users ask for less where their job fits, and otherwise split it into a chain.",
        AdaptToLimit.LIMIT,
        AdaptToLimit.PARTITION,
        AdaptToLimit.RESTART);
  }

  @Override
  public int listPosition() {
    return 3;
  }

  /** About half of what the longest jobs ask for. */
  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    JobTable jobs = inquiry.scenario().workload(inquiry.progress());
    LongColumn asked = jobs.longs(jobs.has(JobFields.LIMIT) ? JobFields.LIMIT : JobFields.RUN);
    double[] times =
        Arrays.stream(Rows.values(Rows.all(jobs.size()), asked::number))
            .filter(time -> time > 0)
            .toArray();
    long limit =
        TimeBins.roundLength(Math.max(Durations.MINUTE, StatUtils.percentile(times, 99) / 4));
    return times.length == 0 || !Sites.has(inquiry, "platform.cores")
        ? Optional.empty()
        : Optional.of(
            Map.of(
                AdaptToLimit.LIMIT.key(),
                Durations.exact(limit),
                AdaptToLimit.RESTART.key(),
                Durations.exact(Math.min(10 * Durations.MINUTE, limit / 10))));
  }

  private static Change change(Inquiry inquiry, Settings inputs, long limit) {
    String prefix = "workload." + AdaptToLimit.ID + ".";
    String only = inputs.get(AdaptToLimit.PARTITION);
    Map<String, String> settings =
        new HashMap<>(
            Map.of(
                prefix + "limit",
                Durations.exact(limit),
                prefix + "partition",
                only,
                prefix + "restart",
                Durations.exact(inputs.get(AdaptToLimit.RESTART))));
    // So that the scenario exports as the site's own lines.
    inquiry.scenario().machine(inquiry.progress()).partitions().stream()
        .filter(
            partition ->
                (only.isEmpty() || only.equals(partition.name()))
                    && (partition.maxTime() == 0 || partition.maxTime() > limit))
        .forEach(
            partition ->
                settings.put(
                    "platform.partition." + partition.name() + ".maxTime", Durations.exact(limit)));
    return Change.of("a limit of " + Durations.format(limit), settings);
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    long limit = inputs.get(AdaptToLimit.LIMIT);
    JobTable jobs = inquiry.today().jobs();
    IntPredicate bound = AdaptToLimit.within(jobs, inputs.get(AdaptToLimit.PARTITION));
    LongColumn asked = jobs.longs(jobs.has(JobFields.LIMIT) ? JobFields.LIMIT : JobFields.RUN);
    int over =
        Rows.where(
                inquiry.today().index().started(),
                job -> job < jobs.size() && bound.test(job) && asked.get(job) > limit)
            .length;
    if (limit == 0 || over == 0) {
      return Answer.of(
          "No job of this log asks for more than that, so nothing changes. The log cannot tell how long jobs would run if they were allowed more.",
          Answer.Lead.to("Overview"));
    }
    Change wanted = change(inquiry, inputs, limit);
    List<Effect> effects = new ArrayList<>(inquiry.compare(List.of(wanted)));
    Effect effect = effects.get(0);
    List<Effect> others =
        inquiry.compare(
            Stream.of(2 * limit, limit / 2)
                .filter(other -> other > inputs.get(AdaptToLimit.RESTART))
                .map(other -> change(inquiry, inputs, other))
                .toList());
    effects.add(0, others.get(0));
    effects.addAll(others.subList(1, others.size()));
    DataTable table =
        Effect.table(
            "Mean wait by time limit",
            "Time limit",
            effects,
            Metrics.MEAN_WAIT,
            Metrics.P95_WAIT,
            Metrics.UTILISATION);
    Answer.Lead lead = Answer.Lead.to("Comparison", wanted);
    String only = inputs.get(AdaptToLimit.PARTITION);
    return inquiry.conclude(
        Answer.of(
                "With "
                    + wanted.name()
                    + (only.isEmpty() ? "" : " in " + only)
                    + ", the "
                    + effect.words(Metrics.MEAN_WAIT)
                    + ".",
                lead)
            .and(
                chains(effect, over, inputs.get(AdaptToLimit.RESTART)),
                Answer.Lead.to("Jobs", wanted))
            .chart(
                "The mean wait until a job first starts, at this limit and at others.",
                () -> Figures.bars(table, "", 2))
            .table(table)
            .caveat(
                "We assume that users know whether their job fits the new limit, and that every job can be restarted. Who gains or loses is judged by the wait for a first start, and not by when a chain ends."),
        effect,
        Metrics.MEAN_WAIT);
  }

  private static String chains(Effect effect, int over, long restart) {
    ScenarioResult before = effect.results().get(0);
    ScenarioResult after = effect.result();
    LongColumn chain = after.jobs().longs(AdaptToLimit.CHAIN);
    Map<Long, Long> ends = new HashMap<>();
    double restarts = 0;
    for (int job :
        Rows.where(after.index().started(), row -> row < chain.size() && !chain.isMissing(row))) {
      restarts +=
          ends.containsKey(chain.get(job))
              ? (double) restart * after.attempts().cores()[job] / Durations.HOUR
              : 0;
      ends.merge(chain.get(job), after.attempts().end()[job], Math::max);
    }
    double later =
        ends.entrySet().stream()
            .flatMapToLong(
                end ->
                    before.index().find(end.getKey()).stream()
                        .filter(before.attempts()::started)
                        .mapToLong(job -> end.getValue() - before.attempts().end()[job]))
            .average()
            .orElse(0);
    return Unit.count(Math.max(0, over - ends.size()), "job")
        + " can simply ask for less time"
        + (ends.isEmpty()
            ? ", and none must be split."
            : ", and "
                + Unit.count(ends.size())
                + " must be split into chains of shorter jobs, which end "
                + Durations.format(Math.abs(later))
                + (later < 0 ? " sooner" : " later")
                + " on average and spend "
                + Unit.count(Math.round(restarts))
                + " core-hours on restarts.");
  }

  @Override
  public String needs() {
    return "No job in the log has a time limit or a run time.";
  }
}
