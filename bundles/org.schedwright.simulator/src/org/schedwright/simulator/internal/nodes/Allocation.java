package org.schedwright.simulator.internal.nodes;

import java.util.BitSet;

/** What a job holds on each of its nodes. Memory is in MiB. Nobody may change the arrays. */
record Allocation(int[] nodes, int[] cores, int[] memory, int[] gpus) {
  static final Allocation NONE = new Allocation(new int[0], new int[0], new int[0], new int[0]);

  boolean exists() {
    return nodes.length > 0;
  }

  Allocation withoutMemory() {
    return new Allocation(nodes, cores, new int[nodes.length], gpus);
  }

  Allocation onlyMemory() {
    return new Allocation(nodes, new int[nodes.length], memory, new int[nodes.length]);
  }

  BitSet nodeSet() {
    var set = new BitSet();
    for (int node : nodes) {
      set.set(node);
    }
    return set;
  }
}
