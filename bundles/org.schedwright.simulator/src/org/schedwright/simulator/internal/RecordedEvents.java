package org.schedwright.simulator.internal;

import java.util.function.IntConsumer;
import org.schedwright.model.internal.result.Fate;
import org.schedwright.model.internal.result.Outcome;
import org.schedwright.model.internal.result.Schedule;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;

/**
 * What a replay takes from the record: the state when its window opened, and users' cancellations.
 */
final class RecordedEvents {
  static final String BEFORE_WINDOW = "the time window has not opened";
  private static final String CANCELLED = "cancelled by its user";

  private RecordedEvents() {}

  static void install(Cluster site, JobStates jobs, JobTable workload) {
    Schedule.opening(workload).ifPresent(opening -> carry(site, jobs, workload, opening));
    if (workload.has(Schedule.WITHDRAWN)) {
      at(
          site,
          workload.longs(Schedule.WITHDRAWN),
          Long.MAX_VALUE,
          job -> {
            if (jobs.isRunning(job)) {
              site.kill(job, CANCELLED);
            } else if (jobs.fate[job] == null) {
              site.remove(job, new Fate(Outcome.KILLED, CANCELLED + " while it waited"));
            }
          });
    }
  }

  /** Until the window opens, jobs start as recorded, if they fit, and the policy starts none. */
  private static void carry(Cluster site, JobStates jobs, JobTable workload, long opening) {
    site.limit(BEFORE_WINDOW, job -> site.now() >= opening);
    site.alarm(() -> {}).set(opening);
    at(
        site,
        workload.longs(JobFields.START),
        opening,
        job -> {
          if (jobs.fate[job] == null && !jobs.isRunning(job) && site.fits(job)) {
            site.start(job);
          }
        });
  }

  private static void at(Cluster site, LongColumn times, long before, IntConsumer action) {
    site.onArrival(
        job -> {
          if (!times.isMissing(job) && times.get(job) < before) {
            site.alarm(() -> action.accept(job)).set(times.get(job));
          }
        });
  }
}
