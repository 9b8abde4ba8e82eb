package org.schedwright.sla.internal.steps;

import java.util.HashSet;
import java.util.Set;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.Site;
import org.schedwright.sla.internal.contract.Contracts;
import org.schedwright.sla.internal.contract.ServiceClass;

/**
 * The reserved cores of one run. A job that a limit holds blocks nobody, so the first job held here
 * would starve. Those behind it therefore start only as EASY would let them.
 */
final class Reserves {
  private final Site site;
  private final Jobs jobs;
  private final Contracts contracts;
  private final RunningJobs running;

  /** By class: its reserved cores less those that it uses. */
  private final int[] unused;

  /** The jobs up to and including the first that lacks room. */
  private final Set<Integer> ahead = new HashSet<>();

  private int first = Jobs.NONE;

  /**
   * When that one is expected to have room, and the cores left over then. Worked out once a pass,
   * when needed.
   */
  private long shadow = Plan.NEVER;

  private int extra;

  /** True while this asks what the other limits say. */
  private boolean probing;

  Reserves(Site site) {
    this.site = site;
    jobs = site.jobs();
    contracts = new Contracts(site);
    running = site.running();
    unused =
        contracts.classes().stream()
            .mapToInt(
                one -> one.terms().watched() ? 0 : (int) Math.round(one.reserved() * site.cores()))
            .toArray();
  }

  void install() {
    site.onStart(this::started);
    site.onEnd(job -> use(job, -jobs.cores(job)));
    site.onPass(this::findFirst);
    site.limit("capacity reserved for another class", this::allows, this::allowsWithout);
  }

  private void started(int job) {
    if (shadow != Plan.NEVER && delaysFirst(job)) {
      extra -= jobs.cores(job);
    }
    first = job == first ? Jobs.NONE : first;
    use(job, jobs.cores(job));
  }

  private void use(int job, int cores) {
    if (contracts.classOf(job) != ServiceClass.NONE) {
      unused[contracts.classOf(job)] -= cores;
    }
  }

  /**
   * The free cores that the job needs. One too wide for the rest of the machine needs all of it.
   */
  private int needs(int job) {
    return needs(job, unused);
  }

  private int needs(int job, int[] kept) {
    int needs = jobs.cores(job);
    for (int index = 0; index < kept.length; index++) {
      needs += index == contracts.classOf(job) ? 0 : Math.max(0, kept[index]);
    }
    return Math.min(needs, site.cores());
  }

  /** A job that may preempt need not keep its turn, but the reserves stand. */
  private boolean allowsWithout(int job, int[] victims) {
    int[] kept = unused.clone();
    int free = site.freeCores();
    for (int victim : victims) {
      free += jobs.cores(victim);
      if (contracts.classOf(victim) != ServiceClass.NONE) {
        kept[contracts.classOf(victim)] += jobs.cores(victim);
      }
    }
    return needs(job, kept) <= free && (victims.length > 0 || allows(job));
  }

  private void findFirst() {
    ahead.clear();
    first = Jobs.NONE;
    shadow = Plan.NEVER;
    probing = true;
    int free = site.freeCores();
    for (int job = site.queue().first();
        job != Jobs.NONE && first == Jobs.NONE;
        job = site.queue().after(job)) {
      if (site.isAllowed(job)) {
        ahead.add(job);
        first = needs(job) > free ? job : Jobs.NONE;
        free -= jobs.cores(job);
      }
    }
    probing = false;
  }

  private boolean allows(int job) {
    if (probing || jobs.cores(job) > site.freeCores()) {
      return true;
    }
    return needs(job) <= site.freeCores()
        && (first == Jobs.NONE || !delaysFirst(job) || jobs.cores(job) <= extra);
  }

  private boolean delaysFirst(int job) {
    int own = contracts.classOf(job);
    if (first == Jobs.NONE
        || ahead.contains(job)
        || own != ServiceClass.NONE
            && own != contracts.classOf(first)
            && unused[own] >= jobs.cores(job)) {
      return false;
    }
    if (shadow == Plan.NEVER) {
      forecast();
    }
    return site.now() + jobs.expected(job) > shadow;
  }

  private void forecast() {
    shadow = site.now();
    extra = site.freeCores() - needs(first);
    for (int i = 0; i < running.size() && extra < 0; i++) {
      shadow = running.expectedEnd(i);
      extra += jobs.cores(running.job(i));
    }
  }
}
