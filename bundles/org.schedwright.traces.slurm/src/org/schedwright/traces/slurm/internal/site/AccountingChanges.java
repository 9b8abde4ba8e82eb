package org.schedwright.traces.slurm.internal.site;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.Setting;

/** The sacctmgr commands for a QOS, an account or a user. */
record AccountingChanges(String cluster, ChangeList changes) {
  private static final Map<String, List<LimitColumns.Limit>> LIMITS =
      Map.of(
          "qos",
          LimitColumns.OF_QOS,
          "account",
          LimitColumns.OF_ACCOUNT,
          "user",
          LimitColumns.OF_USER);

  private static final Map<String, String> FLAGS =
      Map.of(
          "anyTime",
          "PartitionTimeLimit",
          "anyNodes",
          "PartitionMaxNodes",
          "overPartition",
          "OverPartQOS");

  /** A part that has other entries for single partitions must say that it is for none. */
  void write(Optional<PartConfig> old, PartConfig part, Set<String> keys, boolean hasSiblings) {
    String where = "name=" + part.name() + scope(part, hasSiblings);
    if (old.isEmpty()) {
      changes.command(
          "sacctmgr -i add " + part.kind() + " " + where,
          "sacctmgr -i delete " + part.kind() + " where " + where);
    }
    String modify = "sacctmgr -i modify " + part.kind() + " where " + where + " set ";
    String pairs = pairs(part, keys);
    if (!pairs.isEmpty()) {
      changes.command(modify + pairs, old.map(was -> modify + pairs(was, keys)).orElse(""));
    }
  }

  /**
   * Without a cluster, slurmdbd changes the association in every cluster of its database. A QOS has
   * none.
   */
  private String scope(PartConfig part, boolean hasSiblings) {
    if (part.kind().equals("qos")) {
      changes.first(
          ChangeList.comment("A QOS is shared by all clusters of one accounting database."));
      return "";
    }
    String within =
        Stream.of("account", "partition")
            .filter(key -> part.kind().equals("user") && !part.get(key).isEmpty())
            .map(key -> " " + key + "=" + part.get(key))
            .collect(Collectors.joining());
    if (cluster.isEmpty()) {
      changes.first("cluster=$(scontrol show config | sed -n 's/^ClusterName *= *//p')");
    }
    return within
        + (hasSiblings && part.get("partition").isEmpty() ? " partition=\"\"" : "")
        + " cluster="
        + (cluster.isEmpty() ? "\"${cluster:?}\"" : cluster);
  }

  private static String pairs(PartConfig part, Set<String> keys) {
    // Several resources of one limit go in one list.
    Map<String, String> byName = new LinkedHashMap<>();
    keys.stream()
        .flatMap(key -> pair(part, key).stream())
        .distinct()
        .forEach(
            pair ->
                byName.merge(
                    StringUtils.substringBefore(pair, "="),
                    StringUtils.substringAfter(pair, "="),
                    (a, b) -> a + "," + b));
    return byName.entrySet().stream()
        .map(pair -> pair.getKey() + "=" + pair.getValue())
        .collect(Collectors.joining(" "));
  }

  private static Optional<String> pair(PartConfig part, String key) {
    UnaryOperator<String> or = otherwise -> StringUtils.defaultIfEmpty(part.get(key), otherwise);
    if (FLAGS.containsKey(key)) {
      return Optional.of("Flags" + (part.get(key).equals("true") ? "+=" : "-=") + FLAGS.get(key));
    }
    return switch (key) {
      case "priority" -> Optional.of("Priority=" + or.apply("0"));
      case "usageFactor" -> Optional.of("UsageFactor=" + or.apply("1"));
      case "preempts" ->
          Optional.of("Preempt='" + String.join(",", Setting.names(part.get(key))) + "'");
      case "victims" -> Optional.of("PreemptMode=" + ConfParts.mode(part));
      case "notice" ->
          Optional.of("GraceTime=" + Durations.parse(or.apply("0")) / Durations.SECOND);
      case "shares", "sharesParent" -> Optional.of(shares(part));
      case "account" ->
          Optional.of("Parent=" + or.apply("root")).filter(pair -> part.kind().equals("account"));
      default ->
          LIMITS.getOrDefault(part.kind(), List.of()).stream()
              .filter(limit -> limit.setting().equals(key))
              .findFirst()
              .map(limit -> limit.write(part.get(key)));
    };
  }

  private static String shares(PartConfig part) {
    return "Fairshare="
        + (part.get("sharesParent").equals("true")
            ? "parent"
            : Long.toString(Math.round(NumberUtils.toDouble(part.get("shares"), 1))));
  }
}
