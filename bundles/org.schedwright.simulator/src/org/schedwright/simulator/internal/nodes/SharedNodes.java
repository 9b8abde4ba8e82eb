package org.schedwright.simulator.internal.nodes;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.schedwright.simulator.internal.jobs.JobStates;

/** Who has how much of one node, for a reservation that keeps only some of its cores. */
record SharedNodes(NodeSet set, JobStates jobs) {
  /** The most cores that a waiting job would take there. */
  int needs(int job, int node) {
    Demand demand = set.shapeOf(job).demand;
    int even =
        demand.nodeCount() == 0 ? demand.cores() : (demand.cores() - 1) / demand.nodeCount() + 1;
    int whole = set.kinds.get(node).cores();
    return Math.min(whole, Math.max(even, demand.leastCores(node, Integer.MAX_VALUE)));
  }

  /**
   * The cores there of those running jobs that pass the test, and whose limits reach past a time.
   */
  int held(int node, long time, IntPredicate counted) {
    int cores = 0;
    for (int i = 0; i < set.loads.size(node); i++) {
      int job = set.loads.job(node, i);
      if (jobs.start[job] + jobs.limit[job] > time && counted.test(job)) {
        Allocation place = set.allocation(job);
        cores +=
            IntStream.range(0, place.nodes().length)
                .filter(at -> place.nodes()[at] == node)
                .map(at -> place.cores()[at])
                .sum();
      }
    }
    return cores;
  }
}
