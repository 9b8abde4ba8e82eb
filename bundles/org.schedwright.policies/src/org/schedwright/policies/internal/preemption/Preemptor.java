package org.schedwright.policies.internal.preemption;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.schedwright.model.platform.Victims;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.Site;

/** One run's preemptions. */
final class Preemptor implements Runnable {
  /** Who may take whose place. It must not change during a run. */
  @FunctionalInterface
  interface Right {
    boolean over(int job, int victim);
  }

  private final Site site;
  private final Jobs jobs;
  private final RunningJobs running;
  private final Right right;
  private final boolean byRank;
  private final IntToDoubleFunction rank;
  private final long patience;
  private final Notices notices;
  private final long exempt;
  private final Comparator<Integer> firstToGo;
  private final Alarm exemptionEnds;
  private long nextExemptionEnd;

  /** Without a right of its own, a job may preempt those of a lower rank. */
  Preemptor(
      Site site,
      Optional<Right> right,
      IntToDoubleFunction rank,
      Notices notices,
      long exempt,
      long patience) {
    this.site = site;
    this.right =
        right.orElse((job, victim) -> rank.applyAsDouble(job) > rank.applyAsDouble(victim));
    byRank = right.isEmpty();
    this.rank = rank;
    this.patience = patience;
    this.notices = notices;
    this.exempt = exempt;
    jobs = site.jobs();
    running = site.running();
    firstToGo =
        Comparator.<Integer>comparingDouble(rank::applyAsDouble)
            .thenComparingLong(job -> -jobs.start(job))
            .thenComparingInt(job -> -job);
    exemptionEnds = site.alarm(() -> {});
  }

  @Override
  public void run() {
    nextExemptionEnd = Plan.NEVER;
    double lowest = byRank && site.queue().size() > 0 ? lowestRank() : Double.NaN;
    for (int job : site.queue().toArray()) {
      if (notices.settles(job) || byRank && rank.applyAsDouble(job) <= lowest) {
        continue;
      }
      if (jobs.arrival(job) + patience > site.now()) {
        nextExemptionEnd = Math.min(nextExemptionEnd, jobs.arrival(job) + patience);
      } else {
        preemptFor(job);
      }
    }
    if (nextExemptionEnd == Plan.NEVER) {
      exemptionEnds.cancel();
    } else {
      exemptionEnds.set(nextExemptionEnd);
    }
  }

  private double lowestRank() {
    double lowest = Double.POSITIVE_INFINITY;
    for (int i = 0; i < running.size(); i++) {
      double own = rank.applyAsDouble(running.job(i));
      lowest = own < lowest ? own : lowest;
    }
    return lowest;
  }

  private void preemptFor(int job) {
    int[] victims = candidates(job);
    if (victims.length == 0 || !startsWithout(job, victims)) {
      return;
    }
    Arrays.stream(fewest(job, victims)).forEach(victim -> notices.give(victim, job));
    if (!notices.waitsForVictims(job)) {
      site.start(job);
    }
  }

  private int[] candidates(int job) {
    int[] victims = new int[running.size()];
    int count = 0;
    for (int i = 0; i < victims.length; i++) {
      int victim = running.job(i);
      if (right.over(job, victim)
          && notices.action(victim) != Victims.SAFE
          && !site.isProtected(victim)
          && !notices.isUnderNotice(victim)) {
        long safeUntil = jobs.start(victim) + exempt;
        if (safeUntil <= site.now()) {
          victims[count++] = victim;
        } else {
          nextExemptionEnd = Math.min(nextExemptionEnd, safeUntil);
        }
      }
    }
    return Arrays.copyOf(victims, count);
  }

  /** Takes victims in order until there is room, then spares each that is not needed after all. */
  private int[] fewest(int job, int[] candidates) {
    int[] order =
        Arrays.stream(candidates).boxed().sorted(firstToGo).mapToInt(victim -> victim).toArray();
    int count = 0;
    while (!startsWithout(job, Arrays.copyOf(order, count))) {
      count++;
    }
    int[] victims = Arrays.copyOf(order, count);
    for (int i = count - 2; i >= 0; i--) {
      int spared = order[i];
      int[] others = Arrays.stream(victims).filter(victim -> victim != spared).toArray();
      victims = startsWithout(job, others) ? others : victims;
    }
    return victims;
  }

  private boolean startsWithout(int job, int[] victims) {
    return site.fitsWithout(
            job,
            victims,
            Arrays.stream(victims).anyMatch(victim -> notices.action(victim) == Victims.SUSPENDED))
        && site.isAllowedWithout(job, victims);
  }
}
