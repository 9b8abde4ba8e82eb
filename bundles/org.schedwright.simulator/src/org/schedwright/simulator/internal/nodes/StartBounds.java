package org.schedwright.simulator.internal.nodes;

import java.util.Arrays;
import java.util.BitSet;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.Site;

/**
 * For each shape, a run time beyond which no job of it can start now under a plan. One failure then
 * answers for all that are no shorter.
 */
final class StartBounds {
  private static final long UNKNOWN = Long.MAX_VALUE;
  private static final long ANY = UNKNOWN - 1;

  private final Site site;
  private final NodeSet nodes;
  private final NodeTimelines timelines;

  /**
   * Closures bar jobs by their limits, so they bound the expected run only where that is no longer.
   */
  private final boolean byClosures;

  private long[] bounds = {};
  private int[] known = {};
  private int count;

  StartBounds(Site site, NodeSet nodes, NodeTimelines timelines, boolean byClosures) {
    this.site = site;
    this.nodes = nodes;
    this.timelines = timelines;
    this.byClosures = byClosures;
  }

  void forget() {
    while (count > 0) {
      bounds[known[--count]] = UNKNOWN;
    }
  }

  /** Those not yet worked out exclude nothing. */
  long[] byShape() {
    int size = bounds.length;
    if (size < nodes.shapes()) {
      bounds = Arrays.copyOf(bounds, 2 * nodes.shapes());
      known = Arrays.copyOf(known, bounds.length);
      Arrays.fill(bounds, size, bounds.length, UNKNOWN);
    }
    return bounds;
  }

  long renew(Shape shape) {
    if (byShape()[shape.id] == UNKNOWN) {
      known[count++] = shape.id;
    }
    if (bounds[shape.id] >= 0) {
      bounds[shape.id] =
          shape.demand.cores() > site.freeCores() || shape.vacancies.count() < shape.leastNodes
              ? -1
              : ofVacant(shape);
    }
    return bounds[shape.id];
  }

  private long ofVacant(Shape shape) {
    long now = site.now();
    long closing = byClosures ? nodes.calendar.closesOn(shape) : Plan.NEVER;
    Demand demand = shape.demand;
    BitSet vacant = shape.vacancies.vacant();
    long lasting = 0;
    long lastFall = now - 1;
    for (int node = vacant.nextSetBit(0);
        node >= 0 && lasting < demand.needed();
        node = vacant.nextSetBit(node + 1)) {
      if (timelines.altered.get(node)) {
        NodeTimeline timeline = timelines.of(node);
        timeline.measureLasting(now);
        lastFall = Math.max(lastFall, timeline.lastFall());
        if (shape.vacancies.isMet(node, timeline.cores, timeline.memory, timeline.gpus)) {
          lasting += demand.worth(timeline.cores);
        }
      } else {
        lasting += demand.worth(nodes.available.cores()[node]);
      }
    }
    long until = lasting >= demand.needed() ? closing : Math.min(closing, lastFall);
    return until == Plan.NEVER ? ANY : Math.max(now - 1, until) - now;
  }
}
