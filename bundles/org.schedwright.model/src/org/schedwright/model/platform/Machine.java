package org.schedwright.model.platform;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * A site's hardware, calendar and accounts.
 *
 * @param cores all that it ever has
 * @param groups empty for one pool of cores
 * @param grace how long a job may run past its time limit, in milliseconds
 * @param parts those that plug-ins have declared, for their steps and analyses to read
 */
public record Machine(
    int cores,
    List<NodeGroup> groups,
    List<Partition> partitions,
    List<Closure> closures,
    NodeFailures failures,
    List<Association> associations,
    List<Qos> qos,
    long grace,
    List<PartConfig> parts) {
  public Machine(
      int cores,
      List<NodeGroup> groups,
      List<Partition> partitions,
      List<Closure> closures,
      NodeFailures failures,
      List<Association> associations,
      List<Qos> qos) {
    this(cores, groups, partitions, closures, failures, associations, qos, 0, List.of());
  }

  public static Machine pool(int cores) {
    return new Machine(
        cores, List.of(), List.of(), List.of(), NodeFailures.NONE, List.of(), List.of());
  }

  public Machine withCores(int count) {
    return new Machine(
        count, groups, partitions, closures, failures, associations, qos, grace, parts);
  }

  /** With these besides its own. */
  public Machine withClosures(List<Closure> more) {
    return new Machine(
        cores,
        groups,
        partitions,
        Stream.concat(closures.stream(), more.stream()).toList(),
        failures,
        associations,
        qos,
        grace,
        parts);
  }

  public Machine withAssociations(List<Association> others) {
    return new Machine(cores, groups, partitions, closures, failures, others, qos, grace, parts);
  }

  public Machine withPart(PartConfig part) {
    return new Machine(
        cores,
        groups,
        partitions,
        closures,
        failures,
        associations,
        qos,
        grace,
        Stream.concat(parts.stream(), Stream.of(part)).toList());
  }

  /** Those of one kind. */
  public List<PartConfig> parts(String kind) {
    return parts.stream().filter(part -> part.kind().equals(kind)).toList();
  }

  /** Of all nodes together. */
  public long total(ToIntFunction<NodeGroup> perNode) {
    return groups.stream()
        .mapToLong(group -> (long) group.nodes() * perNode.applyAsInt(group))
        .sum();
  }

  /** Into how many shards a GPU is divided, in the first group that has any, or else 1. */
  public int shards() {
    return groups.stream()
        .mapToInt(NodeGroup::shards)
        .filter(count -> count > 0)
        .findFirst()
        .orElse(1);
  }

  /** The number of each node that has a name. Nodes count from 0, group by group. */
  public Map<String, Integer> hosts() {
    Map<String, Integer> numbers = new LinkedHashMap<>();
    int first = 0;
    for (NodeGroup group : groups) {
      List<String> names = group.hostNames();
      for (int i = 0; i < names.size(); i++) {
        numbers.put(names.get(i), first + i);
      }
      first += group.nodes();
    }
    return numbers;
  }

  public int nodes() {
    return groups.stream().mapToInt(NodeGroup::nodes).sum();
  }

  /** The QOS that a job names. One that names none has "normal". */
  public Qos qos(String name) {
    String wanted = name.isEmpty() ? "normal" : name;
    return qos.stream()
        .filter(one -> one.name().equalsIgnoreCase(wanted))
        .findFirst()
        .orElse(Qos.PLAIN);
  }
}
