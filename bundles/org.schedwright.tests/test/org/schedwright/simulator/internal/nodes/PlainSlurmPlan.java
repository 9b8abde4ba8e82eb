package org.schedwright.simulator.internal.nodes;

import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.schedwright.simulator.Placer;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.Site;

/**
 * The plain twin of Slurm's reservations of whole nodes: a map of slices, and a walk of all running
 * jobs for each try.
 */
final class PlainSlurmPlan {
  private static final long FIRST_BATCH = 30_000;

  private record Forecast(long start, BitSet nodes) {}

  private final Site site;
  private final NodeSet nodes;
  private final IntToLongFunction limit;
  private final long resolution;
  private final TreeMap<Long, BitSet> reserved =
      new TreeMap<>(Map.of(Long.MIN_VALUE, new BitSet()));

  PlainSlurmPlan(Site site, NodeSet nodes, IntToLongFunction limit, long resolution) {
    this.site = site;
    this.nodes = nodes;
    this.limit = limit;
    this.resolution = resolution;
  }

  private BitSet usable(int job, long start) {
    var usable = new BitSet();
    nodes.suitable(job).stream()
        .filter(node -> nodes.calendar.isOpen(node, job, start, start + limit.applyAsLong(job)))
        .forEach(usable::set);
    return usable;
  }

  private Allocation place(int job, BitSet among, int ended) {
    FreeResources then = nodes.available.copy();
    IntStream.range(0, ended).forEach(i -> then.add(nodes.allocation(site.running().job(i)), 1));
    Demand demand = nodes.shapeOf(job).demand;
    return PlainNodePlan.choose(
        demand, node -> among.get(node) ? then.room(demand, node) : 0, Placer.FIRST_FIT);
  }

  void startOrReserve(int job, long horizon) {
    BitSet now = usable(job, site.now());
    strikeOut(now, job, site.now());
    if (nodes.start(job, place(job, now, 0))) {
      return;
    }
    for (long from = site.now(); from <= horizon; ) {
      BitSet free = usable(job, from);
      long retry = Math.min(strikeOut(free, job, from), nodes.nextOpening(from));
      Forecast forecast = forecast(job, free, from);
      if (forecast.start > Math.min(retry, horizon)) {
        from = retry;
      } else if (reserve(job, forecast)) {
        return;
      } else {
        from = forecast.start > from ? forecast.start : from + resolution;
      }
    }
  }

  private long strikeOut(BitSet free, int job, long from) {
    var struck = new BitSet();
    long retry = Plan.NEVER;
    for (Map.Entry<Long, BitSet> slice :
        reserved.tailMap(reserved.floorKey(from), true).entrySet()) {
      if (retry == Plan.NEVER && !struck.stream().allMatch(slice.getValue()::get)) {
        retry = slice.getKey();
      }
      if (slice.getKey() > from + site.jobs().expected(job)) {
        break;
      }
      struck.or(slice.getValue());
      struck.and(free);
    }
    free.andNot(struck);
    return retry;
  }

  private Forecast forecast(int job, BitSet among, long from) {
    RunningJobs running = site.running();
    Allocation eventually = place(job, among, running.size());
    if (!eventually.exists()) {
      return new Forecast(Plan.NEVER, new BitSet());
    }
    Allocation place = place(job, among, 0);
    long start = from;
    long origin = Plan.NEVER;
    long span = FIRST_BATCH;
    for (int i = 0; !place.exists() && i < running.size(); i++) {
      if (nodes.allocation(running.job(i)).nodeSet().intersects(among)) {
        start = Math.max(from, running.expectedEnd(i));
        origin = Math.min(origin, floor(running.expectedEnd(i), FIRST_BATCH) + FIRST_BATCH);
        if (i + 1 < running.size() && running.expectedEnd(i + 1) > origin + span) {
          place = place(job, among, i + 1);
          while (origin + span < running.expectedEnd(i + 1)) {
            span *= 2;
          }
        }
      }
    }
    return new Forecast(start, (place.exists() ? place : eventually).nodeSet());
  }

  private boolean reserve(int job, Forecast forecast) {
    long from = floor(forecast.start, resolution);
    long to =
        Math.max(from + resolution, floor(forecast.start + site.jobs().expected(job), resolution));
    if (!forecast.nodes.stream().allMatch(usable(job, forecast.start)::get)
        || reserved.subMap(reserved.floorKey(from), to).values().stream()
            .anyMatch(forecast.nodes::intersects)) {
      return false;
    }
    LongStream.of(from, to)
        .forEach(time -> reserved.put(time, (BitSet) reserved.floorEntry(time).getValue().clone()));
    reserved.subMap(from, to).values().forEach(slice -> slice.or(forecast.nodes));
    LongStream.of(from, to)
        .forEach(time -> reserved.remove(time, reserved.lowerEntry(time).getValue()));
    return true;
  }

  private static long floor(long time, long step) {
    return time - Math.floorMod(time, step);
  }
}
