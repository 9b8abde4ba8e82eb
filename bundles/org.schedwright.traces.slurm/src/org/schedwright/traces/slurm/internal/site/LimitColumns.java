package org.schedwright.traces.slurm.internal.site;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.Cap;
import org.schedwright.traces.Values;

/** Slurm's names for the limits of a QOS and of an association, for reading and for writing. */
final class LimitColumns {
  /**
   * One limit.
   *
   * @param names as sacctmgr takes it, then as it heads a column
   * @param resource its key in a list such as cpu=8, if it is in one
   */
  record Limit(String setting, Cap.Measure measure, List<String> names, String resource) {
    /** Such as "MaxTRESPerUser=gres/gpu=8". Slurm lifts a limit with −1. */
    String write(String value) {
      long most =
          value.isEmpty()
              ? 0
              : measure == Cap.Measure.TIME
                  ? (Durations.parse(value) + Durations.MINUTE - 1) / Durations.MINUTE
                  : Long.parseLong(value);
      return names.get(0)
          + "="
          + (resource.isEmpty() ? "" : resource + "=")
          + (most == 0 ? -1 : Math.max(0, most));
    }
  }

  private static final Map<Cap.Measure, String> RESOURCES =
      Map.of(
          Cap.Measure.CORES,
          "cpu",
          Cap.Measure.GPUS,
          "gres/gpu",
          Cap.Measure.NODES,
          "node",
          Cap.Measure.MEMORY,
          "mem",
          Cap.Measure.CORE_MINUTES,
          "cpu",
          Cap.Measure.GPU_MINUTES,
          "gres/gpu");
  static final List<Limit> OF_QOS =
      Cap.ofQos().stream().map(cap -> limit(cap, cap.key(), true)).toList();
  static final List<Limit> OF_ACCOUNT =
      Cap.ofAccount().stream().map(cap -> limit(cap, cap.key(), false)).toList();
  static final List<Limit> OF_USER =
      Stream.concat(
              Cap.ofUser().stream().map(cap -> limit(cap, cap.key(), false)),
              Stream.of(limit(new Cap(Cap.Per.USER, Cap.Measure.JOBS), "maxJobs", false)))
          .toList();

  private LimitColumns() {}

  private static Limit limit(Cap cap, String setting, boolean ofQos) {
    List<String> stems =
        switch (cap.measure()) {
          case JOBS -> List.of("Jobs");
          case SUBMITTED -> List.of("SubmitJobs", "Submit");
          case CORE_MINUTES, GPU_MINUTES -> List.of("TRESRunMins");
          case TIME -> List.of("Wall", "WallDuration");
          default -> List.of("TRES");
        };
    List<String> endings =
        switch (cap.per()) {
          case ALL -> List.of("");
          case USER -> ofQos ? List.of("PerUser", "PU") : List.of("");
          case ACCOUNT -> List.of("PerAccount", "PA");
          case JOB -> List.of("", "PerJob");
        };
    return new Limit(
        setting,
        cap.measure(),
        stems.stream()
            .flatMap(
                stem ->
                    endings.stream()
                        .map(ending -> (cap.per() == Cap.Per.ALL ? "Grp" : "Max") + stem + ending))
            .toList(),
        RESOURCES.getOrDefault(cap.measure(), ""));
  }

  /** The settings of a row's limits. One that it lacks is empty. */
  static Map<String, String> read(
      List<Limit> limits, Parameters row, String name, SiteParts parts) {
    Map<String, String> settings = new HashMap<>();
    Map<List<String>, Parameters> lists = new HashMap<>();
    for (Limit limit : limits) {
      String[] keys = limit.names.toArray(String[]::new);
      if (limit.measure == Cap.Measure.TIME) {
        settings.put(
            limit.setting,
            Stream.of(keys)
                .mapToLong(key -> row.time(key, 0))
                .filter(time -> time > 0)
                .mapToObj(Durations::exact)
                .findFirst()
                .orElse(""));
      } else {
        settings.put(
            limit.setting,
            limit.resource.isEmpty()
                ? row.limit(keys)
                : lists
                    .computeIfAbsent(
                        limit.names, unseen -> inMebibytes(Parameters.ofList(row.get(keys))))
                    .limit(limit.resource));
      }
    }
    lists.values().stream()
        .flatMap(list -> list.unused().keySet().stream())
        .sorted()
        .forEach(resource -> parts.note("Limits on " + resource, name));
    return settings;
  }

  private static Parameters inMebibytes(Parameters list) {
    long bytes = Values.size(list.unused().getOrDefault("mem", ""), Values.MIB);
    if (bytes >= 0) {
      list.put("mem", Long.toString(bytes / Values.MIB));
    }
    return list;
  }
}
