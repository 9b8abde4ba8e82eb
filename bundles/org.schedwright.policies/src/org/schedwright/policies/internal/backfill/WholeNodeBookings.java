package org.schedwright.policies.internal.backfill;

import java.util.BitSet;
import org.schedwright.model.Durations;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Nodes;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.Site;

/**
 * Reservations as Slurm makes them. It first strikes out the nodes that are reserved during the
 * job, then asks when the running jobs free enough of the rest, and tries again later if that is no
 * good.
 */
final class WholeNodeBookings implements Bookings {
  /** Running jobs are let go in batches. The first spans this, and each later one twice as much. */
  private static final long FIRST_BATCH = 30 * Durations.SECOND;

  private record Forecast(long start, BitSet nodes) {}

  private static final Forecast NEVER = new Forecast(Plan.NEVER, new BitSet());

  private final Site site;
  private final Jobs jobs;
  private final Nodes nodes;
  private final RunningJobs running;
  private final long resolution;

  private final ReservedNodes reserved;

  WholeNodeBookings(Site site, Nodes nodes, long resolution) {
    this.site = site;
    this.nodes = nodes;
    this.resolution = resolution;
    jobs = site.jobs();
    running = site.running();
    reserved = new ReservedNodes(nodes.count());
  }

  @Override
  public void clear() {
    reserved.clear();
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
    return nodes.start(job, BitSet.valueOf(free));
  }

  @Override
  public Answer startOrReserve(int job, long horizon) {
    if (start(job)) {
      return Answer.STARTED;
    }
    for (long from = site.now(); from <= horizon; ) {
      long[] free = nodes.usable(job, from).toLongArray();
      long retry =
          Math.min(
              reserved.strikeOut(free, from, from + jobs.expected(job)), nodes.nextOpening(from));
      Forecast forecast = forecast(job, BitSet.valueOf(free), from, Math.min(retry, horizon));
      if (forecast.start > Math.min(retry, horizon)) {
        from = retry;
      } else if (reserve(job, forecast)) {
        return Answer.RESERVED;
      } else {
        from = forecast.start > from ? forecast.start : from + resolution;
      }
    }
    return Answer.PASSED_OVER;
  }

  /**
   * The job is expected to start when the last job of the batch that makes room for it ends. It is
   * not placed if that is too late.
   */
  private Forecast forecast(int job, BitSet among, long from, long latest) {
    long soonest = nodes.soonest(job, among);
    if (soonest > latest) {
      return NEVER;
    }
    BitSet place =
        soonest < site.now() && jobs.cores(job) <= site.freeCores()
            ? nodes.place(job, among, 0)
            : NEVER.nodes;
    return place.isEmpty()
        ? afterEnds(job, among, from, soonest, latest)
        : new Forecast(from, place);
  }

  /** A batch ends with the first job on these nodes whose successor, on any node, ends after it. */
  private Forecast afterEnds(int job, BitSet among, long from, long soonest, long latest) {
    int last = running.size() - 1;
    int i = nodes.nextOn(among, 0);
    long origin = i > last ? 0 : floor(running.expectedEnd(i), FIRST_BATCH) + FIRST_BATCH;
    for (long span =
            Math.max(FIRST_BATCH, widen(FIRST_BATCH, Math.max(soonest, origin) - origin) / 2);
        i < last;
        i++) {
      i = nodes.nextOn(among, Math.max(i, running.before(origin + span, Integer.MAX_VALUE) - 1));
      if (i >= last) {
        break;
      }
      if (running.expectedEnd(i) > latest) {
        return NEVER;
      }
      BitSet place =
          running.expectedEnd(i) < soonest ? NEVER.nodes : nodes.place(job, among, i + 1);
      if (!place.isEmpty()) {
        return new Forecast(Math.max(from, running.expectedEnd(i)), place);
      }
      span = widen(span, running.expectedEnd(i + 1) - origin);
    }
    BitSet place = nodes.place(job, among, last + 1);
    return place.isEmpty() ? NEVER : new Forecast(Math.max(from, lastEndOn(among)), place);
  }

  private long lastEndOn(BitSet among) {
    int low = 0;
    for (int high = running.size(); low < high; ) {
      int middle = low + high >>> 1;
      int next = nodes.nextOn(among, middle);
      if (next < running.size()) {
        low = next + 1;
      } else {
        high = middle;
      }
    }
    return low == 0 ? Long.MIN_VALUE : running.expectedEnd(low - 1);
  }

  private static long widen(long span, long least) {
    return span >= least ? span : widen(2 * span, least);
  }

  /** False if the nodes are reserved or closed by then. */
  private boolean reserve(int job, Forecast forecast) {
    long from = floor(forecast.start, resolution);
    long to = Math.max(from + resolution, floor(forecast.start + jobs.expected(job), resolution));
    BitSet usable = nodes.usable(job, forecast.start);
    int[] chosen = new int[forecast.nodes.cardinality()];
    for (int i = 0, node = -1; i < chosen.length; i++) {
      node = forecast.nodes.nextSetBit(node + 1);
      if (!usable.get(node)) {
        return false;
      }
      chosen[i] = node;
    }
    return reserved.reserve(chosen, from, to);
  }

  private static long floor(long time, long step) {
    return time - Math.floorMod(time, step);
  }
}
