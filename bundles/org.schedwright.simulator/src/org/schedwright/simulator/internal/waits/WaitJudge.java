package org.schedwright.simulator.internal.waits;

import java.util.BitSet;
import org.schedwright.model.result.WaitCause;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.internal.machine.Hardware;
import org.schedwright.simulator.internal.site.Cluster;
import org.schedwright.simulator.internal.site.RecordedEvents;

/** Says what each waiting job is waiting for. The verdict after a pass holds until the next. */
final class WaitJudge {
  /** Hears of the jobs in queue order. */
  @FunctionalInterface
  interface Verdicts {
    /** Returns false to hear no more. */
    boolean accept(int job, WaitCause cause);
  }

  private final Cluster site;

  /** The nodes that jobs ahead are waiting for. */
  private final BitSet contested = new BitSet();

  WaitJudge(Cluster site) {
    this.site = site;
  }

  void judge(Verdicts verdicts) {
    judge(verdicts, false);
  }

  /** If it is brief, a verdict also stands for the jobs up to {@link Site#lastHeldLike}. */
  void judge(Verdicts verdicts, boolean brief) {
    contested.clear();
    JobQueue queue = site.queue();
    for (int job = queue.first(); job != Jobs.NONE && verdicts.accept(job, cause(job)); ) {
      job = queue.after(brief ? site.lastHeldLike(job) : job);
    }
  }

  private WaitCause cause(int job) {
    String limit = site.limitOn(job);
    if (!limit.isEmpty()) {
      return limit.equals(RecordedEvents.BEFORE_WINDOW) ? WaitCause.EARLIER : WaitCause.LIMIT;
    }
    Hardware hardware = site.hardware();
    if (!hardware.isWithinReach(job)) {
      return WaitCause.OUTAGE;
    }
    boolean fits = hardware.fits(job);
    if (fits && site.isPaced() && !contested.intersects(hardware.suitable(job))) {
      return WaitCause.CYCLE;
    }
    contested.or(hardware.suitable(job));
    return fits || site.isSuspended(job) ? WaitCause.PRIORITY : hardware.obstacle(job);
  }
}
