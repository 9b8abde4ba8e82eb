package org.schedwright.analysis;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/**
 * How wrong a model may be about a change.
 *
 * @param rivals the same two scenarios in other models that fit the record about as well
 * @param part by which it may miss the size of an effect on waiting, besides that
 */
public record ModelError(List<FilteredResults> rivals, double part) {
  /**
   * The rivals are a few of many explanations, so the truth may lie beyond them by this part of
   * their spread.
   */
  private static final double BEYOND = 0.15;

  /**
   * A mean wait moves by about this part when a stop begins an hour sooner, which no log can tell.
   */
  private static final double CHAOS = 0.03;

  /**
   * Where all agree on the direction, so does the range: it goes only this part of the way to no
   * change.
   */
  private static final double TOWARDS_NONE = 0.8;

  /** The two ends between which the truth should lie, from what the rivals make of one value. */
  public static DoubleStream ends(double before, DoubleStream after) {
    DoubleSummaryStatistics all = after.filter(Double::isFinite).summaryStatistics();
    double effect = Math.max(Math.abs(all.getMax() - before), Math.abs(all.getMin() - before));
    double beyond =
        BEYOND * (all.getMax() - all.getMin())
            + Math.min(CHAOS * Math.abs(all.getMax()), BEYOND * effect);
    DoubleUnaryOperator step = room -> room > 0 ? Math.min(beyond, TOWARDS_NONE * room) : beyond;
    return DoubleStream.of(
        all.getMin() - step.applyAsDouble(all.getMin() - before),
        all.getMax() + step.applyAsDouble(before - all.getMax()));
  }
}
