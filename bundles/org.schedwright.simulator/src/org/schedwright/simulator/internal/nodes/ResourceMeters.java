package org.schedwright.simulator.internal.nodes;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.result.MachineUse;
import org.schedwright.model.table.StepFunction;

/** Records how many nodes, how much memory and how many GPUs of each type jobs hold. */
final class ResourceMeters {
  private static final String NODES = "Nodes";
  private static final String MEMORY = "Memory";

  private final Map<String, Long> capacities = new LinkedHashMap<>();
  private final Map<String, StepFunction.Recorder> meters = new HashMap<>();
  private final StepFunction.Recorder[] gpus;
  private final int[] busyCores;
  private final StepFunction.Recorder busyNodes = meter(NODES);
  private final StepFunction.Recorder heldMemory = meter(MEMORY);

  ResourceMeters(Machine machine, List<NodeGroup> kinds) {

    for (NodeGroup group : machine.groups()) {
      capacities.merge(NODES, (long) group.nodes(), Long::sum);
      capacities.merge(MEMORY, (long) group.nodes() * group.memory(), Long::sum);
      capacities.merge(gpuName(group), (long) group.nodes() * group.gpus(), Long::sum);
    }
    gpus = kinds.stream().map(kind -> meter(gpuName(kind))).toArray(StepFunction.Recorder[]::new);
    busyCores = new int[kinds.size()];
  }

  private static String gpuName(NodeGroup group) {
    return (group.gpuType() + " GPUs").strip();
  }

  private StepFunction.Recorder meter(String name) {
    return meters.computeIfAbsent(name, unseen -> new StepFunction.Recorder());
  }

  /** With a sign of 1 the allocation is taken, and with -1 given back. */
  void add(long now, Allocation held, int sign) {
    int nodes = 0;
    long memory = 0;
    for (int i = 0; i < held.nodes().length; i++) {
      int node = held.nodes()[i];
      nodes -= Integer.signum(busyCores[node]);
      busyCores[node] += sign * held.cores()[i];
      nodes += Integer.signum(busyCores[node]);
      memory += held.memory()[i];
      gpus[node].add(now, sign * held.gpus()[i]);
    }
    busyNodes.add(now, nodes);
    heldMemory.add(now, sign * memory);
  }

  List<MachineUse.Resource> resources() {
    return capacities.entrySet().stream()
        .filter(resource -> resource.getValue() > 0)
        .map(
            resource ->
                new MachineUse.Resource(
                    resource.getKey(), resource.getValue(), meter(resource.getKey()).build()))
        .toList();
  }
}
