package org.schedwright.policies.internal.limits;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The nodes on which one holder's jobs run. A limit on nodes counts each once, however many jobs
 * share it.
 */
final class NodesInUse {
  private final Map<Integer, Integer> jobsOn = new HashMap<>();
  private final Map<Integer, BitSet> places = new HashMap<>();

  int count() {
    return jobsOn.size();
  }

  void add(int job, BitSet nodes) {
    places.put(job, nodes);
    nodes.stream().forEach(node -> jobsOn.merge(node, 1, Integer::sum));
  }

  void remove(int job) {
    Objects.requireNonNull(places.remove(job)).stream()
        .forEach(
            node -> jobsOn.computeIfPresent(node, (same, jobs) -> jobs == 1 ? null : jobs - 1));
  }

  /** Leaves the nodes that are in use already, and the first of the others up to the limit. */
  void confine(BitSet among, int most) {
    int further = most - count();
    for (int node = among.nextSetBit(0); node >= 0; node = among.nextSetBit(node + 1)) {
      if (!jobsOn.containsKey(node) && further-- <= 0) {
        among.clear(node);
      }
    }
  }
}
