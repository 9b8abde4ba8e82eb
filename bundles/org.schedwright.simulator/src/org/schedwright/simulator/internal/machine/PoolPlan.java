package org.schedwright.simulator.internal.machine;

import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.Site;

/** A plan for one pool of cores: a single profile. */
public final class PoolPlan implements Plan {
  /** The times at which the whole pool is closed. */
  @FunctionalInterface
  public interface Calendar {
    Calendar ALWAYS_OPEN = (job, start) -> start;

    /** The start itself if the job may begin then, or else a time before which it may not. */
    long openFrom(int job, long start);
  }

  private final Calendar calendar;

  /** A profile of fewer steps is searched sooner from its start. */
  private static final int LONG = 64;

  private final Site site;
  private final FailedFits failed = new FailedFits();
  private final Jobs jobs;
  private final Profile profile = new Profile();

  private final RunTimeAssumption assumption;

  /**
   * The last job that could not move up. Nor can one as large with the same reservation, while the
   * profile stays.
   */
  private long stuckAt = NEVER;

  private int stuckCores;
  private long stuckDuration;
  private long stuckChanges;

  public PoolPlan(Site site, RunTimeAssumption assumption, Calendar calendar) {
    this.calendar = calendar;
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
    long start = earliestRoom(job, reserved);
    while (start < reserved) {
      long open = calendar.openFrom(job, start);
      if (open == start) {
        break;
      }
      start =
          open >= reserved
              ? reserved
              : profile.earliest(open, jobs.cores(job), duration(job), reserved);
    }
    return start;
  }

  private long earliestRoom(int job, long reserved) {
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
    if (reserved == stuckAt
        && calendar == Calendar.ALWAYS_OPEN
        && jobs.cores(job) >= stuckCores
        && duration(job) >= stuckDuration
        && stuckChanges == profile.changes()) {
      return reserved;
    }
    long start = earliest(job, reserved);
    stuckAt = start;
    stuckCores = jobs.cores(job);
    stuckDuration = duration(job);
    stuckChanges = profile.changes();
    if (start < reserved) {
      failed.freed(reserved);
      profile.release(reserved, reserved + duration(job), jobs.cores(job));
      reserve(job, start, start + duration(job));
    }
    return start;
  }

  @Override
  public boolean start(int job) {
    boolean fits = mayStart(job);
    if (fits) {
      started(job);
      site.start(job);
    }
    return fits;
  }

  @Override
  public boolean mayStart(int job) {
    return site.fits(job) && spares(job);
  }

  @Override
  public int nextToStart(int job) {
    // A job that needs more than the least that is ever free must end before that time.
    int lowest = profile.lowestStep();
    long gap = profile.timeAt(lowest) - site.now();
    int lasting = profile.freeAt(lowest);
    int next = job;
    while (true) {
      next = site.queue().nextFit(next, site.freeCores(), gap, lasting);
      if (next == Jobs.NONE || spares(next) && calendar.openFrom(next, site.now()) == site.now()) {
        return next;
      }
      next = site.queue().lastAlike(next);
    }
  }

  @Override
  public void abandon() {
    // A profile follows nothing by itself.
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
