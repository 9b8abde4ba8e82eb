package org.schedwright.traces.grid.internal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.Values;

/**
 * An event of Logging and Bookkeeping, with what a job's history needs of it.
 *
 * @param kind in lower case, such as "regjob"
 * @param details by their names as {@link TableLayout#key} gives them
 */
record LbEvent(String kind, long time, Map<String, String> details, LogFile file, long line) {
  private static final Set<String> KEPT =
      Set.of(
          "source",
          "seqcode",
          "user",
          "destid",
          "destination",
          "result",
          "statuscode",
          "exitcode",
          "jobtype",
          "parent");
  private static final Pattern CORES =
      Pattern.compile("(?i)\\b(?:CpuNumber|NodeNumber)\\s*=\\s*(\\d+)");

  /** Keeps only what is needed, since every event is held until the log ends. */
  static LbEvent of(String kind, long time, Map<String, String> all, LogFile file, long line) {
    Map<String, String> details = new HashMap<>();
    KEPT.stream()
        .filter(all::containsKey)
        .forEach(key -> details.put(key, all.getOrDefault(key, "")));
    CORES
        .matcher(all.getOrDefault("jdl", ""))
        .results()
        .findFirst()
        .ifPresent(cores -> details.put("cores", cores.group(1)));
    return new LbEvent(kind.toLowerCase(Locale.ROOT), time, Map.copyOf(details), file, line);
  }

  String detail(String key) {
    return details.getOrDefault(key, "").replace("(nil)", "");
  }

  boolean has(String key, String value) {
    return detail(key).equalsIgnoreCase(value);
  }

  /** The counters of the sequence code, which order events whatever the hosts' clocks say. */
  long[] sequence() {
    return Arrays.stream(StringUtils.split(detail("seqcode"), ':'))
        .mapToLong(part -> Values.whole(StringUtils.substringAfter(part, "=")))
        .toArray();
  }
}
