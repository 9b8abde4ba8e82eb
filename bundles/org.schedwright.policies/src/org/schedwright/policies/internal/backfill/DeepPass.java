package org.schedwright.policies.internal.backfill;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Site;

/**
 * Backfilling around several reservations, which are made afresh in each pass. A reservation
 * matters only to a later job that might start, so it is put off until one comes.
 */
final class DeepPass implements Runnable {
  private final Site site;
  private final Jobs jobs;
  private final JobQueue queue;
  private final BackfillLimits limits;
  private final boolean shortestFirst;
  private final Bookings bookings;
  private final IntUnaryOperator users;
  private final IntUnaryOperator arrays;

  /** By the code of an array: how many of its tasks this pass has listed, and reserved for. */
  private final Map<Integer, Integer> listedTasks = new HashMap<>();

  private final Map<Integer, Integer> reservedTasks = new HashMap<>();

  /** By the code of the partition or user, plus one. */
  private final int[] reserved;

  private final int[] testedOfUser;

  private int[] tested = {};

  /** The jobs before this place have had their turn. */
  private int done;

  private boolean begun;

  /** The kin of the last job that could not start. */
  private int hopeless;

  DeepPass(Site site, BackfillLimits limits, boolean shortestFirst, Bookings bookings) {
    this.site = site;
    this.limits = limits;
    this.shortestFirst = shortestFirst;
    this.bookings = bookings;
    jobs = site.jobs();
    queue = site.queue();
    reserved = new int[site.machine().partitions().size() + 1];
    arrays = limits.perArray() < Integer.MAX_VALUE ? jobs.codes(JobFields.ARRAY) : job -> -1;
    boolean byUser = limits.perUser() < Integer.MAX_VALUE;
    users = byUser ? jobs.codes(JobFields.USER) : job -> -1;
    testedOfUser = new int[byUser ? jobs.names(JobFields.USER).size() + 1 : 1];
  }

  @Override
  public void run() {
    begun = false;
    done = 0;
    hopeless = -1;
    int count = worthTesting(site.freeCores() == 0 ? 0 : gather());
    List<Integer> deferred = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      if (!site.isAllowed(tested[i])) {
        tested[i] = Jobs.NONE;
      } else if (catchUp(i) && test(tested[done++], deferred)) {
        count = worthTesting(count);
      }
    }
    while (!deferred.isEmpty() && done < count) {
      test(tested[done++], deferred);
    }
    deferred.sort(Comparator.comparingLong(jobs::expected));
    deferred.stream().filter(site::isAllowed).forEach(bookings::start);
    bookings.abandon();
  }

  /**
   * Gives the jobs before this place their turn. False as soon as the job there can no longer
   * start.
   */
  private boolean catchUp(int place) {
    int job = tested[place];
    if (!begun && site.fits(job)) {
      begun = true;
      bookings.clear();
      Arrays.fill(reserved, 0);
    }
    boolean may = begun && queue.kin(job) != hopeless && bookings.mayStart(job);
    while (may && done < place) {
      test(tested[done++], new ArrayList<>());
      may = bookings.mayStart(job);
    }
    hopeless = may ? hopeless : queue.kin(job);
    return may;
  }

  /** Lists the jobs within limits, and returns their number. */
  private int gather() {
    tested = tested.length < queue.size() ? new int[2 * queue.size()] : tested;
    Arrays.fill(testedOfUser, 0);
    listedTasks.clear();
    reservedTasks.clear();
    int[] ofPartition = new int[reserved.length];
    int count = 0;
    for (int job = queue.first();
        job != Jobs.NONE && count < limits.tested();
        job = queue.after(job)) {
      if (site.isAllowed(job)
          && ofPartition[site.partition(job) + 1] < limits.perPartition()
          && isWithinArray(job)
          && testedOfUser[users.applyAsInt(job) + 1]++ < limits.perUser()) {
        tested[count++] = job;
        ofPartition[site.partition(job) + 1]++;
      } else {
        job = site.lastHeldLike(job);
      }
    }
    return count;
  }

  /**
   * The tasks that can start now need no reservation, so they come on top of those that get one.
   */
  private boolean isWithinArray(int job) {
    int array = arrays.applyAsInt(job);
    int beyond = array < 0 ? 0 : listedTasks.merge(array, 1, Integer::sum) - limits.perArray();
    return beyond <= 0 || beyond <= site.freeCores() / jobs.cores(job) && site.fits(job);
  }

  /** Reservations after the last job that is small enough to start would change nothing. */
  private int worthTesting(int count) {
    int worth = count;
    while (worth > done && jobs.cores(tested[worth - 1]) > site.freeCores()) {
      worth--;
    }
    return worth;
  }

  private boolean arrayHasItsReservations(int job) {
    int array = arrays.applyAsInt(job);
    return array >= 0 && reservedTasks.getOrDefault(array, 0) >= limits.perArray();
  }

  /** True if the job started. */
  private boolean test(int job, List<Integer> deferred) {
    if (job == Jobs.NONE || arrayHasItsReservations(job)) {
      return false;
    }
    int partition = site.partition(job) + 1;
    if (reserved[partition] < limits.depth()) {
      Bookings.Answer answer = bookings.startOrReserve(job, site.now() + limits.window());
      reserved[partition] += answer == Bookings.Answer.RESERVED ? 1 : 0;
      if (arrays.applyAsInt(job) >= 0 && answer == Bookings.Answer.RESERVED) {
        reservedTasks.merge(arrays.applyAsInt(job), 1, Integer::sum);
      }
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
