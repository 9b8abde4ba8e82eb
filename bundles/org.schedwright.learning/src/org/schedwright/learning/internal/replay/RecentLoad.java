package org.schedwright.learning.internal.replay;

import java.util.stream.IntStream;
import org.apache.commons.math3.util.FastMath;
import org.schedwright.model.Durations;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;

/** How full the machine has lately been, by the work of the jobs that could have ended by then. */
final class RecentLoad {
  /** Work counts for 1/e after so long. */
  private static final double MEMORY = 10.0 * Durations.DAY;

  /** More than fills a machine only for a while. */
  private static final double MOST = 1.2;

  private final LongColumn cores;
  private final LongColumn runs;
  private final long[] known;
  private final int[] order;
  private final double capacity;
  private double load;
  private long now;
  private int next;

  private RecentLoad(JobTable jobs, int capacity, double first) {
    this.capacity = capacity;
    cores = jobs.longs(JobFields.CORES);
    runs = jobs.longs(JobFields.RUN);
    LongColumn arrivals = jobs.arrivals();
    known =
        IntStream.range(0, jobs.size())
            .mapToLong(job -> arrivals.get(job) + runs.get(job))
            .toArray();
    order =
        Sorting.sorted(
            Rows.where(
                Rows.all(jobs.size()),
                job -> !arrivals.isMissing(job) && runs.get(job) > 0 && cores.get(job) > 0),
            job -> known[job]);
    load = first;
    now = jobs.firstSubmit();
  }

  /** By row. It begins at a load, as at the end of the log before. */
  static double[] onArrival(JobTable jobs, int capacity, double first) {
    var recent = new RecentLoad(jobs, capacity, first);
    LongColumn arrivals = jobs.arrivals();
    double[] loads = new double[jobs.size()];
    for (int job :
        Sorting.sorted(
            Rows.where(Rows.all(jobs.size()), row -> !arrivals.isMissing(row)), arrivals::get)) {
      loads[job] = recent.at(arrivals.get(job));
    }
    return loads;
  }

  private double at(long time) {
    for (; next < order.length && known[order[next]] <= time; next++) {
      fade(known[order[next]]);
      load += (double) cores.get(order[next]) * runs.get(order[next]) / capacity / MEMORY;
    }
    fade(time);
    return Math.min(MOST, load);
  }

  private void fade(long time) {
    load *= FastMath.exp(Math.min(0, now - time) / MEMORY);
    now = Math.max(now, time);
  }
}
