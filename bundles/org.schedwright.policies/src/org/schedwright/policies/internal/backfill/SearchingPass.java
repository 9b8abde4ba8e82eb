package org.schedwright.policies.internal.backfill;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Site;

/**
 * Does what {@link DeepPass} does on the whole queue, without looking at each job. It searches for
 * those that may start, and makes only the reservations that lie before them.
 */
final class SearchingPass implements Runnable {
  private final Site site;
  private final JobQueue queue;
  private final BackfillLimits limits;
  private final boolean shortestFirst;
  private final PlannedBookings bookings;

  /** By partition plus one: its reservations, and whether it may have more. */
  private final int[] reserved;

  private final BitSet open = new BitSet();
  private final List<Integer> deferred = new ArrayList<>();

  /** The jobs up to this one have had their turn. */
  private int done;

  SearchingPass(Site site, BackfillLimits limits, boolean shortestFirst, PlannedBookings bookings) {
    this.site = site;
    this.limits = limits;
    this.shortestFirst = shortestFirst;
    this.bookings = bookings;
    queue = site.queue();
    reserved = new int[site.machine().partitions().size() + 1];
  }

  /** False where a job's turn could come out otherwise for being taken late. */
  boolean isExact() {
    return limits.tested() == Integer.MAX_VALUE
        && (site.holds() == Site.Holds.NOTHING
            || site.holds() == Site.Holds.QUOTAS && !shortestFirst);
  }

  @Override
  public void run() {
    if (queue.nextFit(Jobs.NONE, site.freeCores(), Long.MAX_VALUE, 0) == Jobs.NONE) {
      return;
    }
    bookings.clear();
    Arrays.fill(reserved, 0);
    open.set(0, reserved.length);
    done = Jobs.NONE;
    for (int job = bookings.plan.nextToStart(Jobs.NONE);
        job != Jobs.NONE;
        job = bookings.plan.nextToStart(job)) {
      if (!(site.isAllowed(job) && catchUp(job) && offer(job))) {
        job = queue.lastAlike(job);
      }
    }
    if (!deferred.isEmpty()) {
      startDeferred();
    }
    bookings.abandon();
  }

  /** Gives the jobs before this one their turn. False as soon as this one can no longer start. */
  private boolean catchUp(int until) {
    for (int job = queue.nextIn(done, open, until);
        job != Jobs.NONE;
        job = queue.nextIn(done, open, until)) {
      reserve(job);
      if (!bookings.mayStart(until)) {
        return false;
      }
    }
    return true;
  }

  private Bookings.Answer reserve(int job) {
    Bookings.Answer answer =
        site.isAllowed(job)
            ? bookings.startOrReserve(job, site.now() + limits.window())
            : Bookings.Answer.PASSED_OVER;
    int partition = site.partition(job) + 1;
    if (answer == Bookings.Answer.RESERVED && ++reserved[partition] == limits.depth()) {
      open.clear(partition);
    }
    done = answer == Bookings.Answer.PASSED_OVER ? queue.lastAlike(job) : job;
    return answer;
  }

  /** False if the jobs that are alike need no offer. */
  private boolean offer(int job) {
    if (open.get(site.partition(job) + 1)) {
      return reserve(job) != Bookings.Answer.PASSED_OVER;
    }
    done = job;
    if (shortestFirst) {
      deferred.add(job);
      return false;
    }
    return bookings.start(job);
  }

  /** They come after every reservation up to the last job that is small enough to start. */
  private void startDeferred() {
    for (int job = queue.nextIn(done, open, Jobs.NONE);
        job != Jobs.NONE && isFollowedBySmall(job);
        job = queue.nextIn(done, open, Jobs.NONE)) {
      reserve(job);
    }
    deferred.sort(Comparator.comparingLong(site.jobs()::expected));
    for (int first : deferred) {
      int last = queue.lastAlike(first);
      for (int job = first; bookings.start(job) && job != last; ) {
        job = queue.after(job);
      }
    }
    deferred.clear();
  }

  private boolean isFollowedBySmall(int job) {
    for (int next = job;
        next != Jobs.NONE;
        next = queue.nextFit(next, site.freeCores(), Long.MAX_VALUE, 0)) {
      if (site.jobs().cores(next) <= site.freeCores() && site.isAllowed(next)) {
        return true;
      }
    }
    return false;
  }
}
