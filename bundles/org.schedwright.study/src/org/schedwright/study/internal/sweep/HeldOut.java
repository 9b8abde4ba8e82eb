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
import org.schedwright.analysis.internal.Interval;
import org.schedwright.analysis.internal.Metrics;
import org.schedwright.analysis.internal.SweepTable;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Unit;
import org.schedwright.study.internal.Parallel;

/** Tries what a search has chosen on the later jobs, which it never saw. */
final class HeldOut {
  private static final int LEAST_REPEATS = 10;

  private final SweepOptions options;
  private final Variation variation;
  private final Cases cases;
  private final Cases rival;

  /** The rival is the study's baseline or, if that is the record, the scenario before tuning. */
  HeldOut(SweepOptions options, Cases cases, Optional<Cases> baseline) {
    this.options = options;
    this.cases = cases;
    variation = options.variation.atLeast(LEAST_REPEATS);
    rival = baseline.filter(other -> !other.own.isRecorded()).orElse(cases);
  }

  Object identity() {
    return rival.own.spec();
  }

  private List<SweepTable.Point> draws(
      Cases of, Map<String, String> settings, Runs runs, int threads, Progress progress) {
    Map<String, String> later = new HashMap<>(settings);
    later.put("workload.part.from", Integer.toString(options.earlier));
    SortedMap<Integer, SweepTable.Point> done = new ConcurrentSkipListMap<>();
    Parallel.run(
        variation.count(),
        threads,
        draw ->
            done.put(
                draw,
                runs.measure(
                    () -> of.spec(later, variation, draw),
                    options.needsRecord(),
                    part -> progress.report(1))));
    return List.copyOf(done.values());
  }

  /** The chosen points gain each objective's figure on the later jobs. */
  SweepTable report(
      SweepTable table,
      List<Integer> chosen,
      List<Metric> objectives,
      Runs runs,
      int threads,
      Progress progress) {
    SortedMap<Integer, SweepTable.Point> points = new TreeMap<>(table.points());
    List<String> sentences = new ArrayList<>();
    for (int point : chosen) {
      List<SweepTable.Point> own = draws(cases, table.settings(point), runs, threads, progress);
      SweepTable.Point later = SweepTable.Point.mean(own, variation.resamples());
      for (Metric metric : objectives) {
        points.put(
            point,
            points
                .getOrDefault(point, later)
                .with(
                    SweepTable.later(metric),
                    new Interval(
                        later.value(metric), later.margins().getOrDefault(metric, Double.NaN))));
      }
      if (objectives.size() == 1) {
        sentences.add(
            "Best on the first "
                + options.earlier
                + "% of the jobs: "
                + table.describe(point, 0)
                + ". "
                + compare(own, draws(rival, Map.of(), runs, threads, progress), objectives.get(0)));
      }
      sentences.addAll(
          objectives.size() > 1
              ? List.of()
              : options.requirements.stream()
                  .filter(one -> one.excess(later) > 0)
                  .map(one -> "There it does not keep " + one + ".")
                  .toList());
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

  private String compare(List<SweepTable.Point> own, List<SweepTable.Point> others, Metric metric) {
    double[] values = own.stream().mapToDouble(run -> run.value(metric)).toArray();
    double[] base = others.stream().mapToDouble(run -> run.value(metric)).toArray();
    Interval difference = Interval.paired(values, base, variation.resamples());
    Unit unit = metric.field().unit();
    String name = rival.own.spec().name();
    return "On the rest, "
        + Metrics.longLabel(metric).toLowerCase(Locale.ROOT)
        + " is "
        + Interval.of(values, variation.resamples()).format(unit)
        + " against "
        + Interval.of(base, variation.resamples()).format(unit)
        + (name.equals(cases.own.spec().name()) ? " before tuning" : " in " + name)
        + ", a difference of "
        + difference.format(unit)
        + ": "
        + difference.verdict(metric)
        + " (95%, "
        + variation.count()
        + " repeats with "
        + variation.describe()
        + ").";
  }
}
