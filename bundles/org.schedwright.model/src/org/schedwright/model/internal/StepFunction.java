package org.schedwright.model.internal;

import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/** A level over time, such as cores in use: the sum of weights over half-open intervals. */
public final class StepFunction {
  /** The level from times[i] to times[i + 1]; 0 before the first and from the last. */
  private final long[] times;

  private final int[] levels;

  /** The integral up to times[i], in weight × milliseconds. */
  private final double[] areas;

  private StepFunction(long[] times, int[] levels) {
    this.times = times;
    this.levels = levels;
    areas = new double[times.length];
    for (int i = 1; i < times.length; i++) {
      areas[i] = areas[i - 1] + (double) levels[i - 1] * (times[i] - times[i - 1]);
    }
  }

  /** All changes of one instant apply together, so a job that follows another makes no spike. */
  public static StepFunction of(
      int[] rows, IntToLongFunction from, IntToLongFunction to, IntUnaryOperator weight) {
    int[] rising = Sorting.sorted(rows, from);
    int[] falling = Sorting.sorted(rows, to);
    long[] times = new long[2 * rows.length];
    int[] levels = new int[times.length];
    int size = 0;
    long level = 0;
    for (int up = 0, down = 0; down < rows.length; ) {
      long time = to.applyAsLong(falling[down]);
      if (up < rows.length && from.applyAsLong(rising[up]) <= time) {
        time = from.applyAsLong(rising[up]);
        level += weight.applyAsInt(rising[up++]);
      } else {
        level -= weight.applyAsInt(falling[down++]);
      }
      if (size == 0 || times[size - 1] != time) {
        times[size++] = time;
      }
      levels[size - 1] = (int) Math.min(level, Integer.MAX_VALUE);
    }
    return new StepFunction(Arrays.copyOf(times, size), Arrays.copyOf(levels, size));
  }

  /** The time-weighted mean from one instant up to another. */
  public double mean(long from, long to) {
    return to > from ? (area(to) - area(from)) / (to - from) : Double.NaN;
  }

  /** The highest level from one instant up to, but not at, another. */
  public int peak(long from, long to) {
    int peak = 0;
    for (int i = Math.max(0, stepAt(from)); i < times.length && times[i] < to; i++) {
      peak = Math.max(peak, levels[i]);
    }
    return peak;
  }

  private double area(long time) {
    int i = stepAt(time);
    return i < 0 ? 0 : areas[i] + (double) levels[i] * (time - times[i]);
  }

  private int stepAt(long time) {
    int i = Arrays.binarySearch(times, time);
    return i >= 0 ? i : -i - 2;
  }
}
