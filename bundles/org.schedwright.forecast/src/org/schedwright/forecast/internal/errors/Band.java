package org.schedwright.forecast.internal.errors;

import java.util.function.DoubleUnaryOperator;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.forecast.internal.futures.FutureWaits;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.Metric;

/** A wait from now and its 80% interval, in milliseconds. */
public record Band(double earliest, double median, double latest) {
  public static final Band NONE = new Band(Double.NaN, Double.NaN, Double.NaN);

  /** The part of the waits that lie on either side of it. */
  public static final double TAIL = 0.1;

  /** Of sorted waits. */
  public static Band of(double[] waits) {
    return new Band(
        FutureWaits.quantile(waits, TAIL),
        FutureWaits.quantile(waits, 0.5),
        FutureWaits.quantile(waits, 1 - TAIL));
  }

  public Band map(DoubleUnaryOperator change) {
    return new Band(
        change.applyAsDouble(earliest), change.applyAsDouble(median), change.applyAsDouble(latest));
  }

  public boolean covers(double wait) {
    return earliest <= wait && wait <= latest;
  }

  /** Such as "3 h (80%: 1 h to 9 h)". */
  public String format() {
    return Durations.format(median)
        + " (80%: "
        + Durations.format(earliest)
        + " to "
        + Durations.format(latest)
        + ")";
  }

  public KeyFigure as(Metric metric) {
    return new KeyFigure(metric, Double.NaN, median, earliest, latest);
  }
}
