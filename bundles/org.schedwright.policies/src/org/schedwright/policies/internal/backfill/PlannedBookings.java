package org.schedwright.policies.internal.backfill;

import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.Site;

/** Reservations of exactly the cores, memory and GPUs that each job needs. */
final class PlannedBookings implements Bookings {
  private final Jobs jobs;
  final Plan plan;

  PlannedBookings(Site site) {
    jobs = site.jobs();
    plan = site.plan();
  }

  @Override
  public void clear() {
    plan.reset();
  }

  @Override
  public boolean mayStart(int job) {
    return plan.mayStart(job);
  }

  @Override
  public void abandon() {
    plan.abandon();
  }

  @Override
  public boolean start(int job) {
    return plan.start(job);
  }

  @Override
  public long reserve(int job, long horizon) {
    long start = plan.earliest(job);
    if (start > horizon) {
      return Plan.NEVER;
    }
    plan.reserve(job, start, start + jobs.expected(job));
    return start;
  }
}
