package org.schedwright.simulator.internal.nodes;

import java.util.List;
import org.schedwright.model.platform.NodeGroup;

/** What is free on each node. Memory is in MiB. */
record FreeResources(int[] cores, int[] memory, int[] gpus) {
  /** That of an idle machine. */
  static FreeResources of(List<NodeGroup> nodes) {
    return new FreeResources(
        nodes.stream().mapToInt(NodeGroup::cores).toArray(),
        nodes.stream().mapToInt(NodeGroup::memory).toArray(),
        nodes.stream().mapToInt(NodeGroup::gpus).toArray());
  }

  FreeResources copy() {
    return new FreeResources(cores.clone(), memory.clone(), gpus.clone());
  }

  /** With a sign of 1 the allocation is given back, and with -1 taken. */
  void add(Allocation allocation, int sign) {
    for (int i = 0; i < allocation.nodes().length; i++) {
      int node = allocation.nodes()[i];
      cores[node] += sign * allocation.cores()[i];
      memory[node] += sign * allocation.memory()[i];
      gpus[node] += sign * allocation.gpus()[i];
    }
  }

  boolean holds(Allocation allocation) {
    for (int i = 0; i < allocation.nodes().length; i++) {
      int node = allocation.nodes()[i];
      if (cores[node] < allocation.cores()[i]
          || memory[node] < allocation.memory()[i]
          || gpus[node] < allocation.gpus()[i]) {
        return false;
      }
    }
    return true;
  }

  int room(Demand demand, int node) {
    return cores[node] == 0 ? 0 : demand.room(node, cores[node], memory[node], gpus[node]);
  }
}
