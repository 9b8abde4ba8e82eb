package org.schedwright.policies.internal.backfill;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.Site;

/** The reservations of conservative backfilling, during one run. */
final class ReservationPlan {
  /** A job that waits with no reservation yet. */
  private static final long UNPLANNED = Plan.NEVER;

  /** A job that has left the queue. */
  private static final long GONE = Long.MIN_VALUE;

  private final Site site;
  private final Jobs jobs;
  private final JobQueue queue;
  private final Plan plan;
  private final DoubleColumn.Builder promises;

  /** The pass that follows the alarm does the work. */
  private final Alarm alarm;

  private long[] planned = {};

  /** Jobs that are due together start in the order in which they got that start. */
  private long[] booked = {};

  private long bookings;
  private int waiting;
  private long nextStart = UNPLANNED;
  private boolean anyUnplanned;
  private boolean sweepDue;

  /** True when the plan no longer matches the machine, as after an outlived prediction. */
  private boolean broken = true;

  ReservationPlan(Site site) {
    this.site = site;
    jobs = site.jobs();
    queue = site.queue();
    plan = site.plan();
    promises = site.results().column(Conservative.PROMISED_WAIT);
    alarm = site.alarm(() -> {});
  }

  void install() {
    site.onArrival(this::arrived);
    site.onStart(this::started);
    site.onEnd(this::ended);
    site.onCorrection(job -> broken = true);
    site.onNodeChange(() -> broken = true);
    site.onPass(this::pass);
    site.describe(Plan.RESERVED, job -> planned[job] == UNPLANNED ? Double.NaN : planned[job]);
  }

  private void arrived(int job) {
    if (job >= planned.length) {
      planned = Arrays.copyOf(planned, Math.max(jobs.count(), 2 * planned.length));
      booked = Arrays.copyOf(booked, planned.length);
    }
    planned[job] = UNPLANNED;
    waiting++;
    anyUnplanned = true;
  }

  private void started(int job) {
    // Another step may have started it.
    broken |= planned[job] != site.now();
    planned[job] = GONE;
    waiting--;
  }

  private void ended(int job) {
    if (!broken) {
      plan.ended(job);
    }
    sweepDue = true;
  }

  private void pass() {
    boolean again;
    do {
      boolean afresh = broken || waiting != queue.size();
      if (afresh) {
        replan();
      } else {
        plan.advance();
      }
      if (sweepDue) {
        sweep();
      }
      if (anyUnplanned) {
        placeUnplanned();
      }
      int before = queue.size();
      if (nextStart <= site.now()) {
        startDue();
      }
      // A job that was due but held back must give up its reservation.
      again = broken && (!afresh || queue.size() < before);
    } while (again);
    setAlarm();
  }

  private void setAlarm() {
    if (nextStart == UNPLANNED) {
      alarm.cancel();
    } else {
      alarm.set(nextStart);
    }
  }

  /** Plans afresh, in the order of the old plan. */
  private void replan() {
    plan.reset();
    nextStart = UNPLANNED;
    List<Integer> order = waitingJobs(job -> planned[job] != UNPLANNED);
    order.sort(Comparator.comparingLong(job -> planned[job]));
    order.forEach(this::place);
    waiting = queue.size();
    broken = false;
  }

  /** Moves each reservation to its earliest fit, in queue order, once. */
  private void sweep() {
    for (int job = queue.first(); job != Jobs.NONE; job = queue.after(job)) {
      long old = planned[job];
      long start = old == UNPLANNED ? old : plan.moveUp(job, old);
      if (start < old) {
        book(job, start);
      }
    }
    sweepDue = false;
  }

  private void placeUnplanned() {
    anyUnplanned = false;
    for (int job = queue.first(); job != Jobs.NONE; job = queue.after(job)) {
      if (planned[job] == UNPLANNED && place(job)) {
        promises.set(job, planned[job] - jobs.arrival(job));
      }
    }
  }

  /** False for a job that is held back, or for which no room is foreseen. */
  private boolean place(int job) {
    long start = site.isAllowed(job) ? plan.earliest(job) : UNPLANNED;
    if (start == UNPLANNED) {
      anyUnplanned = true;
    } else {
      plan.reserve(job, start, start + jobs.expected(job));
    }
    book(job, start);
    return start != UNPLANNED;
  }

  private void book(int job, long start) {
    planned[job] = start;
    booked[job] = bookings++;
    nextStart = Math.min(nextStart, start);
  }

  private void startDue() {
    List<Integer> due = new ArrayList<>();
    nextStart = UNPLANNED;
    for (int job = queue.first(); job != Jobs.NONE; job = queue.after(job)) {
      if (planned[job] <= site.now()) {
        due.add(job);
      } else {
        nextStart = Math.min(nextStart, planned[job]);
      }
    }
    due.sort(Comparator.comparingLong(job -> booked[job]));
    for (int job : due) {
      if (!site.isAllowed(job) || !plan.startReserved(job)) {
        broken = true;
      }
    }
  }

  private List<Integer> waitingJobs(IntPredicate wanted) {
    List<Integer> found = new ArrayList<>();
    for (int job = queue.first(); job != Jobs.NONE; job = queue.after(job)) {
      if (wanted.test(job)) {
        found.add(job);
      }
    }
    return found;
  }
}
