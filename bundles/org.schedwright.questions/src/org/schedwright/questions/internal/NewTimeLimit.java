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
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Place;
import org.schedwright.analysis.TimeBins;
import org.schedwright.analysis.Trust;
import org.schedwright.analysis.WholeJobs;
import org.schedwright.charts.Figures;
import org.schedwright.model.Durations;
import org.schedwright.model.Words;
import org.schedwright.model.platform.Partition;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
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
import org.schedwright.study.Wording;

/** What a shorter time limit does once users have adapted to it. */
public final class NewTimeLimit extends AbstractPlugin implements Question {
  private static final Metric LIMIT =
      new Metric(
          "timeLimit",
          "Longest limit",
          Unit.DURATION,
          Metric.Better.NEITHER,
          "The longest that a job may ask for.");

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
    return times.length == 0 || !SiteSettings.isCluster(inquiry)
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
    partitions(inquiry, only).stream()
        .filter(partition -> partition.maxTime() == 0 || partition.maxTime() > limit)
        .forEach(
            partition ->
                settings.put(
                    "platform.partition." + partition.name() + ".maxTime", Durations.exact(limit)));
    return Change.of("a limit of " + Durations.format(limit), settings);
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    long limit = inputs.get(AdaptToLimit.LIMIT);
    String only = inputs.get(AdaptToLimit.PARTITION);
    JobTable jobs = inquiry.today().jobs();
    IntPredicate bound = AdaptToLimit.within(jobs, only);
    LongColumn asked = jobs.longs(jobs.has(JobFields.LIMIT) ? JobFields.LIMIT : JobFields.RUN);
    int[] concerned =
        Rows.where(inquiry.today().index().started(), job -> job < jobs.size() && bound.test(job));
    long longest = Arrays.stream(concerned).mapToLong(asked::get).max().orElse(0);
    List<Partition> limited =
        partitions(inquiry, only).stream().filter(partition -> partition.maxTime() > 0).toList();
    String present = present(limited, longest);
    KeyFigure figure =
        KeyFigure.exact(
            LIMIT,
            Math.max(longest, limited.stream().mapToLong(Partition::maxTime).max().orElse(0)),
            limit);
    if (limit == 0 || longest <= limit) {
      return Answer.of(
              "Nothing changes for these jobs: none of them asks for more than that.",
              Answer.Lead.to(Place.OVERVIEW))
          .trusted(Trust.SIZE)
          .figure(figure)
          .and(present)
          .caveat("The log cannot tell how long jobs would run if they were allowed more.");
    }
    return judged(
            inquiry, inputs, figure, Rows.where(concerned, job -> asked.get(job) > limit).length)
        .and(present);
  }

  /** So many jobs ask for more than the new limit. */
  private static Answer judged(Inquiry inquiry, Settings inputs, KeyFigure figure, int over) {
    long limit = inputs.get(AdaptToLimit.LIMIT);
    String only = inputs.get(AdaptToLimit.PARTITION);
    long restart = inputs.get(AdaptToLimit.RESTART);
    Change wanted = change(inquiry, inputs, limit);
    Effect effect = inquiry.confirm(inquiry.compare(List.of(wanted)).get(0));
    List<Effect> effects =
        new ArrayList<>(
            inquiry.compare(
                Stream.of(2 * limit, limit / 2)
                    .filter(other -> other > restart)
                    .map(other -> change(inquiry, inputs, other))
                    .toList()));
    effects.add(1, effect);
    Metric metric = effect.yardstick();
    DataTable table =
        Effect.table(
            "Time to finish by time limit",
            "Time limit",
            effects,
            Metrics.TIME_TO_FINISH,
            Metrics.MEAN_WAIT,
            Metrics.P95_WAIT,
            Metrics.UTILISATION);
    String name = wanted.name() + (only.isEmpty() ? "" : " in " + only);
    Answer answer =
        Answer.of(
                Wording.headline(name, effect.ruling(metric)), Answer.Lead.to("Comparison", wanted))
            .figure(figure)
            .figure(effect.figure(Metrics.TIME_TO_FINISH))
            .action("Set " + name, wanted)
            .and(chains(effect, over, restart), Answer.Lead.to("Jobs", wanted))
            .chart(
                "The mean time until a job's last piece has ended, at this limit and at others.",
                () -> Figures.bars(table, "", 2))
            .table(table)
            .caveat(
                "We assume that users know whether their job fits the new limit, and that every job can be restarted.");
    return inquiry.conclude(answer, effect, metric);
  }

  private static List<Partition> partitions(Inquiry inquiry, String only) {
    return inquiry.scenario().machine(inquiry.progress()).partitions().stream()
        .filter(partition -> only.isEmpty() || only.equals(partition.name()))
        .toList();
  }

  private static String present(List<Partition> limited, long longest) {
    return limited.isEmpty()
        ? "The platform states no limit, and the longest request is "
            + Durations.format(longest)
            + "."
        : "Today the limit is "
            + Words.list(
                limited.stream()
                    .map(
                        partition ->
                            Durations.format(partition.maxTime()) + " in " + partition.name())
                    .toList())
            + ".";
  }

  private static String chains(Effect effect, int over, long restart) {
    WholeJobs before = WholeJobs.of(effect.results().get(0));
    WholeJobs after = WholeJobs.of(effect.result());
    int[] rows = effect.results().rows(1, FilteredResults.Scope.COMPARED);
    int[] baseRows = effect.results().against(1).rows(0, FilteredResults.Scope.COMPARED);
    double[] delays =
        Rows.values(
            Rows.where(Rows.all(rows.length), i -> after.isSplit(rows[i])),
            i -> after.timeToFinish(rows[i]) - before.timeToFinish(baseRows[i]));
    String shortened =
        Unit.count(Math.max(0, over - delays.length), "job") + " can simply ask for less time";
    if (delays.length == 0) {
      return shortened + ", and none must be split.";
    }
    double later = StatUtils.mean(delays);
    double restarts =
        StatUtils.sum(
            Rows.values(
                Rows.where(effect.result().index().started(), after::continues),
                row ->
                    (double) restart * effect.result().attempts().cores()[row] / Durations.HOUR));
    return shortened
        + ", and "
        + Unit.count(delays.length)
        + " must be split into a chain. A split job ends "
        + Durations.format(Math.abs(later))
        + (later < 0 ? " sooner" : " later")
        + " on average, and restarts take "
        + Unit.count(Math.round(restarts), "core-hour")
        + " in all.";
  }

  @Override
  public String needs() {
    return "No job in the log has a time limit or a run time.";
  }
}
