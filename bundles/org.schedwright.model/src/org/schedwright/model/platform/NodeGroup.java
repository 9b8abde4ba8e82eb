package org.schedwright.model.platform;

import java.util.List;
import java.util.Set;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;

/**
 * Nodes that are all alike. Cores, memory and GPUs are per node.
 *
 * @param memory in MiB; 0 if memory is not counted
 * @param speed at 2, a job needs half its recorded run time
 * @param whole true if a node runs one job at a time
 * @param shards into how many each GPU is divided; 0 for none
 * @param hosts the nodes' names, such as n[1-4], or nothing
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
    boolean whole,
    int shards,
    String hosts) {
  /** Stands for the names of node groups where a setting declares what it names. */
  public static final Field NAME =
      new Field("nodeGroup", "Node group", Unit.TEXT, "Nodes that are all alike.");

  public NodeGroup(
      String name,
      int nodes,
      int cores,
      int memory,
      int gpus,
      String gpuType,
      Set<String> features,
      double speed,
      boolean whole) {
    this(name, nodes, cores, memory, gpus, gpuType, features, speed, whole, 0, "");
  }

  /** Those of its first nodes. */
  public List<String> hostNames() {
    return HostList.expand(hosts).stream().limit(nodes).toList();
  }
}
