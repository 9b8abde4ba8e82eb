package org.schedwright.energy.internal.steps;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.schedwright.model.Span;
import org.schedwright.simulator.Site;

/**
 * The nodes, or cores, that go down when idle and boot when a job needs them. They fall asleep
 * unobserved: their state is brought up to date when it is asked for.
 */
abstract class Sleepers {
  /** In milliseconds. */
  record Timing(long after, long shutdown, long boot) {}

  final Site site;
  final Timing timing;
  final List<Naps.Nap> naps = new ArrayList<>();
  int unbooted;

  /**
   * True from a boot until the next start. Nodes that fell asleep then could be booted by turns for
   * ever, with the job never finding them all up.
   */
  boolean awaited;

  Sleepers(Site site, Timing timing) {
    this.site = site;
    this.timing = timing;
  }

  /**
   * Logs a nap that ends now, and returns when the nodes are up. They must finish going down first.
   */
  final long rouse(int group, int count, long idleSince) {
    long down = idleSince + timing.after + timing.shutdown;
    long begins = Math.max(down, site.now());
    naps.add(new Naps.Nap(group, count, down, begins, timing.boot));
    return begins + timing.boot;
  }

  final void sleepOn(int group, int count, long idleSince) {
    naps.add(
        new Naps.Nap(
            group, count, idleSince + timing.after + timing.shutdown, Span.ALWAYS.to(), 0));
  }

  /** When the first job arrives, all are up. */
  abstract void open();

  /** False for a job that has room, but must wait for a boot. */
  abstract boolean isReady(int job);

  /** True if any is down, or on its way up. */
  abstract boolean anyDown();

  /** Boots what these jobs need, in their order. */
  abstract void wake(Collection<Integer> jobs);

  /** When the next boot is over, or {@link Plan#NEVER}. */
  abstract long nextUp();

  abstract void started(int job);

  abstract void ended(int job);

  /** Logs those that never wake. */
  abstract void close();
}
