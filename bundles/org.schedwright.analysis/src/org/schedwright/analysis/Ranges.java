package org.schedwright.analysis;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Unit;

/** Works out between which values a figure lies, from chance and from the model's error. */
final class Ranges {
  private final Metric metric;
  private final double before;

  private Ranges(Metric metric, double before) {
    this.metric = metric;
    this.before = before;
  }

  static KeyFigure of(Comparison.Figures run, Metric metric, Evidence evidence) {
    double after = run.after(metric);
    var ranges = new Ranges(metric, run.before(metric));
    DoubleStream byRivals =
        ModelError.ends(
            ranges.before,
            DoubleStream.concat(
                DoubleStream.of(after),
                evidence.rivals().stream()
                    .mapToDouble(rival -> ranges.carried(List.of(rival))[0])));
    double error = byWaiting(run, metric) * evidence.error();
    DoubleSummaryStatistics ends =
        DoubleStream.concat(
                DoubleStream.concat(DoubleStream.of(after), byRivals)
                    .flatMap(
                        value ->
                            DoubleStream.of(
                                ranges.scaled(value, 1 + error),
                                ranges.scaled(value, 1 / (1 + error)))),
                ranges.byChance(evidence))
            .filter(Double::isFinite)
            .summaryStatistics();
    if (Double.isNaN(after) || ends.getCount() == 0) {
      return KeyFigure.exact(metric, ranges.before, after);
    }
    double floor = Math.min(after, ranges.before) >= 0 ? 0 : Double.NEGATIVE_INFINITY;
    double ceiling =
        metric.field().unit() == Unit.FRACTION ? Math.max(1, after) : Double.POSITIVE_INFINITY;
    return new KeyFigure(
        metric,
        ranges.before,
        after,
        Math.max(floor, Math.min(after, ends.getMin())),
        Math.min(ceiling, Math.max(after, ends.getMax())));
  }

  /** The part of an effect that comes from waiting. The model's error is in that part alone. */
  private static double byWaiting(Comparison.Figures run, Metric metric) {
    double part =
        Math.abs(
            (run.after(Metrics.MEAN_WAIT) - run.before(Metrics.MEAN_WAIT))
                / (run.after(metric) - run.before(metric)));
    if (metric.equals(Metrics.TIME_TO_FINISH) && part < 1) {
      return part;
    }
    return Metrics.OF_WAITING.contains(metric) ? 1 : 0;
  }

  /** The ends of the 95% interval of the paired repeats. */
  private DoubleStream byChance(Evidence evidence) {
    if (evidence.repeats().isEmpty()) {
      return DoubleStream.empty();
    }
    double[] values = carried(evidence.repeats());
    Interval interval = Interval.paired(values, new double[values.length], evidence.blocks());
    return DoubleStream.of(
        interval.mean() - interval.margin(), interval.mean() + interval.margin());
  }

  /**
   * What other runs' effects would make of this run's baseline. Waits move by factors, and all else
   * by differences.
   */
  private double[] carried(List<Comparison.Figures> runs) {
    boolean byFactor =
        Metrics.OF_WAITING.contains(metric)
            && before > 0
            && runs.stream().allMatch(run -> run.before(metric) > 0);
    return runs.stream()
        .mapToDouble(
            run ->
                byFactor
                    ? before * (run.after(metric) / run.before(metric))
                    : before + (run.after(metric) - run.before(metric)))
        .toArray();
  }

  /** The value that an effect so many times as strong would give. */
  private double scaled(double after, double strength) {
    if (strength == 1 || after == before) {
      return after;
    }
    return before > 0 && after > 0
        ? before * Math.pow(after / before, strength)
        : before + (after - before) * strength;
  }
}
