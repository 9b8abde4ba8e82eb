package org.schedwright.model.platform;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A kind of limit: what is counted, and over whose jobs. */
public record Cap(Per per, Measure measure) {
  /** Whose jobs are counted together. */
  public enum Per {
    ALL,
    USER,
    ACCOUNT,
    JOB
  }

  /** What is counted. All but submitted jobs and time are of the running jobs. */
  public enum Measure {
    JOBS,
    CORES,
    GPUS,
    NODES,
    /** In MiB. */
    MEMORY,
    /** Waiting and running jobs. */
    SUBMITTED,
    /** Cores times what is left of the time limits. */
    CORE_MINUTES,
    GPU_MINUTES,
    /** A time limit, in minutes. */
    TIME
  }

  /** The key of its setting, such as "gpusPerUser". */
  public String key() {
    String[] words =
        (measure + (per == Per.ALL ? "" : "_per_" + per)).toLowerCase(Locale.ROOT).split("_");
    return Stream.of(words)
        .skip(1)
        .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
        .collect(Collectors.joining("", words[0], ""));
  }

  private static Stream<Cap> of(Per per, Measure... measures) {
    return Stream.of(measures).map(measure -> new Cap(per, measure));
  }

  private static Stream<Cap> held(Per per) {
    return of(
        per,
        Measure.JOBS,
        Measure.CORES,
        Measure.GPUS,
        Measure.NODES,
        Measure.MEMORY,
        Measure.SUBMITTED);
  }

  private static Stream<Cap> perJob() {
    return of(Per.JOB, Measure.CORES, Measure.GPUS, Measure.NODES, Measure.MEMORY, Measure.TIME);
  }

  /** Those that an account can have. */
  public static List<Cap> ofAccount() {
    return Stream.concat(held(Per.ALL), of(Per.ALL, Measure.CORE_MINUTES, Measure.GPU_MINUTES))
        .toList();
  }

  /** Those that a user can have, besides {@link Association#maxJobs}. */
  public static List<Cap> ofUser() {
    return Stream.of(ofAccount().stream(), of(Per.USER, Measure.SUBMITTED), perJob())
        .flatMap(caps -> caps)
        .toList();
  }

  public static List<Cap> ofQos() {
    return Stream.of(ofAccount().stream(), held(Per.USER), held(Per.ACCOUNT), perJob())
        .flatMap(caps -> caps)
        .toList();
  }

  /**
   * The limits that are set, with those of the three oldest kinds. A limit of {@link
   * Limits#NOTHING} allows nothing.
   */
  static Map<Cap, Integer> with(Map<Cap, Integer> others, Per per, Limits limits) {
    Map<Cap, Integer> all = new LinkedHashMap<>(others);
    all.put(new Cap(per, Measure.JOBS), limits.jobs());
    all.put(new Cap(per, Measure.CORES), limits.cores());
    all.put(new Cap(per, Measure.GPUS), limits.gpus());
    all.values().removeIf(most -> most == 0);
    return Collections.unmodifiableMap(all);
  }
}
