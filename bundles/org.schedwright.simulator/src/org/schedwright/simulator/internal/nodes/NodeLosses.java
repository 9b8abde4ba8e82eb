package org.schedwright.simulator.internal.nodes;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.schedwright.simulator.Site;

/** Requeues the jobs on nodes that go down, and fails those that have been requeued too often. */
final class NodeLosses {
  private final Site site;
  private final NodeLoads loads;
  private final ToLongFunction<Integer> startOrder;
  private final Map<Integer, Integer> counts = new HashMap<>();

  NodeLosses(Site site, NodeLoads loads, ToLongFunction<Integer> startOrder) {
    this.site = site;
    this.loads = loads;
    this.startOrder = startOrder;
  }

  /** In the order of their starts. */
  void evict(NodeLayout.Stretch stretch) {
    IntStream nodes =
        IntStream.range(stretch.low(), stretch.closure().kind().stopsJobs() ? stretch.high() : 0);
    IntStream hit =
        nodes.flatMap(node -> IntStream.range(0, loads.size(node)).map(i -> loads.job(node, i)));
    for (int job : hit.distinct().boxed().sorted(Comparator.comparingLong(startOrder)).toList()) {
      if (counts.merge(job, 1, Integer::sum) > site.machine().failures().requeues()) {
        site.fail(job, "lost a node");
      } else {
        site.requeue(job, "lost a node");
      }
    }
  }
}
