package org.schedwright.simulator.internal;

import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.Site;

/**
 * How long a plan takes jobs to run.
 *
 * @param running by rising end under that assumption
 */
record Outlook(IntToLongFunction duration, Supplier<RunningJobs> running) {
  static Outlook expected(Site site) {
    return new Outlook(site.jobs()::expected, site::running);
  }

  static Outlook toLimits(Site site, JobStates jobs) {
    RunningJobs live = site.running();
    return new Outlook(
        job -> jobs.limit[job],
        () -> {
          var ends = new ExpectedEnds();
          IntStream.range(0, live.size())
              .map(live::job)
              .forEach(job -> ends.add(job, jobs.start[job] + jobs.limit[job]));
          return ends;
        });
  }
}
