package org.schedwright.policies.internal.priority;

import org.schedwright.model.Durations;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.Site;

/**
 * The instants at which priorities are recalculated. They count from the first arrival, as Slurm's
 * do from its start.
 */
final class Ticks {
  private final Site site;
  private final long period;
  private long origin = Plan.NEVER;

  Ticks(Site site, long period) {
    this.site = site;
    this.period = period - period % Durations.SECOND;
    site.onArrival(job -> origin = Math.min(origin, site.now()));
  }

  /** At or before the present. */
  long last() {
    return site.now() - Math.floorMod(site.now() - Math.min(origin, site.now()), period);
  }

  long next() {
    return last() + period;
  }

  void whileJobsWait(Runnable action) {
    Alarm alarm = site.alarm(action);
    site.onPass(
        () -> {
          if (site.queue().size() > 0) {
            alarm.set(next());
          }
        });
  }
}
