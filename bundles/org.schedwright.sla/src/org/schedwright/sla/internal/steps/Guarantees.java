package org.schedwright.sla.internal.steps;

import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.Site;

/**
 * Promised starts. They are reservations in a plan by time limits, which no job can outlast, and no
 * other job may start where it would delay one. The plan is kept up only while a promise is open.
 */
final class Guarantees {
  private final Site site;
  private final Plan plan;
  private final Alarm alarm;
  private final Map<Integer, Long> promised = new LinkedHashMap<>();
  private final Map<Integer, Long> lengths = new HashMap<>();
  private final BitSet guaranteed = new BitSet();
  private boolean roomFreed;

  /** True once a promised job has left out of turn, and its reservation with it. */
  private boolean outdated;

  Guarantees(Site site) {
    this.site = site;
    plan = site.planByLimits();
    alarm = site.alarm(() -> {});
  }

  void install() {
    site.limit("its guaranteed start", job -> !promised.containsKey(job));
    // A job that does not fit stays allowed, so that backfilling keeps its place.
    site.limit(
        "the guaranteed start of another job",
        job -> promised.isEmpty() || !site.fits(job) || current().spares(job),
        (job, victims) -> promised.isEmpty() || current().sparesWithout(job, victims));
    // A start that preemption could take back would be no guarantee.
    site.protect(guaranteed::get);
    site.onStart(this::started);
    site.onEnd(
        job -> {
          if (!promised.isEmpty()) {
            plan.ended(job);
            roomFreed = true;
          }
        });
    site.onRemoval(job -> outdated |= promised.remove(job) != null);
    site.onPass(this::pass);
  }

  private Plan current() {
    if (outdated || promised.isEmpty()) {
      replan();
    } else {
      plan.advance();
    }
    return plan;
  }

  long earliest(int job) {
    return current().earliest(job);
  }

  /** Directly after {@link #earliest}. */
  void promise(int job, long start) {
    plan.reserve(job, start, start + plan.duration(job));
    promised.put(job, start);
    guaranteed.set(job);
    lengths.put(job, plan.duration(job));
  }

  private void started(int job) {
    Long due = promised.remove(job);
    if (due != null) {
      // A slow node may have lengthened its limit.
      outdated |= due != site.now() || plan.duration(job) != lengths.getOrDefault(job, 0L);
      lengths.remove(job);
    } else if (!promised.isEmpty()) {
      plan.started(job);
    }
  }

  private List<Integer> inOrder() {
    return promised.keySet().stream().sorted(Comparator.comparing(promised::get)).toList();
  }

  /** In the order of their starts, which moves none of them later unless nodes have failed. */
  private void replan() {
    outdated = false;
    plan.reset();
    for (int job : inOrder()) {
      long start = plan.earliest(job);
      if (start == Plan.NEVER) {
        promised.remove(job);
      } else {
        promise(job, start);
      }
    }
  }

  private void pass() {
    if (promised.isEmpty()) {
      return;
    }
    current();
    if (roomFreed) {
      inOrder().forEach(job -> promised.computeIfPresent(job, plan::moveUp));
    }
    roomFreed = false;
    if (!startDue()) {
      replan();
      startDue();
    }
    // What is still overdue goes back to the policy.
    outdated |= promised.values().removeIf(start -> start <= site.now());
    promised.values().stream().min(Long::compare).ifPresentOrElse(alarm::set, alarm::cancel);
  }

  private boolean startDue() {
    boolean all = true;
    for (int job : inOrder()) {
      all &= promised.getOrDefault(job, Plan.NEVER) > site.now() || plan.startReserved(job);
    }
    return all;
  }
}
