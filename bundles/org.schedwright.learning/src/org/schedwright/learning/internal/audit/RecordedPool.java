package org.schedwright.learning.internal.audit;

import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.Jobs;

/**
 * Hardware that jobs compete for, at the moment that a walk has reached, with the reservation of
 * the first job that lacks room.
 */
final class RecordedPool {
  private final History history;
  private final long[] capacity;
  private final long[] free;
  private final long[] extra = new long[History.RESOURCES];
  final SortedJobs running;

  /** The job that holds the reservation, or none. */
  int head;

  private long shadow;
  private boolean reserved;
  private int closed;

  RecordedPool(History history, PluginConfig config, long[] expectedEnds) {
    this.history = history;
    capacity =
        Stream.of("cores", "gpus", "memory")
            .mapToLong(key -> (long) Premises.number(config, key))
            .map(amount -> amount > 0 ? amount : Long.MAX_VALUE / 2)
            .toArray();
    free = capacity.clone();
    running = new SortedJobs(expectedEnds);
  }

  void add(int job, int sign) {
    take(free, job, sign);
    if (sign > 0) {
      running.add(job);
    } else {
      running.remove(job);
    }
  }

  private void take(long[] amounts, int job, int sign) {
    for (int resource = 0; resource < amounts.length; resource++) {
      amounts[resource] -= (long) sign * history.needs[resource][job];
    }
  }

  /** Before each look at the queue. So many cores are out of service. */
  void begin(int closedCores) {
    free[History.CORES] += closed - closedCores;
    closed = closedCores;
    head = Jobs.NONE;
    reserved = false;
  }

  private boolean holds(long[] amounts, int job) {
    int[][] needs = history.needs;
    return needs[0][job] <= amounts[0]
        && needs[1][job] <= amounts[1]
        && needs[2][job] <= amounts[2];
  }

  boolean fits(int job) {
    return holds(free, job);
  }

  boolean fitsWithClosed(int job) {
    return history.cores(job) <= free[History.CORES] + closed
        && history.cores(job) > free[History.CORES];
  }

  boolean isTooSmallFor(int job) {
    return history.cores(job) > capacity[History.CORES] - closed;
  }

  /** What a job that does not fit lacks, if that is not cores. */
  String lacking(int job) {
    if (history.needs[History.GPUS][job] > free[History.GPUS]) {
      return "too few of " + Unit.count(capacity[History.GPUS], "GPU") + " were free";
    }
    return history.cores(job) > free[History.CORES] ? "" : "too little memory was free";
  }

  /** When the head is expected to fit, were the running jobs that pass the test not there. */
  long shadow(long now, IntPredicate absent) {
    System.arraycopy(free, 0, extra, 0, extra.length);
    for (int i = 0; i < running.size(); i++) {
      if (absent.test(running.get(i))) {
        take(extra, running.get(i), -1);
      }
    }
    long time = now;
    for (int i = 0;
        i < running.size() && (!holds(extra, head) || running.key(running.get(i)) <= time);
        i++) {
      if (!absent.test(running.get(i))) {
        time = Math.max(now, running.key(running.get(i)));
        take(extra, running.get(i), -1);
      }
    }
    take(extra, head, 1);
    reserved = false;
    return time;
  }

  /**
   * True if a job that fits would delay the head. Both have these planned lengths, and no job may
   * reach past the stop.
   */
  boolean delaysHead(int job, long now, long[] lengths, long stop) {
    if (head == Jobs.NONE) {
      return false;
    }
    if (!reserved) {
      shadow = shadow(now, other -> false);
      reserved = true;
    }
    return shadow + lengths[head] <= stop && now + lengths[job] > shadow && !holds(extra, job);
  }
}
