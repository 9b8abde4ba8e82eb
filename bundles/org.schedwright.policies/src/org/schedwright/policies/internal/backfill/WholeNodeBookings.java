package org.schedwright.policies.internal.backfill;

import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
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

  private final Site site;
  private final Jobs jobs;
  private final Nodes nodes;
  private final RunningJobs running;
  private final long resolution;

  /** The nodes that are reserved from each time until the next. Neighbours differ. */
  private final TreeMap<Long, BitSet> reserved = new TreeMap<>();

  WholeNodeBookings(Site site, Nodes nodes, long resolution) {
    this.site = site;
    this.nodes = nodes;
    this.resolution = resolution;
    jobs = site.jobs();
    running = site.running();
  }

  @Override
  public void clear() {
    reserved.clear();
    reserved.put(Long.MIN_VALUE, new BitSet());
  }

  @Override
  public boolean start(int job) {
    BitSet free = nodes.usable(job, site.now());
    strikeOut(free, job, site.now());
    return nodes.start(job, free);
  }

  @Override
  public Answer startOrReserve(int job, long horizon) {
    if (jobs.cores(job) <= site.freeCores() && start(job)) {
      return Answer.STARTED;
    }
    for (long from = site.now(); from <= horizon; ) {
      BitSet free = nodes.usable(job, from);
      long retry = Math.min(strikeOut(free, job, from), nodes.nextOpening(from));
      Forecast forecast = forecast(job, free, from);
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

  /** Removes the nodes reserved during a run from then on. Returns when one of those comes free. */
  private long strikeOut(BitSet free, int job, long from) {
    var struck = new BitSet();
    var suitable = (BitSet) free.clone();
    long retry = Plan.NEVER;
    for (Map.Entry<Long, BitSet> slice :
        reserved.tailMap(reserved.floorKey(from), true).entrySet()) {
      if (retry == Plan.NEVER && !contains(slice.getValue(), struck)) {
        retry = slice.getKey();
      }
      if (slice.getKey() > from + jobs.expected(job)) {
        break;
      }
      struck.or(slice.getValue());
      struck.and(suitable);
    }
    free.andNot(struck);
    return retry;
  }

  private static boolean contains(BitSet all, BitSet part) {
    var rest = (BitSet) part.clone();
    rest.andNot(all);
    return rest.isEmpty();
  }

  /** The job is expected to start when the last job of the batch that makes room for it ends. */
  private Forecast forecast(int job, BitSet among, long from) {
    BitSet eventually = nodes.place(job, among, running.size());
    if (eventually.isEmpty()) {
      return new Forecast(Plan.NEVER, eventually);
    }
    BitSet place = jobs.cores(job) <= site.freeCores() ? nodes.place(job, among, 0) : new BitSet();
    long start = from;
    long origin = Plan.NEVER;
    long span = FIRST_BATCH;
    for (int i = 0; place.isEmpty() && i < running.size(); i++) {
      if (nodes.runsOn(running.job(i), among)) {
        start = Math.max(from, running.expectedEnd(i));
        origin = Math.min(origin, floor(running.expectedEnd(i), FIRST_BATCH) + FIRST_BATCH);
        if (i + 1 < running.size() && running.expectedEnd(i + 1) > origin + span) {
          place = nodes.place(job, among, i + 1);
          span = widen(span, running.expectedEnd(i + 1) - origin);
        }
      }
    }
    return new Forecast(start, place.isEmpty() ? eventually : place);
  }

  private static long widen(long span, long least) {
    return span >= least ? span : widen(2 * span, least);
  }

  /** False if the nodes are reserved or closed by then. */
  private boolean reserve(int job, Forecast forecast) {
    long from = floor(forecast.start, resolution);
    long to = Math.max(from + resolution, floor(forecast.start + jobs.expected(job), resolution));
    if (!contains(nodes.usable(job, forecast.start), forecast.nodes)
        || reserved.subMap(reserved.floorKey(from), to).values().stream()
            .anyMatch(forecast.nodes::intersects)) {
      return false;
    }
    cut(from);
    cut(to);
    reserved.subMap(from, to).values().forEach(slice -> slice.or(forecast.nodes));
    join(from);
    join(to);
    return true;
  }

  private void cut(long time) {
    reserved.put(time, (BitSet) reserved.floorEntry(time).getValue().clone());
  }

  private void join(long time) {
    reserved.remove(time, reserved.lowerEntry(time).getValue());
  }

  private static long floor(long time, long step) {
    return time - Math.floorMod(time, step);
  }
}
