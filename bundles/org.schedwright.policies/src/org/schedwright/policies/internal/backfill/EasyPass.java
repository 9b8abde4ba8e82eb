package org.schedwright.policies.internal.backfill;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.Site;

/** Backfilling around one reservation, which two numbers describe, so it needs no profile. */
final class EasyPass implements Runnable {
  private final Site site;
  private final Jobs jobs;
  private final JobQueue queue;
  private final RunningJobs running;
  private final boolean shortestFirst;

  /** From now until the first job is expected to fit. */
  private long untilShadow;

  /** The cores that the first job leaves over then. */
  private int extra;

  EasyPass(Site site, boolean shortestFirst) {
    this.site = site;
    this.shortestFirst = shortestFirst;
    jobs = site.jobs();
    queue = site.queue();
    running = site.running();
  }

  @Override
  public void run() {
    if (queue.size() == 0 || site.freeCores() == 0) {
      return;
    }
    int first = Dispatch.startInOrder(site, QueueDepth.ALL);
    if (first == Jobs.NONE || queue.size() < 2) {
      return;
    }
    reserve(first);
    if (shortestFirst) {
      offerShortestFirst(first);
      return;
    }
    for (int job = nextFit(first); job != Jobs.NONE; job = nextFit(job)) {
      job = offer(job) ? job : site.lastHeldLike(job);
    }
  }

  /** Equally short jobs keep their order in the queue. */
  private void offerShortestFirst(int first) {
    List<Integer> candidates = new ArrayList<>();
    for (int job = nextFit(first); job != Jobs.NONE; job = nextFit(job)) {
      candidates.add(job);
    }
    candidates.sort(Comparator.comparingLong(jobs::expected));
    candidates.forEach(this::offer);
  }

  private int nextFit(int job) {
    return site.freeCores() == 0
        ? Jobs.NONE
        : queue.nextFit(job, site.freeCores(), untilShadow, extra);
  }

  /** Counts every job that is expected to end at the shadow time, not just enough of them. */
  private void reserve(int first) {
    long shadow = site.now();
    int spare = site.freeCores() - jobs.cores(first);
    for (int i = 0; i < running.size() && (spare < 0 || running.expectedEnd(i) == shadow); i++) {
      shadow = running.expectedEnd(i);
      spare += jobs.cores(running.job(i));
    }
    untilShadow = shadow - site.now();
    extra = spare;
  }

  /** True if it started. */
  private boolean offer(int job) {
    int cores = jobs.cores(job);
    int lasting = jobs.expected(job) > untilShadow ? cores : 0;
    boolean starts = cores <= site.freeCores() && lasting <= extra && site.isAllowed(job);
    if (starts) {
      extra -= lasting;
      site.start(job);
    }
    return starts;
  }
}
