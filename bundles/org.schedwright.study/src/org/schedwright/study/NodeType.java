package org.schedwright.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.Partition;

/**
 * Hardware that is all alike. A platform has a group of it for each set of partitions that it lies
 * in.
 *
 * @param groups from the one in most partitions to the one in fewest
 */
public record NodeType(String name, List<NodeGroup> groups) {
  public static List<NodeType> of(Machine machine) {
    Map<Object, List<NodeGroup>> alike =
        machine.groups().stream()
            .collect(
                Collectors.groupingBy(NodeType::hardware, LinkedHashMap::new, Collectors.toList()));
    List<NodeType> types = new ArrayList<>();
    for (List<NodeGroup> groups : alike.values()) {
      String shared =
          StringUtils.stripEnd(
              StringUtils.getCommonPrefix(
                  groups.stream().map(NodeGroup::name).toArray(String[]::new)),
              "-_ ");
      boolean taken =
          Stream.concat(
                  types.stream().map(NodeType::name),
                  machine.groups().stream()
                      .filter(group -> !groups.contains(group))
                      .map(NodeGroup::name))
              .anyMatch(shared::equals);
      List<NodeGroup> widestFirst =
          groups.stream()
              .sorted(Comparator.comparingInt(group -> -partitions(group, machine).size()))
              .toList();
      types.add(
          new NodeType(shared.isEmpty() || taken ? groups.get(0).name() : shared, widestFirst));
    }
    return types;
  }

  private static Object hardware(NodeGroup group) {
    return List.of(
        group.cores(),
        group.memory(),
        group.gpus(),
        group.gpuType(),
        group.features(),
        group.speed(),
        group.whole(),
        group.shards());
  }

  public static List<String> partitions(NodeGroup group, Machine machine) {
    return machine.partitions().stream()
        .filter(partition -> partition.includes(group))
        .map(Partition::name)
        .toList();
  }

  /** A type by its name, or else one group by its own. */
  public static Optional<NodeType> find(String name, Machine machine) {
    return of(machine).stream()
        .filter(type -> type.name.equals(name))
        .findFirst()
        .or(
            () ->
                machine.groups().stream()
                    .filter(group -> group.name().equals(name))
                    .findFirst()
                    .map(group -> new NodeType(name, List.of(group))));
  }

  public int nodes() {
    return groups.stream().mapToInt(NodeGroup::nodes).sum();
  }
}
