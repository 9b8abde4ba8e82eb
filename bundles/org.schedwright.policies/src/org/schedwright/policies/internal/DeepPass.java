package org.schedwright.policies.internal;

import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Profile;
import org.schedwright.simulator.Site;

/** Backfilling around several reservations, planned on a fresh profile in each pass. */
final class DeepPass implements Runnable {
  private final Site site;
  private final Jobs jobs;
  private final JobQueue queue;
  private final int depth;
  private final boolean shortestFirst;
  private final Profile profile = new Profile();

  DeepPass(Site site, int depth, boolean shortestFirst) {
    this.site = site;
    this.depth = depth;
    this.shortestFirst = shortestFirst;
    jobs = site.jobs();
    queue = site.queue();
  }

  @Override
  public void run() {
    int first = Dispatch.startInOrder(site);
    if (first == Jobs.NONE || nextFit(first) == Jobs.NONE) {
      return;
    }
    profile.reset(site);
    int last = reserveFrom(first);
    if (shortestFirst) {
      Backfill.offerShortestFirst(site, last, 0, site.freeCores(), this::offer);
      return;
    }
    for (int job = nextFit(last); job != Jobs.NONE; job = nextFit(job)) {
      offer(job);
    }
  }

  /** Starts or reserves jobs in order until the depth is reached. Returns the last one seen. */
  private int reserveFrom(int first) {
    int last = first;
    int reserved = 0;
    for (int job = first; job != Jobs.NONE && reserved < depth; job = queue.after(job)) {
      last = job;
      if (site.isAllowed(job) && !offer(job)) {
        long start = profile.earliest(jobs.cores(job), jobs.expected(job));
        profile.reserve(start, start + jobs.expected(job), jobs.cores(job));
        reserved++;
      }
    }
    return last;
  }

  private int nextFit(int job) {
    return queue.nextFit(job, site.freeCores(), 0, site.freeCores());
  }

  private boolean offer(int job) {
    boolean fits = profile.fitsNow(jobs.cores(job), jobs.expected(job)) && site.isAllowed(job);
    if (fits) {
      profile.reserve(site.now(), site.now() + jobs.expected(job), jobs.cores(job));
      site.start(job);
    }
    return fits;
  }
}
