package org.schedwright.traces.slurm.internal.site;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.HostList;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.Setting;

/** Node groups and partitions in Slurm's words. Their names have been checked. */
final class ConfParts {
  private static final Map<String, String> MODES =
      Map.of("safe", "OFF", "cancelled", "CANCEL", "requeued", "REQUEUE", "suspended", "SUSPEND");

  private ConfParts() {}

  static long minutes(String duration) {
    return duration.isEmpty()
        ? 0
        : (Durations.parse(duration) + Durations.MINUTE - 1) / Durations.MINUTE;
  }

  static String mode(PartConfig part) {
    return MODES.getOrDefault(part.get("victims"), "cluster");
  }

  static String or(PartConfig part, String key, String otherwise) {
    return StringUtils.defaultIfEmpty(part.get(key), otherwise);
  }

  static List<String> hosts(PartConfig group) {
    return hosts(group, new HashSet<>());
  }

  /** Further nodes go on from the number of the last, and pass over the names that are taken. */
  private static List<String> hosts(PartConfig group, Set<String> taken) {
    int count = Integer.parseInt(or(group, "count", "16"));
    List<String> names = new ArrayList<>(HostList.expand(group.get("hosts")));
    String last = names.isEmpty() ? group.name() + "0" : names.get(names.size() - 1);
    String stem = last.replaceFirst("\\d{1,9}$", "");
    String digits = last.substring(stem.length());
    for (long number = NumberUtils.toLong(digits) + 1; names.size() < count; number++) {
      String name = stem + StringUtils.leftPad(Long.toString(number), digits.length(), '0');
      if (taken.add(name)) {
        names.add(name);
      }
    }
    return names.subList(0, count);
  }

  /** Each node that has been added gets a name that no other has. */
  static List<PartConfig> withHosts(List<PartConfig> parts) {
    Set<String> taken =
        parts.stream()
            .filter(part -> part.kind().equals("nodes"))
            .flatMap(group -> HostList.expand(group.get("hosts")).stream())
            .collect(Collectors.toCollection(HashSet::new));
    List<PartConfig> named = new ArrayList<>();
    for (PartConfig part : parts) {
      boolean grown =
          part.kind().equals("nodes")
              && !part.get("hosts").isEmpty()
              && hosts(part).size() > HostList.expand(part.get("hosts")).size();
      named.add(
          grown
              ? new PartConfig(
                  part.name(), part.config().with("hosts", HostList.compress(hosts(part, taken))))
              : part);
    }
    return named;
  }

  /** Each key that we model, with nothing for one that is not set. */
  static Map<String, String> nodes(PartConfig part) {
    int gpus = Integer.parseInt(or(part, "gpus", "0"));
    int shards = gpus * Integer.parseInt(or(part, "shards", "0"));
    String gres =
        "gpu:"
            + (part.get("gpuType").isEmpty() ? "" : part.get("gpuType") + ":")
            + gpus
            + (shards == 0 ? "" : ",shard:" + shards);
    Map<String, String> pairs = new LinkedHashMap<>();
    pairs.put("NodeName", HostList.compress(hosts(part)));
    pairs.put("CPUs", or(part, "cores", "8"));
    pairs.put("RealMemory", part.get("memory"));
    pairs.put("Gres", gpus == 0 ? "" : gres);
    pairs.put("Features", String.join(",", Setting.names(part.get("features"))));
    return pairs;
  }

  /** Each key that we model, with Slurm's default for one that is not set. */
  static Map<String, String> partition(PartConfig part, List<PartConfig> all) {
    List<String> groups = Setting.names(part.get("groups"));
    List<String> hosts =
        all.stream()
            .filter(group -> group.kind().equals("nodes") && groups.contains(group.name()))
            .flatMap(group -> hosts(group).stream())
            .toList();
    Map<String, String> pairs = new LinkedHashMap<>();
    pairs.put("PartitionName", part.name());
    pairs.put("Nodes", groups.isEmpty() ? "ALL" : HostList.compress(hosts));
    pairs.put("Default", part.get("default").equals("true") ? "YES" : "NO");
    pairs.put(
        "MaxTime",
        minutes(part.get("maxTime")) == 0
            ? "UNLIMITED"
            : Long.toString(minutes(part.get("maxTime"))));
    pairs.put("MaxNodes", or(part, "maxNodes", "UNLIMITED"));
    pairs.put("PriorityJobFactor", or(part, "priority", "0"));
    pairs.put("PriorityTier", or(part, "tier", "1"));
    pairs.put("QOS", part.get("qos"));
    pairs.put("OverSubscribe", part.get("whole").equals("true") ? "EXCLUSIVE" : "NO");
    pairs.put("PreemptMode", MODES.getOrDefault(part.get("victims"), ""));
    pairs.put(
        "GraceTime", Long.toString(Durations.parse(or(part, "notice", "0")) / Durations.SECOND));
    pairs.put("TRESBillingWeights", weights(part));
    return pairs;
  }

  private static String weights(PartConfig part) {
    String others =
        Stream.of("Mem=%sG billMemory", "GRES/gpu=%s billGpu", "Node=%s billNode")
            .map(form -> form.split(" "))
            .filter(form -> !part.get(form[1]).isEmpty())
            .map(form -> "," + form[0].formatted(part.get(form[1])))
            .collect(Collectors.joining());
    return others.isEmpty() && part.get("billCore").isEmpty()
        ? ""
        : "CPU=" + or(part, "billCore", "1") + others;
  }

  /** The line for a part that is new, without what is at Slurm's default. */
  static String line(Map<String, String> pairs) {
    var line = new Parameters();
    pairs.forEach(
        (key, value) ->
            line.put(
                key,
                value.matches("NO|UNLIMITED|0") || key.equals("PriorityTier") && value.equals("1")
                    ? ""
                    : value));
    return line.line();
  }
}
