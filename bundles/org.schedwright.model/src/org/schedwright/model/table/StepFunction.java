package org.schedwright.model.table;

import java.util.Arrays;
import java.util.OptionalLong;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A level over time, such as cores in use: the sum of weights over half-open intervals. */
public final class StepFunction {
  /** The level from times[i] to times[i + 1]; 0 before the first. */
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
    return merge(Edges.of(rows, from, weight), Edges.of(rows, to, weight));
  }

  /** Follows a level that starts at 0, as time goes on. */
  public static final class Recorder {
    private long[] times = new long[8];
    private int[] levels = new int[8];
    private int size;
    private long level;

    public void add(long time, long change) {
      set(time, level + change);
    }

    public void set(long time, long value) {
      if (value == level) {
        return;
      }
      if (size == times.length) {
        times = Arrays.copyOf(times, 2 * size);
        levels = Arrays.copyOf(levels, 2 * size);
      }
      if (size == 0 || times[size - 1] != time) {
        times[size++] = time;
      }
      level = value;
      levels[size - 1] = (int) Math.min(level, Integer.MAX_VALUE);
    }

    public StepFunction build() {
      return new StepFunction(Arrays.copyOf(times, size), Arrays.copyOf(levels, size));
    }
  }

  /** The starts or the ends of the intervals, in order of time. */
  private record Edges(long[] times, int[] weights) {
    static Edges of(int[] rows, IntToLongFunction time, IntUnaryOperator weight) {
      int[] sorted = Sorting.sorted(rows, time);
      var edges = new Edges(new long[rows.length], new int[rows.length]);
      for (int i = 0; i < sorted.length; i++) {
        edges.times[i] = time.applyAsLong(sorted[i]);
        edges.weights[i] = weight.applyAsInt(sorted[i]);
      }
      return edges;
    }
  }

  private static StepFunction merge(Edges rising, Edges falling) {
    int count = rising.times.length;
    long[] times = new long[2 * count];
    int[] levels = new int[times.length];
    int size = 0;
    long level = 0;
    for (int up = 0, down = 0; down < count; ) {
      long time = falling.times[down];
      if (up < count && rising.times[up] <= time) {
        time = rising.times[up];
        level += rising.weights[up++];
      } else {
        level -= falling.weights[down++];
      }
      if (size == 0 || times[size - 1] != time) {
        times[size++] = time;
      }
      levels[size - 1] = (int) Math.min(level, Integer.MAX_VALUE);
    }
    return new StepFunction(Arrays.copyOf(times, size), Arrays.copyOf(levels, size));
  }

  public StepFunction atMost(int ceiling) {
    return new StepFunction(
        times, Arrays.stream(levels).map(level -> Math.min(level, ceiling)).toArray());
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

  /** When the level is first at its highest. */
  public OptionalLong firstPeak() {
    return IntStream.range(0, times.length).reduce((a, b) -> levels[b] > levels[a] ? b : a).stream()
        .mapToLong(i -> times[i])
        .findFirst();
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
