package org.schedwright.simulator.internal;

import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.Site;

/** A plan for one pool of cores: a single profile. */
final class PoolPlan implements Plan {
  private final Site site;
  private final Jobs jobs;
  private final Profile profile = new Profile();

  PoolPlan(Site site) {
    this.site = site;
    jobs = site.jobs();
  }

  @Override
  public void reset() {
    RunningJobs running = site.running();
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
    return profile.earliest(jobs.cores(job), jobs.expected(job), NEVER);
  }

  @Override
  public void reserve(int job, long from, long to) {
    profile.release(from, to, -jobs.cores(job));
  }

  @Override
  public long moveUp(int job, long reserved) {
    long start = profile.earliest(jobs.cores(job), jobs.expected(job), reserved);
    if (start < reserved) {
      profile.release(reserved, reserved + jobs.expected(job), jobs.cores(job));
      reserve(job, start, start + jobs.expected(job));
    }
    return start;
  }

  @Override
  public boolean start(int job) {
    boolean fits = site.fits(job) && profile.fitsNow(jobs.cores(job), jobs.expected(job));
    if (fits) {
      reserve(job, site.now(), site.now() + jobs.expected(job));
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
    profile.release(site.now(), jobs.start(job) + jobs.expected(job), jobs.cores(job));
  }
}
