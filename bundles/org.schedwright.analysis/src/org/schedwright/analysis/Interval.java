package org.schedwright.analysis;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.schedwright.model.LogClock;
import org.schedwright.model.table.Unit;

/** A mean with the half-width of its 95% confidence interval. */
public record Interval(double mean, double margin) {

  private static final Map<Double, Double> QUANTILES = new ConcurrentHashMap<>();

  private static double quantile(double freedom) {
    return QUANTILES.computeIfAbsent(
        freedom, unseen -> new TDistribution(null, freedom).inverseCumulativeProbability(0.975));
  }

  /**
   * By Student's t. With one value there is no margin, and with a NaN no mean.
   *
   * @param blocks 0 for independent runs, or else the blocks of weeks that a bootstrap drew from
   */
  public static Interval of(double[] values, int blocks) {
    Interval even = symmetric(values, blocks);
    // Waits are skewed: a log that happens to be calm also looks steady. So the interval is found
    // for the logarithm, and its longer side counts.
    return blocks > 0 && StatUtils.min(values) > 0
        ? new Interval(even.mean, even.mean * Math.expm1(even.margin / even.mean))
        : even;
  }

  /** Of the differences within each pair, from which the noise that the two share drops out. */
  public static Interval paired(double[] values, double[] base, int blocks) {
    return symmetric(MathArrays.ebeSubtract(values, base), blocks);
  }

  /**
   * A bootstrap's values scatter as the figure would on another such log. That is known only as
   * well as the blocks and the repeats allow.
   */
  private static Interval symmetric(double[] values, int blocks) {
    int count = values.length;
    if (count < 2) {
      return new Interval(StatUtils.mean(values), Double.NaN);
    }
    double freedom = blocks == 0 ? count - 1 : 1 / (1.0 / (count - 1) + 1.0 / (blocks - 1));
    double spread = 1.0 / count + (blocks == 0 ? 0 : blocks / (blocks - 1.0));
    return new Interval(
        StatUtils.mean(values), quantile(freedom) * Math.sqrt(StatUtils.variance(values) * spread));
  }

  /** Such as "1 h 54 min ± 6 min". */
  public String format(Unit unit) {
    String text = unit.format(mean, LogClock.UNDATED).replace('-', '−');
    return Double.isNaN(margin) ? text : text + " ± " + unit.format(margin, LogClock.UNDATED);
  }
}
