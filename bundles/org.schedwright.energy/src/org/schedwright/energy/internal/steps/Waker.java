package org.schedwright.energy.internal.steps;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.schedwright.model.Lazy;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.Site;

/**
 * Holds back the jobs that need a boot, and has their nodes booted. Behind a job that lacks room,
 * that is only done for those that would not delay it.
 */
final class Waker {
  private final Site site;
  private final Sleepers sleepers;
  private final Lazy<Plan> plan;

  /** True while it asks the other limits. */
  private boolean aside;

  Waker(Site site, Sleepers sleepers) {
    this.site = site;
    this.sleepers = sleepers;
    plan = new Lazy<>(site::plan);
  }

  void install() {
    site.quota("boot of powered-down nodes", job -> aside || sleepers.isReady(job));
    Alarm again = site.alarm(() -> {});
    Alarm up = site.alarm(() -> {});
    site.onStart(
        job -> {
          sleepers.started(job);
          // The next job may now be left with nodes that are down.
          if (site.queue().size() > 0 && sleepers.anyDown()) {
            again.set(site.now());
          }
        });
    site.onEnd(sleepers::ended);
    site.onPass(
        () -> {
          if (site.queue().size() > 0 && sleepers.anyDown()) {
            sleepers.wake(candidates());
          }
          if (sleepers.nextUp() != Plan.NEVER) {
            up.set(sleepers.nextUp());
          }
        });
  }

  private boolean isAllowed(int job) {
    aside = true;
    boolean allowed = site.isAllowed(job);
    aside = false;
    return allowed;
  }

  /** Behind a job that lacks room, only those that are small enough matter. */
  private int next(int job, int blocked) {
    return blocked == Jobs.NONE
        ? site.queue().after(job)
        : site.queue().nextFit(job, site.freeCores(), Long.MAX_VALUE, 0);
  }

  private List<Integer> candidates() {
    JobQueue queue = site.queue();
    List<Integer> found = new ArrayList<>();
    int blocked = Jobs.NONE;
    int ahead = 0;
    long cores = 0;
    for (int job = queue.first();
        job != Jobs.NONE && cores < site.freeCores();
        job = next(job, blocked)) {
      if (!isAllowed(job)) {
        job = queue.lastAlike(job);
      } else if (!site.fits(job)) {
        blocked = blocked == Jobs.NONE ? job : blocked;
        job = queue.lastAlike(job);
      } else if (!sleepers.isReady(job)) {
        found.add(job);
        cores += site.jobs().cores(job);
        ahead += blocked == Jobs.NONE ? 1 : 0;
      }
    }
    return found.size() == ahead ? found : sparing(found, ahead, blocked);
  }

  private List<Integer> sparing(List<Integer> found, int ahead, int blocked) {
    Plan own = plan.get();
    own.reset();
    long start = own.earliest(blocked);
    if (start != Plan.NEVER) {
      own.reserve(blocked, start, start + own.duration(blocked));
    }
    List<Integer> kept =
        Stream.concat(found.stream().limit(ahead), found.stream().skip(ahead).filter(own::spares))
            .toList();
    own.abandon();
    return kept;
  }
}
