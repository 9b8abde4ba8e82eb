package org.schedwright.simulator.internal.machine;

import java.util.Arrays;
import java.util.BitSet;
import org.schedwright.model.result.MachineUse;
import org.schedwright.model.result.WaitCause;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.internal.jobs.JobStates;

/** Identical cores that are always in service. */
public final class Pool implements Hardware {
  private static final BitSet WHOLE = BitSet.valueOf(new long[] {1});

  private final Site site;
  private final JobStates jobs;
  private int free;

  public Pool(Site site, JobStates jobs) {
    this.site = site;
    this.jobs = jobs;
    free = site.cores();
  }

  @Override
  public int freeCores() {
    return free;
  }

  @Override
  public int shape(int job) {
    return 0;
  }

  @Override
  public boolean fits(int job) {
    return jobs.cores[job] <= free;
  }

  @Override
  public boolean fitsWithout(int job, int[] victims, boolean suspended) {
    return jobs.cores[job] <= free + Arrays.stream(victims).map(jobs::cores).sum();
  }

  @Override
  public boolean isWithinReach(int job) {
    return true;
  }

  @Override
  public double take(int job) {
    if (!fits(job)) {
      throw new IllegalStateException("Job " + job + " needs more cores than are free");
    }
    free -= jobs.cores[job];
    return 1;
  }

  @Override
  public void release(int job, boolean suspended) {
    free += jobs.cores[job];
  }

  @Override
  public void drop(int job) {
    // A pool holds nothing for a waiting job.
  }

  @Override
  public Plan plan(RunTimeAssumption assumption) {
    return new PoolPlan(site, assumption, PoolPlan.Calendar.ALWAYS_OPEN);
  }

  @Override
  public WaitCause obstacle(int job) {
    return WaitCause.RESOURCES;
  }

  @Override
  public BitSet suitable(int job) {
    return WHOLE;
  }

  @Override
  public MachineUse use() {
    return MachineUse.idle(site.machine());
  }
}
