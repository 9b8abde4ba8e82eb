package org.schedwright.forecast.internal.futures;

import java.util.Arrays;
import java.util.stream.Stream;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.table.Rows;

/**
 * What the futures of one moment say, before any correction.
 *
 * @param waits by waiting job, its wait from now in each future, rising. Never is infinity.
 * @param drained in each future, the wait of the last of them, rising
 */
public record FutureWaits(Moment moment, double[] byRequests, double[][] waits, double[] drained) {
  public static FutureWaits of(Moment moment, int futures, int threads, Progress progress) {
    int count = moment.waiting.length;
    double[] believed = count == 0 ? new double[0] : moment.waits(moment.believed());
    double[][] waits = new double[count][futures];
    double[] drained = new double[futures];
    Parallel.run(
        count == 0 ? 0 : futures,
        threads,
        future -> {
          double[] own = moment.waits(moment.future(future, progress));
          for (int job = 0; job < count; job++) {
            // One that only this future turns down, for a limit on submissions, has been accepted
            // already.
            waits[job][future] = Double.isNaN(own[job]) ? believed[job] : own[job];
            drained[future] =
                Double.isNaN(believed[job])
                    ? drained[future]
                    : Math.max(drained[future], waits[job][future]);
          }
        });
    Stream.concat(Stream.of(waits), Stream.of(drained)).forEach(Arrays::sort);
    return new FutureWaits(moment, believed, waits, drained);
  }

  /** Of sorted values. */
  public static double quantile(double[] values, double part) {
    return values[(int) Math.min(values.length - 1, part * values.length)];
  }

  public double wait(int place, double part) {
    return quantile(waits[place], part);
  }

  /** The places of the jobs that can run. */
  public int[] runnable() {
    return Rows.where(Rows.all(waits.length), place -> !Double.isNaN(byRequests[place]));
  }
}
