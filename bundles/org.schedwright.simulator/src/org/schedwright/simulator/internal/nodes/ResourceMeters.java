package org.schedwright.simulator.internal.nodes;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.result.MachineUse;
import org.schedwright.model.table.StepFunction;

/**
 * Records how many nodes, how much memory and how many GPUs of each type jobs hold, and what they
 * strand.
 */
final class ResourceMeters {
  private final Map<String, Long> capacities = new LinkedHashMap<>();
  private final Map<String, StepFunction.Recorder> meters = new HashMap<>();
  private final NodeGroup[] kinds;
  private final StepFunction.Recorder[] gpus;
  private final FreeResources free;
  private final StepFunction.Recorder busyNodes = meter(MachineUse.NODES);
  private final StepFunction.Recorder heldMemory = meter(MachineUse.MEMORY);
  private final StepFunction.Recorder strandedGpus = meter(MachineUse.STRANDED_GPUS);
  private final StepFunction.Recorder strandedCores = meter(MachineUse.STRANDED_CORES);

  /** Of a pool, it records nothing. */
  ResourceMeters(Machine machine, List<NodeGroup> nodes) {
    kinds = nodes.toArray(NodeGroup[]::new);
    free = FreeResources.of(nodes);
    gpus = nodes.stream().map(kind -> meter(gpuName(kind))).toArray(StepFunction.Recorder[]::new);
    for (NodeGroup node : machine.groups().isEmpty() ? List.<NodeGroup>of() : nodes) {
      capacities.merge(MachineUse.NODES, 1L, Long::sum);
      capacities.merge(MachineUse.MEMORY, (long) node.memory(), Long::sum);
      capacities.merge(gpuName(node), (long) node.gpus(), Long::sum);
    }
    capacities.put(MachineUse.STRANDED_GPUS, nodes.stream().mapToLong(NodeGroup::gpus).sum());
    capacities.put(
        MachineUse.STRANDED_CORES, machine.total(NodeGroup::memory) == 0 ? 0L : machine.cores());
  }

  private static String gpuName(NodeGroup group) {
    return (group.gpuType() + " GPUs").strip();
  }

  private StepFunction.Recorder meter(String name) {
    return meters.computeIfAbsent(name, unseen -> new StepFunction.Recorder());
  }

  /** With a sign of 1 the allocation is taken, and with -1 given back. */
  void add(long now, Allocation held, int sign) {
    count(now, held, -1);
    free.add(held, -sign);
    count(now, held, 1);
    long memory = 0;
    for (int i = 0; i < held.nodes().length; i++) {
      memory += held.memory()[i];
      gpus[held.nodes()[i]].add(now, sign * held.gpus()[i]);
    }
    heldMemory.add(now, sign * memory);
  }

  /** A node is out of memory once it has less than half of what each of its cores is due. */
  private void count(long now, Allocation place, int sign) {
    int busy = 0;
    int idleGpus = 0;
    int idleCores = 0;
    for (int node : place.nodes()) {
      int cores = free.cores()[node];
      boolean full =
          cores <= 0
              || kinds[node].memory() > 0
                  && 2L * free.memory()[node] * kinds[node].cores() < kinds[node].memory();
      busy += cores < kinds[node].cores() ? 1 : 0;
      idleGpus += full ? Math.max(0, free.gpus()[node]) : 0;
      idleCores += full ? Math.max(0, cores) : 0;
    }
    busyNodes.add(now, sign * busy);
    strandedGpus.add(now, sign * idleGpus);
    strandedCores.add(now, sign * idleCores);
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
