package org.schedwright.policies.internal.priority;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.schedwright.model.table.ColumnBuilder;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Site;

/**
 * Keeps the queue in the order of priorities that are worked out on arrival and on each tick, once
 * for all jobs that are alike.
 */
final class QueueOrder {
  private final JobQueue queue;
  private final IntToDoubleFunction fresh;
  private final IntToDoubleFunction key;
  private double[] byKin = {};
  private int lastKin;
  private boolean disturbed;
  private boolean changed;

  /** The bonus is added to the priority, and never changes. */
  QueueOrder(Site site, IntToDoubleFunction fresh, IntToDoubleFunction bonus) {
    this.fresh = fresh;
    queue = site.queue();
    key = job -> -(bonus.applyAsDouble(job) + priority(job));
    site.onArrival(
        job -> {
          if (queue.kin(job) != lastKin) {
            lastKin = queue.kin(job);
            update(job);
          }
          disturbed = true;
        });
  }

  private void update(int job) {
    int kin = queue.kin(job);
    if (kin >= byKin.length) {
      byKin = Arrays.copyOf(byKin, ColumnBuilder.capacity(kin));
    }
    byKin[kin] = fresh.applyAsDouble(job);
  }

  double priority(int job) {
    return byKin[queue.kin(job)];
  }

  void recalculate() {
    for (int job = queue.first(); job != Jobs.NONE; job = queue.after(queue.lastAlike(job))) {
      update(job);
    }
    disturbed = true;
    changed = true;
  }

  void rank() {
    if (disturbed) {
      queue.rankAlikeBy(key, changed);
    }
    disturbed = false;
    changed = false;
  }
}
