package org.schedwright.policies.internal.backfill;

import java.util.BitSet;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Nodes;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.Site;

/**
 * Reservations as Slurm makes them. It first strikes out the nodes that are reserved during the
 * job, then asks when the running jobs free enough of the rest, and tries again later if that is no
 * good.
 */
final class WholeNodeBookings implements Bookings {
  private final Site site;
  private final Jobs jobs;
  private final Nodes nodes;
  private final long resolution;
  private final boolean roundsUp;
  private final NodeReleases releases;
  private final ReservedNodes reserved;

  WholeNodeBookings(Site site, Nodes nodes, long resolution, boolean roundsUp) {
    this.site = site;
    this.roundsUp = roundsUp;
    this.nodes = nodes;
    this.resolution = resolution;
    jobs = site.jobs();
    releases = new NodeReleases(site, nodes);
    reserved = new ReservedNodes(nodes.count());
  }

  @Override
  public void clear() {
    reserved.clear();
    releases.forget();
  }

  @Override
  public void abandon() {
    // The reservations follow nothing by themselves.
  }

  @Override
  public boolean mayStart(int job) {
    long end = site.now() + jobs.expected(job);
    return nodes.mayFit(job, node -> reserved.isFreeThrough(node, end));
  }

  @Override
  public boolean start(int job) {
    if (!mayStart(job)) {
      return false;
    }
    long[] free = nodes.usable(job, site.now()).toLongArray();
    reserved.strikeOut(free, site.now(), site.now() + jobs.expected(job));
    boolean started = nodes.start(job, BitSet.valueOf(free));
    if (started) {
      releases.forget();
    }
    return started;
  }

  @Override
  public long reserve(int job, long horizon) {
    for (long from = site.now(); from <= horizon; ) {
      long[] free = nodes.usable(job, from).toLongArray();
      long retry =
          Math.min(
              reserved.strikeOut(free, from, from + jobs.expected(job)), nodes.nextOpening(from));
      long latest = Math.min(retry, horizon);
      NodeReleases.Release release = releases.of(job, free, latest);
      long start = Math.max(from, release.time());
      if (start > latest) {
        from = retry;
      } else if (reserve(job, start, release.nodes())) {
        return start;
      } else {
        from = start > from ? start : from + resolution;
      }
    }
    return Plan.NEVER;
  }

  /** False if the nodes are reserved or closed by then. */
  private boolean reserve(int job, long start, int[] chosen) {
    BitSet usable = nodes.usable(job, start);
    for (int node : chosen) {
      if (!usable.get(node)) {
        return false;
      }
    }
    long from = floor(start, resolution);
    long to =
        Math.max(
            from + resolution,
            floor(start + jobs.expected(job) + (roundsUp ? resolution - 1 : 0), resolution));
    return reserved.reserve(chosen, from, to);
  }

  private static long floor(long time, long step) {
    return time - Math.floorMod(time, step);
  }
}
