package org.schedwright.traces.batch.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.traces.Values;

/**
 * A line of PBS or Torque accounting.
 *
 * @param time when it was written, in the server's local time
 */
record PbsRecord(String time, char type, String id, Map<String, String> values) {
  private static final Pattern LINE =
      Pattern.compile(
          "\\s*(\\d\\d)/(\\d\\d)/(\\d{4})"
              + " (\\d\\d:\\d\\d:\\d\\d)(?:\\.\\d+)?;([A-Za-z]);([^;]+);(.*)",
          Pattern.DOTALL);
  private static final Pattern PAIR =
      Pattern.compile("(?<!\\S)([^\\s=]++)=(?:\"([^\"]*+)\"|'([^']*+)'|(\\S*+))");

  static Optional<PbsRecord> parse(String line) {
    Matcher parts = LINE.matcher(line);
    if (!parts.matches()) {
      return Optional.empty();
    }
    Map<String, String> values = new HashMap<>();
    PAIR.matcher(parts.group(7))
        .results()
        .forEach(
            pair ->
                values.put(
                    pair.group(1),
                    ObjectUtils.firstNonNull(pair.group(2), pair.group(3), pair.group(4))));
    return Optional.of(
        new PbsRecord(
            parts.group(3) + "-" + parts.group(1) + "-" + parts.group(2) + "T" + parts.group(4),
            parts.group(5).charAt(0),
            parts.group(6),
            values));
  }

  String text(String key) {
    return values.getOrDefault(key, "");
  }

  long instant(String key) {
    return Values.epoch(text(key));
  }

  long count(String key) {
    return Values.unlessZero(Values.whole(text(key)));
  }

  /** What the job held, or else what it asked for. */
  long cores() {
    return Values.first(
        count("total_execution_slots"),
        count("resources_used.ncpus"),
        count("resource_assigned.ncpus"),
        slots(text("exec_host")),
        count("Resource_List.ncpus"),
        chunks(text("Resource_List.select"), "ncpus", 1),
        chunks(text("Resource_List.nodes"), "ppn", 1),
        count("Resource_List.procs"));
  }

  long gpus() {
    return Values.first(
        count("Resource_List.ngpus"),
        slots(text("exec_gpus")),
        chunks(text("Resource_List.select"), "ngpus", 0),
        chunks(text("Resource_List.nodes"), "gpus", 0));
  }

  /** Counts "a/0+a/1", "a/0-1,5,11" and "a/0*4". */
  private static long slots(String hosts) {
    long total = 0;
    for (String host : StringUtils.split(hosts, '+')) {
      if (host.indexOf('/') < 0) {
        // A whole node, or a block of them, of unknown size.
        return Values.MISSING;
      }
      String slots = StringUtils.substringAfterLast(host, "/");
      if (slots.contains("*")) {
        total = Values.plus(total, Values.whole(StringUtils.substringAfter(slots, "*")));
        continue;
      }
      for (String range : slots.split(",")) {
        String[] ends = range.split("-", 2);
        total =
            Values.plus(
                total,
                ends.length < 2
                    ? 1
                    : Values.plus(Values.minus(Values.whole(ends[1]), Values.whole(ends[0])), 1));
      }
    }
    return Values.unlessZero(total);
  }

  /** Sums a resource over chunks such as "2:ppn=12+big:ppn=4". */
  private static long chunks(String request, String resource, long byDefault) {
    long total = 0;
    for (String chunk : StringUtils.split(request, '+')) {
      String first = StringUtils.substringBefore(chunk, ":");
      long each =
          Values.whole(
              StringUtils.substringBefore(
                  StringUtils.substringAfter(":" + chunk, ":" + resource + "="), ":"));
      total =
          Values.plus(
              total,
              Values.times(
                  StringUtils.isNumeric(first) ? Values.whole(first) : 1,
                  Values.first(each, byDefault)));
    }
    return Values.unlessZero(total);
  }
}
