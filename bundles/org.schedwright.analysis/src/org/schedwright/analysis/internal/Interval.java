package org.schedwright.analysis.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.schedwright.model.LogClock;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Unit;

/** A mean with the half-width of its 95% confidence interval. */
public record Interval(double mean, double margin) {
  private static final Map<Integer, Double> QUANTILES = new ConcurrentHashMap<>();

  /**
   * By Student's t. With one value there is no margin, and with a NaN no mean.
   *
   * @param resampled true for a bootstrap. Its values scatter as the figure itself would on another
   *     such log, and that adds to the error of their mean.
   */
  public static Interval of(double[] values, boolean resampled) {
    int count = values.length;
    if (count < 2) {
      return new Interval(StatUtils.mean(values), Double.NaN);
    }
    double t =
        QUANTILES.computeIfAbsent(
            count, n -> new TDistribution(null, n - 1).inverseCumulativeProbability(0.975));
    return new Interval(
        StatUtils.mean(values),
        t * Math.sqrt(StatUtils.variance(values) * ((resampled ? 1 : 0) + 1.0 / count)));
  }

  /** Of the differences within each pair, from which the noise that the two share drops out. */
  public static Interval paired(double[] values, double[] base, boolean resampled) {
    return of(MathArrays.ebeSubtract(values, base), resampled);
  }

  /**
   * For a difference from the baseline: "better", "worse" or "cannot tell", and nothing where
   * neither way is better.
   */
  public String verdict(Metric metric) {
    if (metric.better() == Metric.Better.NEITHER || Double.isNaN(mean)) {
      return "";
    }
    if (!(Math.abs(mean) > margin)) {
      return "cannot tell";
    }
    return mean < 0 == (metric.better() == Metric.Better.LOWER) ? "better" : "worse";
  }

  /** Such as "1 h 54 min ± 6 min". */
  public String format(Unit unit) {
    String text = unit.format(mean, LogClock.UNDATED).replace('-', '−');
    return Double.isNaN(margin) ? text : text + " ± " + unit.format(margin, LogClock.UNDATED);
  }
}
