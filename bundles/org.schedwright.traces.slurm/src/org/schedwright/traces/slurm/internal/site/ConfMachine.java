package org.schedwright.traces.slurm.internal.site;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.HostList;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.slurm.internal.Tres;

/**
 * Node groups and partitions from a slurm.conf. Nodes that are alike and in the same partitions
 * make a group.
 */
final class ConfMachine {
  private record Kind(Map<String, String> settings, long weight, Set<String> partitions) {}

  /** The most that OverTimeLimit takes as a number. */
  private static final long LONGEST_GRACE = 65_533 * Durations.MINUTE;

  private final SlurmConf conf;
  private final SiteParts parts;
  private final boolean whole;
  private final boolean countsMemory;
  private final Map<String, Kind> hosts = new LinkedHashMap<>();

  ConfMachine(SlurmConf conf, SiteParts parts) {
    this.conf = conf;
    this.parts = parts;
    whole = conf.global.contains("SelectType", "linear");
    Parameters selection = Parameters.ofList(conf.global.get("SelectTypeParameters"));
    // Unless whole nodes are handed out, the default is CR_Core_Memory.
    countsMemory =
        conf.global.contains("SelectTypeParameters", "memory")
            || !whole
                && !conf.global
                    .get("SelectTypeParameters")
                    .matches("(?i)(.*,)?CR_(CPU|Core|Socket)(,.*)?");
    selection
        .unused("SelectTypeParameters=")
        .filter(item -> !item.matches("(?i).*=CR_((CPU|Core)(_Memory)?|Memory)"))
        .forEach(parts::note);
  }

  void read() {
    readGrace();
    if (conf.nodes.isEmpty()) {
      parts.note("No NodeName line was found, so the platform keeps its nodes and partitions");
      return;
    }
    conf.nodes.forEach(this::readNodes);
    conf.partitions.forEach(this::assign);
    parts.removeAll("nodes");
    parts.removeAll("partition");
    Map<Kind, List<String>> groups = new LinkedHashMap<>();
    // First fit then prefers light nodes, as Slurm does.
    hosts.entrySet().stream()
        .sorted(Comparator.comparingLong(host -> host.getValue().weight))
        .forEach(
            host ->
                groups
                    .computeIfAbsent(host.getValue(), unseen -> new ArrayList<>())
                    .add(host.getKey()));
    Map<String, Integer> stems = new HashMap<>();
    Map<String, StringJoiner> members = new HashMap<>();
    groups.forEach(
        (kind, names) -> {
          String stem =
              StringUtils.defaultIfEmpty(names.get(0).replaceFirst("[-_\\d]+$", ""), "nodes");
          int use = stems.merge(stem, 1, Integer::sum);
          String name = use == 1 ? stem : stem + "-" + use;
          parts.update("nodes", name, kind.settings);
          parts.update(
              "nodes",
              name,
              Map.of("count", Integer.toString(names.size()), "hosts", HostList.compress(names)));
          kind.partitions.forEach(
              partition ->
                  members.computeIfAbsent(partition, unseen -> new StringJoiner(", ")).add(name));
        });
    conf.partitions.forEach(
        line -> readPartition(line, Objects.toString(members.get(line.get("PartitionName")), "")));
  }

  private void readGrace() {
    long over =
        conf.global.get("OverTimeLimit").matches("(?i)UNLIMITED|INFINITE|-1")
            ? Durations.MAX
            : conf.global.whole(0, "OverTimeLimit") * Durations.MINUTE;
    if (over > 0) {
      parts.removeAll("grace");
      parts.update(
          "grace",
          "OverTimeLimit",
          Map.of("grace", Durations.exact(Math.min(over, LONGEST_GRACE))));
    }
  }

  private void readNodes(Parameters line) {
    String names = line.get("NodeName");
    long threads =
        line.whole(1, "Boards")
            * line.whole(1, "Sockets", "SocketsPerBoard")
            * line.whole(1, "CoresPerSocket")
            * line.whole(1, "ThreadsPerCore");
    String gres = line.get("Gres");
    Tres gpus = Tres.generic(gres.replaceAll("\\([^)]*\\)", ""));
    long memory = line.whole(0, "RealMemory");
    Map<String, String> settings =
        Map.of(
            "cores",
            Long.toString(line.whole(threads, "CPUs", "Procs")),
            "memory",
            countsMemory ? Long.toString(memory) : "",
            "gpus",
            gpus.gpus() > 0 ? Long.toString(gpus.gpus()) : "",
            "gpuType",
            gpus.gpuType().contains("+") ? "" : gpus.gpuType(),
            "features",
            line.get("Features", "Feature").replace(",", ", "),
            "whole",
            whole ? "true" : "");
    noteRest(line, gpus.gpuType().contains("+"));
    for (String host : HostList.expand(names)) {
      if (hosts.put(host, new Kind(settings, line.whole(1, "Weight"), new TreeSet<>())) != null) {
        throw new InputException("The node " + host + " is defined twice.");
      }
    }
    if (hosts.size() > HostList.MAX_HOSTS) {
      throw new InputException(
          "A platform has at most " + Unit.count(HostList.MAX_HOSTS, "node") + ".");
    }
  }

  private void noteRest(Parameters line, boolean mixedGpus) {
    String names = line.get("NodeName");
    if (mixedGpus || !line.get("Gres").matches("(?i)(gpu[^,]*+,?)*+")) {
      parts.note("Gres besides GPUs of one type", names);
    }
    if (!line.get("State").matches("(?i)|UNKNOWN|IDLE|CLOUD")) {
      parts.note("The State of nodes, which count as in service", names);
    }
    line.unused().keySet().stream()
        .filter(key -> !key.matches("(?i)Weight|NodeAddr|NodeHostname|Port"))
        .forEach(key -> parts.note(key + " of nodes", names));
  }

  private Collection<String> expand(String list) {
    return list.equalsIgnoreCase("ALL") ? hosts.keySet() : HostList.expand(list);
  }

  /** The nodes of the NodeSet of this name, or else the node itself. */
  private Stream<String> members(String name) {
    return conf.nodeSets.stream()
        .filter(set -> set.get("NodeSet").equals(name))
        .findFirst()
        .map(
            set ->
                Stream.concat(
                    expand(set.get("Nodes")).stream(),
                    hosts.entrySet().stream()
                        .filter(
                            host ->
                                Setting.names(host.getValue().settings.getOrDefault("features", ""))
                                    .contains(set.get("Feature")))
                        .map(Map.Entry::getKey)))
        .orElse(Stream.of(name));
  }

  private void assign(Parameters line) {
    for (String host : expand(line.get("Nodes")).stream().flatMap(this::members).toList()) {
      Kind kind = hosts.get(host);
      if (kind == null) {
        parts.note("Nodes of a partition that no NodeName line defines", host);
      } else {
        kind.partitions.add(line.get("PartitionName"));
      }
    }
  }

  private void readPartition(Parameters line, String groups) {
    String name = line.get("PartitionName");
    if (groups.isEmpty()) {
      parts.note("Partitions with no nodes", name);
      return;
    }
    long both = line.whole(1, "Priority");
    String sharing = line.get("OverSubscribe", "Shared");
    parts.update(
        "partition",
        name,
        Map.of(
            "groups",
            groups,
            "maxTime",
            Durations.exact(line.time("MaxTime", 0)),
            "maxNodes",
            Long.toString(line.whole(0, "MaxNodes")),
            "priority",
            Long.toString(line.whole(both, "PriorityJobFactor")),
            "tier",
            Long.toString(line.whole(both, "PriorityTier")),
            "whole",
            sharing.equalsIgnoreCase("EXCLUSIVE") ? "true" : "",
            "victims",
            line.victims(),
            "default",
            line.isYes("Default") ? "true" : ""));
    if (!sharing.matches("(?i)|NO|EXCLUSIVE")) {
      parts.note("OverSubscribe of partitions", name);
    }
    if (!line.get("State").matches("(?i)|UP")) {
      parts.note("The State of partitions, which count as up", name);
    }
    line.unused().keySet().forEach(key -> parts.note(key + " of partitions", name));
  }
}
