package org.schedwright.planning.internal.plan;

import java.util.Arrays;
import java.util.Collection;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The waits of some jobs, as equally likely values that rise. They are milliseconds.
 *
 * @param jobs how many they stand for
 */
record Waits(double[] values, double jobs) {
  private static final int POINTS = 200;

  /** Each value is the mean of its share of the sorted waits, so the mean is kept. */
  static Waits of(double[] waits) {
    double[] sorted = Arrays.stream(waits).sorted().toArray();
    int points = Math.min(POINTS, sorted.length);
    return new Waits(
        IntStream.range(0, points)
            .mapToDouble(
                i ->
                    Arrays.stream(
                            sorted,
                            (int) ((long) i * sorted.length / points),
                            (int) ((i + 1L) * sorted.length / points))
                        .average()
                        .orElse(0))
            .toArray(),
        sorted.length);
  }

  /** Each times a factor, and behind a backlog. */
  Waits scaled(double factor, double backlog, double count) {
    return new Waits(Arrays.stream(values).map(value -> factor * value + backlog).toArray(), count);
  }

  double mean() {
    return values.length == 0 ? 0 : StatUtils.mean(values);
  }

  /** How many wait longer than a bound. */
  double late(double bound) {
    int place = Arrays.binarySearch(values, Math.nextUp(bound));
    return jobs * (values.length - (place < 0 ? -place - 1 : place)) / Math.max(1, values.length);
  }

  static double jobs(Collection<Waits> all) {
    return all.stream().mapToDouble(Waits::jobs).sum();
  }

  static double mean(Collection<Waits> all) {
    return all.stream().mapToDouble(waits -> waits.mean() * waits.jobs).sum()
        / Math.max(1e-9, jobs(all));
  }

  /** The wait that 95% of them all stay within. */
  static double p95(Collection<Waits> all) {
    double[] bounds =
        all.stream().flatMapToDouble(waits -> Arrays.stream(waits.values)).sorted().toArray();
    double most = 0.05 * jobs(all);
    int low = 0;
    for (int high = bounds.length - 1; low < high; ) {
      int middle = low + high >>> 1;
      if (all.stream().mapToDouble(waits -> waits.late(bounds[middle])).sum() <= most) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return bounds.length == 0 ? 0 : bounds[low];
  }
}
