package org.schedwright.model.platform;

import java.util.List;

/**
 * A site's hardware, calendar and accounts.
 *
 * @param cores all that it ever has
 * @param groups empty for one pool of cores
 */
public record Machine(
    int cores,
    List<NodeGroup> groups,
    List<Partition> partitions,
    List<Closure> closures,
    NodeFailures failures,
    List<Association> associations,
    List<Qos> qos) {
  public static Machine pool(int cores) {
    return new Machine(
        cores, List.of(), List.of(), List.of(), NodeFailures.NONE, List.of(), List.of());
  }

  public int nodes() {
    return groups.stream().mapToInt(NodeGroup::nodes).sum();
  }
}
