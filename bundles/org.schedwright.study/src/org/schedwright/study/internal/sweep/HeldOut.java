package org.schedwright.study.internal.sweep;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.schedwright.analysis.Interval;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.SweepTable;
import org.schedwright.analysis.Verdict;
import org.schedwright.model.Durations;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.study.internal.engine.RunSpec;
import org.schedwright.study.internal.engine.ScenarioSpec;

/** Tries what a search has chosen on the later jobs, which it never saw. */
final class HeldOut {
  private static final int LEAST_REPEATS = 10;

  /**
   * Repeats of the same jobs share their luck, so a verdict rests on so many stretches of different
   * ones.
   */
  private static final int STRETCHES = 10;

  private final SweepOptions options;
  private final Variation variation;
  private final ScenarioVariants cases;
  private final List<ScenarioVariants> rivals;

  /**
   * The rivals are the scenario before tuning and, if it replays the same jobs on the same machine,
   * the baseline.
   */
  HeldOut(SweepOptions options, ScenarioVariants cases, Optional<ScenarioVariants> baseline) {
    this.options = options;
    this.cases = cases;
    variation = options.variation.atLeast(LEAST_REPEATS);
    rivals = Stream.concat(Stream.of(cases), baseline.filter(this::isRival).stream()).toList();
  }

  private boolean isRival(ScenarioVariants other) {
    if (other.own.isRecorded() || !other.own.isValid() || !cases.own.isValid()) {
      return false;
    }
    RunSpec theirs = other.own.spec().run();
    RunSpec own = cases.own.spec().run();
    return theirs.workload().equals(own.workload())
        && theirs.machine().equals(own.machine())
        && !theirs.policy().equals(own.policy());
  }

  /** A predictor that began afresh in each stretch would be judged on its first guesses. */
  private boolean learns() {
    return rivals.stream()
        .flatMap(rival -> rival.own.spec().run().policy().stream())
        .anyMatch(policy -> !policy.predictor().id().equals(PolicyConfig.REQUEST.id()));
  }

  Object identity() {
    return rivals.stream().map(rival -> rival.own.spec()).toList();
  }

  /** Measures the later jobs, whole or in stretches. */
  private record Trials(HeldOut held, Runs runs, int threads, Progress progress) {
    private List<SweepTable.Point> each(int count, IntFunction<ScenarioSpec> spec) {
      SortedMap<Integer, SweepTable.Point> done = new ConcurrentSkipListMap<>();
      Parallel.run(
          count,
          threads,
          i ->
              done.put(
                  i,
                  runs.measure(
                      () -> spec.apply(i), held.options.extras, part -> progress.report(1))));
      return List.copyOf(done.values());
    }

    SweepTable.Point whole(ScenarioVariants of, Map<String, String> settings) {
      return SweepTable.Point.mean(
          each(
              held.variation.count(),
              draw -> of.spec(part(settings, 0, STRETCHES), held.variation, draw)),
          held.variation.resamples());
    }

    double[] stretches(ScenarioVariants of, Map<String, String> settings, Metric metric) {
      var shaken = new Variation(STRETCHES, "shake", held.variation.shake());
      return each(STRETCHES, i -> of.spec(part(settings, i, i + 1), shaken, i)).stream()
          .mapToDouble(run -> Judge.figure(run.metrics(), metric))
          .toArray();
    }

    private long secondsUpTo(int percent) {
      return runs.length(
              held.cases
                  .spec(
                      Map.of(
                          "workload.part.from", "0", "workload.part.to", Integer.toString(percent)),
                      new Variation(1, "shake", 0),
                      0)
                  .run()
                  .workload(),
              progress)
          / Durations.SECOND;
    }

    /** Stretches of time, within a replay of the whole log. */
    private Map<String, String> period(Map<String, String> settings, int from, int to) {
      long seen = secondsUpTo(held.options.earlier);
      long length = (secondsUpTo(100) - seen) / STRETCHES;
      Map<String, String> period = new HashMap<>(settings);
      period.put("metrics.warmUp", Long.toString(seen + length * from));
      period.put("metrics.coolDown", Long.toString(length * (STRETCHES - to)));
      return period;
    }

    private Map<String, String> part(Map<String, String> settings, int from, int to) {
      if (held.learns()) {
        return period(settings, from, to);
      }
      Map<String, String> part = new HashMap<>(settings);
      int earlier = held.options.earlier;
      part.put(
          "workload.part.from", Double.toString(earlier + (100.0 - earlier) * from / STRETCHES));
      part.put("workload.part.to", Double.toString(earlier + (100.0 - earlier) * to / STRETCHES));
      return part;
    }
  }

  /** The chosen points gain each objective's figure on the later jobs. */
  SweepTable report(
      SweepTable table,
      List<Integer> chosen,
      List<Metric> objectives,
      Runs runs,
      int threads,
      Progress progress) {
    var trials = new Trials(this, runs, threads, progress);
    SortedMap<Integer, SweepTable.Point> points = new TreeMap<>(table.points());
    List<String> sentences = new ArrayList<>();
    for (int point : chosen) {
      SweepTable.Point later = trials.whole(cases, table.settings(point));
      for (Metric metric : objectives) {
        points.put(
            point,
            points
                .getOrDefault(point, later)
                .with(SweepTable.later(metric), later.interval(metric)));
      }
      if (objectives.size() == 1) {
        sentences.add(
            "Best on the first "
                + options.earlier
                + "% of the jobs: "
                + table.describe(point, 0)
                + ".");
        rivals.forEach(
            rival ->
                sentences.add(
                    compare(trials, table.settings(point), later, rival, objectives.get(0))));
        options.requirements.stream()
            .filter(one -> one.excess(later) > 0)
            .forEach(one -> sentences.add("There it does not keep " + one + "."));
      }
    }
    String front =
        Unit.count(chosen.size(), "point")
            + " of "
            + table.total()
            + " are on the front for the first "
            + options.earlier
            + "% of the jobs. The table gives their figures on the rest.";
    String statement = objectives.size() == 1 ? String.join(" ", sentences) : front;
    return table
        .with(points)
        .with(
            new SweepTable.Finding(
                chosen.isEmpty()
                    ? "No point that was tried meets the requirements without dropping jobs."
                    : statement,
                chosen,
                objectives,
                List.of()));
  }

  private String compare(
      Trials trials,
      Map<String, String> tuned,
      SweepTable.Point own,
      ScenarioVariants rival,
      Metric metric) {
    SweepTable.Point other = trials.whole(rival, Map.of());
    double[] ours = trials.stretches(cases, tuned, metric);
    double[] theirs = trials.stretches(rival, Map.of(), metric);
    // A stretch of time may have no job.
    int[] known = Rows.where(Rows.all(STRETCHES), i -> !Double.isNaN(ours[i] - theirs[i]));
    Interval difference =
        Interval.paired(Rows.values(known, i -> ours[i]), Rows.values(known, i -> theirs[i]), 0);
    boolean agrees =
        Math.signum(difference.mean()) == Math.signum(own.value(metric) - other.value(metric));
    Unit unit = metric.field().unit();
    return "On the rest, "
        + Metrics.longLabel(metric).toLowerCase(Locale.ROOT)
        + " is "
        + own.interval(metric).format(unit)
        + " against "
        + other.interval(metric).format(unit)
        + (rival == cases ? " before tuning" : " in " + rival.own.spec().name())
        + ". Over "
        + known.length
        + " stretches of those jobs, the difference is "
        + difference.format(unit)
        + ": "
        + (agrees
                ? Judge.verdict(metric, difference, Judge.dropsMore(own, other))
                : Verdict.UNCLEAR)
            .label()
        + " (95%).";
  }
}
