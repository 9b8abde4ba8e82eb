package org.schedwright.traces.slurm.internal.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.HostList;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.Setting;

/** Node groups, partitions and reservations in Slurm's words. Their names have been checked. */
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

  private static String or(PartConfig part, String key, String otherwise) {
    return StringUtils.defaultIfEmpty(part.get(key), otherwise);
  }

  /** Further nodes go on from the number of the last. */
  private static String hosts(PartConfig group) {
    int count = Integer.parseInt(or(group, "count", "16"));
    List<String> names = new ArrayList<>(HostList.expand(group.get("hosts")));
    String last = names.isEmpty() ? group.name() + "0" : names.get(names.size() - 1);
    String stem = last.replaceFirst("\\d{1,9}$", "");
    String digits = last.substring(stem.length());
    for (long number = NumberUtils.toLong(digits) + 1; names.size() < count; number++) {
      names.add(stem + StringUtils.leftPad(Long.toString(number), digits.length(), '0'));
    }
    return HostList.compress(names.subList(0, count));
  }

  private static String line(String... pairs) {
    return Stream.of(pairs)
        .filter(pair -> !pair.matches("\\w*=?0?"))
        .collect(Collectors.joining(" "));
  }

  static String nodes(PartConfig part) {
    int gpus = Integer.parseInt(or(part, "gpus", "0"));
    int shards = gpus * Integer.parseInt(or(part, "shards", "0"));
    String gres =
        "Gres=gpu:"
            + (part.get("gpuType").isEmpty() ? "" : part.get("gpuType") + ":")
            + gpus
            + (shards == 0 ? "" : ",shard:" + shards);
    return line(
        "NodeName=" + hosts(part),
        "CPUs=" + or(part, "cores", "8"),
        "RealMemory=" + part.get("memory"),
        gpus == 0 ? "" : gres,
        "Features=" + String.join(",", Setting.names(part.get("features"))));
  }

  static String partition(PartConfig part, List<PartConfig> all) {
    List<String> groups = Setting.names(part.get("groups"));
    String nodes =
        all.stream()
            .filter(group -> group.kind().equals("nodes") && groups.contains(group.name()))
            .map(ConfParts::hosts)
            .collect(Collectors.joining(","));
    String weights =
        "CPU="
            + or(part, "billCore", "1")
            + Stream.of("Mem=%sG billMemory", "GRES/gpu=%s billGpu", "Node=%s billNode")
                .map(form -> form.split(" "))
                .filter(form -> !part.get(form[1]).isEmpty())
                .map(form -> "," + form[0].formatted(part.get(form[1])))
                .collect(Collectors.joining());
    return line(
            "PartitionName=" + part.name(),
            "Nodes=" + (groups.isEmpty() ? "ALL" : nodes),
            part.get("default").equals("true") ? "Default=YES" : "",
            "MaxTime=" + minutes(part.get("maxTime")),
            "MaxNodes=" + part.get("maxNodes"),
            "PriorityJobFactor=" + part.get("priority"),
            "PriorityTier=" + part.get("tier"),
            "QOS=" + part.get("qos"),
            part.get("whole").equals("true") ? "OverSubscribe=EXCLUSIVE" : "",
            "PreemptMode=" + MODES.getOrDefault(part.get("victims"), ""),
            "GraceTime=" + Durations.parse(or(part, "notice", "0")) / Durations.SECOND,
            weights.equals("CPU=1") ? "" : "TRESBillingWeights=\"" + weights + "\"")
        + (or(part, "maxCores", "0").equals("0") ? "" : " # Its most cores per job need a QOS.");
  }

  /** A comment unless it has a date, and all nodes or named ones. */
  static String reservation(PartConfig part) {
    boolean stop = part.kind().equals("maintenance");
    String flags =
        Stream.of(stop ? "maint" : "", part.get("repeat").replace("never", ""))
            .filter(flag -> !flag.isEmpty())
            .collect(Collectors.joining(","));
    boolean dated = part.get("from").matches("\\d{4}-\\d\\d-\\d\\d([ T][\\d:]+)?");
    boolean plain =
        dated
            && (stop || !part.get("for").isEmpty())
            && part.get("group").isEmpty()
            && or(part, "count", "0").equals("0");
    return (plain ? "" : "# Give it its date, nodes and users: ")
        + "scontrol create reservation "
        + line(
            "ReservationName=" + part.name(),
            "StartTime=" + (dated ? part.get("from").replace(' ', 'T') : "DATE"),
            "Duration=" + minutes(or(part, "length", "1 d")),
            "Nodes='" + or(part, "hosts", "ALL") + "'",
            "Users=" + (stop ? "root" : String.join(",", Setting.names(part.get("for")))),
            "Flags=" + flags);
  }
}
