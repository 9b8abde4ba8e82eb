package org.schedwright.model.platform;

import java.util.Set;

/**
 * Nodes that are all alike. Cores, memory and GPUs are per node.
 *
 * @param memory in MiB; 0 if memory is not counted
 * @param speed at 2, a job needs half its recorded run time
 * @param whole true if a node runs one job at a time
 */
public record NodeGroup(
    String name,
    int nodes,
    int cores,
    int memory,
    int gpus,
    String gpuType,
    Set<String> features,
    double speed,
    boolean whole) {
  public NodeGroup withNodes(int count) {
    return new NodeGroup(name, count, cores, memory, gpus, gpuType, features, speed, whole);
  }
}
