package org.schedwright.simulator.internal.machine;

import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.Site;

/** A plan for one pool of cores: a single profile. */
final class PoolPlan implements Plan {
  /** A profile of fewer steps is searched sooner from its start. */
  private static final int LONG = 64;

  private final Site site;
  private final FailedFits failed = new FailedFits();
  private final Jobs jobs;
  private final Profile profile = new Profile();

  private final RunTimeAssumption assumption;

  PoolPlan(Site site, RunTimeAssumption assumption) {
    this.assumption = assumption;
    this.site = site;
    jobs = site.jobs();
  }

  @Override
  public void reset() {
    RunningJobs running = assumption.running().get();
    failed.clear();
    profile.reset(site.now(), site.freeCores());
    for (int i = 0; i < running.size(); i++) {
      profile.append(running.expectedEnd(i), jobs.cores(running.job(i)));
    }
  }

  @Override
  public void advance() {
    profile.advance(site.now());
  }

  @Override
  public long earliest(int job) {
    return earliest(job, NEVER);
  }

  private long earliest(int job, long reserved) {
    int cores = jobs.cores(job);
    long duration = duration(job);
    if (profile.steps() < LONG) {
      failed.clear();
      return profile.earliest(Long.MIN_VALUE, cores, duration, reserved);
    }
    long start =
        profile.earliest(failed.notBefore(cores, duration, reserved), cores, duration, reserved);
    failed.found(cores, duration, start);
    return start;
  }

  @Override
  public void reserve(int job, long from, long to) {
    profile.release(from, to, -jobs.cores(job));
  }

  @Override
  public long moveUp(int job, long reserved) {
    long start = earliest(job, reserved);
    if (start < reserved) {
      failed.freed(reserved);
      profile.release(reserved, reserved + duration(job), jobs.cores(job));
      reserve(job, start, start + duration(job));
    }
    return start;
  }

  @Override
  public boolean start(int job) {
    boolean fits = site.fits(job) && spares(job);
    if (fits) {
      started(job);
      site.start(job);
    }
    return fits;
  }

  @Override
  public boolean startReserved(int job) {
    boolean fits = site.fits(job);
    if (fits) {
      site.start(job);
    }
    return fits;
  }

  @Override
  public void ended(int job) {
    failed.freed(site.now());
    profile.release(site.now(), jobs.start(job) + duration(job), jobs.cores(job));
  }

  @Override
  public long duration(int job) {
    return assumption.duration().applyAsLong(job);
  }

  @Override
  public boolean spares(int job) {
    return profile.fitsNow(jobs.cores(job), duration(job));
  }

  @Override
  public boolean sparesWithout(int job, int[] victims) {
    release(victims, 1);
    boolean spares = spares(job);
    release(victims, -1);
    return spares;
  }

  private void release(int[] running, int sign) {
    for (int job : running) {
      profile.release(site.now(), jobs.start(job) + duration(job), sign * jobs.cores(job));
    }
  }

  @Override
  public void started(int job) {
    reserve(job, site.now(), site.now() + duration(job));
  }
}
