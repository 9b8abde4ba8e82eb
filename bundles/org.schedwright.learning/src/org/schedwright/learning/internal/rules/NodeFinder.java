package org.schedwright.learning.internal.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Hosts;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.model.platform.HostList;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.Unit;

/** Proposes the node groups and partitions that the jobs' lists of nodes show. */
public final class NodeFinder {
  private static final int MOST_KINDS = 200;

  private NodeFinder() {}

  /** Only for a pool of their size. */
  public static Optional<Rule> rule(History history, Machine machine) {
    Hosts hosts = history.hosts.get();
    if (!machine.groups().isEmpty()
        || hosts.cores() != machine.cores()
        || hosts.kinds.size() > MOST_KINDS) {
      return Optional.empty();
    }
    List<PluginConfig> parts = new ArrayList<>();
    Map<String, List<String>> partitions = new TreeMap<>();
    for (Hosts.Kind kind : hosts.kinds.stream().filter(kind -> kind.cores() > 0).toList()) {
      String name =
          (kind.stem() + " " + String.join("+", kind.partitions())).strip().replace(',', '+');
      parts.add(
          new PluginConfig(
              "nodes",
              Map.of(
                  Premises.NAME,
                  name,
                  "count",
                  Integer.toString(kind.names().size()),
                  "cores",
                  Integer.toString(kind.cores()),
                  "gpus",
                  Integer.toString(kind.gpus()),
                  "hosts",
                  HostList.compress(kind.names()))));
      kind.partitions()
          .forEach(
              partition ->
                  partitions.computeIfAbsent(partition, unseen -> new ArrayList<>()).add(name));
    }
    String statement =
        "The machine has "
            + Unit.count(hosts.kinds.stream().mapToInt(kind -> kind.names().size()).sum(), "node")
            + " in "
            + Unit.count(parts.size(), "group")
            + " and "
            + Unit.count(partitions.size(), "partition")
            + ".";
    partitions.forEach(
        (name, groups) ->
            parts.add(
                new PluginConfig(
                    "partition",
                    Map.of(Premises.NAME, name, "groups", String.join(", ", groups)))));
    return Optional.of(Rule.fact("nodes", "nodes", statement, parts, 1));
  }
}
