package org.schedwright.traces.slurm.internal.site;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.Gpus;
import org.schedwright.model.platform.HostList;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.slurm.internal.Tres;

/**
 * Node groups and partitions from a slurm.conf. Nodes that are alike and in the same partitions
 * make a group.
 */
final class ConfMachine {
  private record Kind(Map<String, String> settings, long weight, Set<String> partitions) {
    String get(String key) {
      return settings.getOrDefault(key, "");
    }
  }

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
    Set<String> taken = new HashSet<>();
    Map<String, StringJoiner> members = new HashMap<>();
    groups.forEach(
        (kind, names) -> {
          String wanted = name(kind, groups);
          String name =
              IntStream.iterate(1, use -> use + 1)
                  .mapToObj(use -> use == 1 ? wanted : wanted + "-" + use)
                  .filter(taken::add)
                  .findFirst()
                  .orElseThrow();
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

  private static String stem(List<String> hosts) {
    return StringUtils.defaultIfEmpty(hosts.get(0).replaceFirst("[-_\\d]+$", ""), "nodes");
  }

  /**
   * The stem of its hosts' names and, where others share that, the first thing that sets it apart.
   */
  private static String name(Kind kind, Map<Kind, List<String>> groups) {
    String stem = stem(groups.getOrDefault(kind, List.of()));
    List<Kind> alike =
        groups.entrySet().stream()
            .filter(group -> stem(group.getValue()).equals(stem))
            .map(Map.Entry::getKey)
            .toList();
    Stream<Function<Kind, String>> traits =
        Stream.of(
            one -> one.get("gpuType"),
            one -> one.get("gpus").isEmpty() ? "" : one.get("gpus") + "gpu",
            one -> one.get("cores") + "c",
            one -> Math.round(NumberUtils.toDouble(one.get("memory")) / 1024) + "g",
            one -> one.get("features"),
            one -> String.join("-", one.partitions));
    return traits
        .filter(trait -> alike.stream().map(trait).distinct().count() > 1)
        .map(trait -> trait.apply(kind))
        .filter(trait -> !trait.isEmpty())
        .findFirst()
        .map(trait -> stem + "-" + trait.replaceAll("\\W+", "-"))
        .orElse(stem);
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
    long memory = Math.max(0, line.whole(0, "RealMemory") - line.whole(0, "MemSpecLimit"));

    long cards = gpus.slices() > 0 ? (gpus.slices() + Gpus.SLICES - 1) / Gpus.SLICES : gpus.gpus();
    Map<String, String> settings =
        Map.of(
            "shards",
            shards(gpus, cards),
            "cores",
            Long.toString(Math.max(1, line.whole(threads, "CPUs", "Procs") - keptCores(line))),
            "memory",
            countsMemory ? Long.toString(memory) : "",
            "gpus",
            cards > 0 ? Long.toString(cards) : "",
            "gpuType",
            gpus.gpuType().contains("+") ? "" : gpus.gpuType(),
            "features",
            line.get("Features", "Feature").replace(",", ", "),
            "whole",
            whole ? "true" : "");
    noteRest(line, gpus.gpuType().contains("+") && gpus.slices() <= 0);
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

  private static long keptCores(Parameters line) {
    return line.has("CpuSpecList")
        ? HostList.expand("c[" + line.get("CpuSpecList") + "]").size()
        : line.whole(0, "CoreSpecCount") * line.whole(1, "ThreadsPerCore");
  }

  private static String shards(Tres gpus, long cards) {
    return cards > 0 && gpus.shards() > 0 ? Long.toString(gpus.shards() / cards) : "";
  }

  private void noteRest(Parameters line, boolean mixedGpus) {
    String names = line.get("NodeName");
    if (mixedGpus || !line.get("Gres").matches("(?i)((gpu|shard)[^,]*+,?)*+")) {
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

  /**
   * The nodes that are never powered down. A term may name a NodeSet, and end in how many of its
   * nodes are meant.
   */
  String awake() {
    Stream<String> ofPartitions =
        conf.partitions.stream()
            .filter(
                line ->
                    Setting.names(conf.global.get("SuspendExcParts"))
                        .contains(line.get("PartitionName")))
            .map(
                line ->
                    HostList.compress(
                        expand(line.get("Nodes")).stream().flatMap(this::members).toList()));
    Stream<String> named =
        Stream.of(conf.global.get("SuspendExcNodes").split(",(?![^\\[]*])"))
            .map(
                term -> {
                  String name = term.replaceFirst(":\\d{1,9}$", "");
                  List<String> nodes = members(name).toList();
                  long count =
                      name.equals(term)
                          ? nodes.size()
                          : Long.parseLong(term.substring(name.length() + 1));
                  return nodes.equals(List.of(name))
                      ? term
                      : HostList.compress(nodes.stream().limit(count).toList());
                });
    return Stream.concat(named, ofPartitions)
        .filter(term -> !term.isEmpty())
        .collect(Collectors.joining(","));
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
    long notice = line.whole(0, "GraceTime") * Durations.SECOND;
    parts.update(
        "partition",
        name,
        Map.of(
            "qos",
            line.get("QOS").replace("N/A", ""),
            "notice",
            notice == 0 ? "" : Durations.exact(notice)));
    if (!line.get("TRESBillingWeights").isEmpty()) {
      parts.update(
          "partition", name, billing(Parameters.ofList(line.get("TRESBillingWeights")), name));
    }
    if (!sharing.matches("(?i)|NO|EXCLUSIVE")) {
      parts.note("OverSubscribe of partitions", name);
    }
    if (!line.get("State").matches("(?i)|UP")) {
      parts.note("The State of partitions, which count as up", name);
    }
    line.unused().keySet().forEach(key -> parts.note(key + " of partitions", name));
  }

  /**
   * A weight for memory is for a MiB unless it names another unit. One for a type of GPU stands for
   * all.
   */
  private Map<String, String> billing(Parameters weights, String partition) {
    String[] gpus =
        Stream.concat(
                Stream.of("GRES/gpu"),
                weights.unused().keySet().stream()
                    .filter(key -> key.matches("(?i)gres/gpu:.*"))
                    .limit(1))
            .toArray(String[]::new);
    Map<String, String> settings =
        Map.of(
            "billCore",
            weight(weights.get("CPU"), false),
            "billMemory",
            weight(weights.get("Mem"), true),
            "billGpu",
            weight(weights.get(gpus), false),
            "billNode",
            weight(weights.get("Node"), false),
            "billLargest",
            conf.global.contains("PriorityFlags", "max_tres") ? "true" : "",
            "billGpusBesides",
            conf.global.contains("PriorityFlags", "max_tres_gres") ? "true" : "");
    weights
        .unused()
        .keySet()
        .forEach(resource -> parts.note("The billing weight of " + resource, partition));
    return settings;
  }

  private static String weight(String text, boolean ofMemory) {
    if (!text.matches("(?i)(\\d{1,9}\\.?\\d*|\\.\\d+)[KMGTP]?|")) {
      throw new InputException("\"" + text + "\" is not a billing weight, such as 2 or 0.25G.");
    }
    int power =
        text.isEmpty()
            ? 0
            : "KMGTP".indexOf(Character.toUpperCase(text.charAt(text.length() - 1))) + 1;
    double scale = Math.pow(1024, ofMemory ? 3 - (power == 0 ? 2 : power) : -power);
    return BigDecimal.valueOf(
            NumberUtils.toDouble(power == 0 ? text : StringUtils.chop(text)) * scale)
        .stripTrailingZeros()
        .toPlainString();
  }
}
