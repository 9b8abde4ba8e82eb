package org.schedwright.simulator.internal.nodes;

import java.util.Arrays;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.NodeFailures;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.Site;

/**
 * Fails nodes at random. The draws do not depend on the jobs, so scenarios with one seed share
 * them.
 */
final class RandomFailures {
  private final Site site;
  private final NodeCalendar calendar;
  private final NodeFailures failures;
  private final RandomGenerator random;
  private final long[] repaired;
  private final Alarm alarm;
  private double next;

  RandomFailures(Site site, NodeCalendar calendar) {
    this.site = site;
    this.calendar = calendar;
    failures = site.machine().failures();
    random = site.random("node failures");
    repaired = new long[site.machine().nodes()];
    Arrays.fill(repaired, Long.MIN_VALUE);
    alarm = site.alarm(this::fail);
  }

  void start(long opening) {
    next = opening + gap();
    alarm.set((long) Math.ceil(next));
  }

  /** One stream for the whole machine, thinned where it hits a node that is already down. */
  private void fail() {
    for (; next <= site.now(); next += gap()) {
      int node = (int) (random.nextDouble() * repaired.length);
      long end = Durations.ceilToSecond(site.now() + 1 + (long) exponential(failures.meanRepair()));
      if (repaired[node] <= site.now()) {
        repaired[node] = end;
        calendar.add(
            new NodeLayout.Stretch(
                new Closure(
                    Closure.Kind.FAILURE, "node failure", "", 0, 0, site.now(), end, Set.of()),
                node,
                node + 1),
            site.now());
      }
    }
    alarm.set((long) Math.ceil(next));
  }

  private double gap() {
    return exponential((double) failures.meanUptime() / repaired.length);
  }

  private double exponential(double mean) {
    return -mean * StrictMath.log(1 - random.nextDouble());
  }
}
