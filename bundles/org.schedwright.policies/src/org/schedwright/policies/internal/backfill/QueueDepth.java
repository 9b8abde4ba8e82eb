package org.schedwright.policies.internal.backfill;

import java.util.function.IntPredicate;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Site;

/**
 * How far down the queue a pass may start jobs. Jobs that are alike count once, as an array does in
 * Slurm.
 */
final class QueueDepth implements IntPredicate {
  static final IntPredicate ALL = job -> true;
  private final Site site;
  private final int depth;
  private final long period;
  private final Alarm reminder;
  private long nextFull = Long.MIN_VALUE;

  /** Where a walk of this pass has got to, and how many places it has left. */
  private int reached;

  private int left;

  QueueDepth(Site site, int depth, long period) {
    this.site = site;
    this.depth = depth;
    this.period = period;
    reminder = site.alarm(() -> {});
  }

  /** The test of one pass. It takes jobs in the order of the queue. */
  IntPredicate begin() {
    if (depth == 0) {
      return ALL;
    }
    boolean full = site.now() >= nextFull;
    nextFull = full ? site.now() - Math.floorMod(site.now(), period) + period : nextFull;
    reached = site.queue().first();
    left = depth - 1;
    return full || site.queue().size() <= depth ? ALL : this;
  }

  @Override
  public boolean test(int job) {
    JobQueue queue = site.queue();
    while (reached != job
        && reached != Jobs.NONE
        && (left > 0 || queue.kin(reached) == queue.kin(job))) {
      boolean alike = queue.kin(reached) == queue.kin(job);
      left -= alike ? 0 : 1;
      reached =
          alike
              ? job
              : queue.after(
                  site.jobs().start(reached) == LongColumn.MISSING
                      ? queue.lastAlike(reached)
                      : reached);
    }
    if (reached != job) {
      reminder.set(nextFull);
    }
    return reached == job;
  }
}
