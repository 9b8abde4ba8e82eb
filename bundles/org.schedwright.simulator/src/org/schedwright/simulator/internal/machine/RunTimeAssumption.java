package org.schedwright.simulator.internal.machine;

import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.internal.jobs.ExpectedEnds;
import org.schedwright.simulator.internal.jobs.JobStates;

/**
 * How long a plan takes jobs to run.
 *
 * @param running by rising end under that assumption
 */
public record RunTimeAssumption(
    IntToLongFunction duration, Supplier<RunningJobs> running, boolean isExpected) {
  public static RunTimeAssumption expected(Site site) {
    return new RunTimeAssumption(site.jobs()::expected, site::running, true);
  }

  public static RunTimeAssumption toLimits(Site site, JobStates jobs) {
    RunningJobs live = site.running();
    return new RunTimeAssumption(
        job -> jobs.limit[job],
        () -> {
          var ends = new ExpectedEnds();
          IntStream.range(0, live.size())
              .map(live::job)
              .forEach(job -> ends.add(job, jobs.start[job] + jobs.limit[job]));
          return ends;
        },
        false);
  }
}
