package org.schedwright.policies.internal.backfill;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Site;

/** Backfilling around several reservations, which are made afresh in each pass. */
final class DeepPass implements Runnable {
  private final Site site;
  private final Jobs jobs;
  private final JobQueue queue;
  private final BackfillLimits limits;
  private final boolean shortestFirst;
  private final Bookings bookings;
  private final IntUnaryOperator users;

  /** By the code of the partition or user, plus one. */
  private final int[] reserved;

  private final int[] testedOfUser;

  private int[] tested = {};

  DeepPass(Site site, BackfillLimits limits, boolean shortestFirst, Bookings bookings) {
    this.site = site;
    this.limits = limits;
    this.shortestFirst = shortestFirst;
    this.bookings = bookings;
    jobs = site.jobs();
    queue = site.queue();
    reserved = new int[site.machine().partitions().size() + 1];
    boolean byUser = limits.perUser() < Integer.MAX_VALUE;
    users = byUser ? jobs.codes(JobFields.USER) : job -> -1;
    testedOfUser = new int[byUser ? jobs.names(JobFields.USER).size() + 1 : 1];
  }

  @Override
  public void run() {
    int count = worthTesting(site.freeCores() == 0 ? 0 : gather());
    if (count == 0) {
      return;
    }
    bookings.clear();
    Arrays.fill(reserved, 0);
    List<Integer> deferred = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      if (site.isAllowed(tested[i]) && test(tested[i], deferred)) {
        count = worthTesting(count);
      }
    }
    deferred.sort(Comparator.comparingLong(jobs::expected));
    deferred.stream().filter(site::isAllowed).forEach(bookings::start);
  }

  /** Lists the jobs within limits, and returns their number. */
  private int gather() {
    tested = tested.length < queue.size() ? new int[2 * queue.size()] : tested;
    Arrays.fill(testedOfUser, 0);
    int count = 0;
    for (int job = queue.first();
        job != Jobs.NONE && count < limits.tested();
        job = queue.after(job)) {
      if (site.isAllowed(job) && testedOfUser[users.applyAsInt(job) + 1]++ < limits.perUser()) {
        tested[count++] = job;
      }
    }
    return count;
  }

  /** Reservations after the last job that is small enough to start would change nothing. */
  private int worthTesting(int count) {
    int worth = count;
    while (worth > 0 && jobs.cores(tested[worth - 1]) > site.freeCores()) {
      worth--;
    }
    return worth;
  }

  /** True if the job started. */
  private boolean test(int job, List<Integer> deferred) {
    int partition = site.partition(job) + 1;
    if (reserved[partition] < limits.depth()) {
      Bookings.Answer answer = bookings.startOrReserve(job, site.now() + limits.window());
      reserved[partition] += answer == Bookings.Answer.RESERVED ? 1 : 0;
      return answer == Bookings.Answer.STARTED;
    }
    if (jobs.cores(job) > site.freeCores()) {
      return false;
    }
    if (shortestFirst) {
      deferred.add(job);
      return false;
    }
    return bookings.start(job);
  }
}
