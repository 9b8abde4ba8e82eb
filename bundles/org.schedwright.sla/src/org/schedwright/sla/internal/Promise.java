package org.schedwright.sla.internal;

import java.util.Arrays;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Interval;
import org.schedwright.model.Durations;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;

/**
 * A wait that is chosen on the earlier of some jobs, and judged on the later.
 *
 * @param kept the part of the later jobs that started within it
 * @param from when the first of those arrived
 */
record Promise(String name, double bound, Interval kept, long from, int jobs) {
  static final int FEWEST = 20;

  /** A promise still counts as kept if it falls so far short of its share. */
  private static final double TOLERANCE = 0.03;

  /** The margin is so many deviations of the periods' logarithms, and at most doubles the wait. */
  private static final double DEVIATIONS = 0.8;

  /** Below this, waits that differ by a factor hardly differ. */
  private static final double NOTICED = 10 * Durations.MINUTE;

  /**
   * Chosen on the earlier half. If the later half refutes that, it is chosen again on three
   * quarters, and judged on the last.
   *
   * @param share in percent
   */
  static Promise of(String name, int[] rows, Attempts attempts, double share) {
    int[] jobs = Sorting.sorted(rows, job -> attempts.arrival()[job]);
    Promise first = on(name, jobs, jobs.length / 2, attempts, share);
    return first.holds(share) ? first : on(name, jobs, jobs.length * 3 / 4, attempts, share);
  }

  private static Promise on(String name, int[] jobs, int earlier, Attempts attempts, double share) {
    double[] waits = Rows.values(jobs, attempts::waited);
    double bound = bound(Arrays.copyOf(jobs, earlier), attempts, share);
    int later = jobs.length - earlier;
    // Neighbours share their luck, so the interval comes from ten runs of the later jobs.
    int runs = Math.min(10, later);
    double[] kept =
        IntStream.range(0, runs)
            .mapToDouble(
                run ->
                    Arrays.stream(
                            waits, earlier + later * run / runs, earlier + later * (run + 1) / runs)
                        .map(wait -> wait <= bound ? 1 : 0)
                        .average()
                        .orElse(1))
            .toArray();
    double all =
        Arrays.stream(waits, earlier, jobs.length).filter(wait -> wait <= bound).count()
            / (double) later;
    return new Promise(
        name,
        bound,
        new Interval(all, Interval.of(kept, 0).margin()),
        attempts.arrival()[jobs[earlier]],
        jobs.length);
  }

  /** What these jobs kept, and a margin for how much that moved from month to month. */
  private static double bound(int[] jobs, Attempts attempts, double share) {
    long first = attempts.arrival()[jobs[0]];
    long period =
        1 + Math.min(30 * Durations.DAY, (attempts.arrival()[jobs[jobs.length - 1]] - first) / 6);
    double[] levels =
        Arrays.stream(jobs)
            .boxed()
            .collect(
                Collectors.groupingBy(
                    job -> (attempts.arrival()[job] - first) / period,
                    TreeMap::new,
                    Collectors.toList()))
            .values()
            .stream()
            .filter(own -> own.size() >= FEWEST)
            .mapToDouble(
                own ->
                    Math.log(
                        NOTICED
                            + StatUtils.percentile(
                                own.stream().mapToDouble(attempts::waited).toArray(), share)))
            .toArray();
    double margin =
        levels.length < 2
            ? 2
            : Math.min(2, Math.exp(DEVIATIONS * Math.sqrt(StatUtils.variance(levels))));
    return roundedUp(
        (NOTICED + StatUtils.percentile(Rows.values(jobs, attempts::waited), share)) * margin
            - NOTICED);
  }

  /** To what a contract would say. */
  static long roundedUp(double wait) {
    long step =
        wait <= 10 * Durations.MINUTE
            ? Durations.MINUTE
            : wait <= 2 * Durations.HOUR
                ? 5 * Durations.MINUTE
                : wait <= 6 * Durations.HOUR ? 30 * Durations.MINUTE : Durations.HOUR;
    return Math.max(1, (long) Math.ceil(wait / step - 1e-9)) * step;
  }

  boolean holds(double share) {
    return kept.mean() >= share / 100 - TOLERANCE;
  }
}
