package org.schedwright.traces.internal;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.Values;

/** The columns of a log that the product has no use of its own for. */
final class Attributes {
  /** The ids that the job table and the per-job results use. */
  private static final Set<String> TAKEN =
      Set.of(
          "number",
          "id",
          "name",
          "submit",
          "eligible",
          "recordedstart",
          "recordedend",
          "recordedrun",
          "limit",
          "cores",
          "allocatedcores",
          "cputime",
          "memory",
          "usedmemory",
          "recordedstate",
          "user",
          "group",
          "executable",
          "queue",
          "partition",
          "precedingjob",
          "thinktime",
          "held",
          "nodes",
          "gpus",
          "gputype",
          "features",
          "account",
          "qos",
          "cluster",
          "site",
          "array",
          "throttle",
          "exitcode",
          "scenario",
          "job",
          "start",
          "end",
          "wait",
          "state",
          "reason",
          "run",
          "slowdown",
          "backfilled",
          "predictedrun",
          "predictedlow",
          "predictedhigh",
          "deadline",
          "leastnodes",
          "dependencylag",
          "recordedenergy",
          "recordedbackfill");

  private static final Pattern NUMERIC =
      Pattern.compile("-?(0|[1-9][\\d ']*)?([.,][\\d.,]+)?([eE][-+]?\\d+)?");

  private final Map<String, Field> byLabel = new LinkedHashMap<>();
  private final Set<String> ids = new HashSet<>(TAKEN);

  Field field(String label) {
    return byLabel.computeIfAbsent(
        label,
        unseen -> new Field(freeId(label), label, Unit.TEXT, "A further column of the log."));
  }

  /** Such as "detectorModel" for "Detector model". */
  private String freeId(String label) {
    String words =
        Arrays.stream(label.split("[^\\p{L}\\p{N}]+"))
            .map(
                word ->
                    StringUtils.capitalize(
                        StringUtils.isAllUpperCase(word) ? word.toLowerCase(Locale.ROOT) : word))
            .collect(Collectors.joining());
    boolean usable =
        !words.isEmpty()
            && Character.isLetter(words.charAt(0))
            && !TAKEN.contains(words.toLowerCase(Locale.ROOT));
    String base = usable ? StringUtils.uncapitalize(words) : "log" + words;
    String id = base;
    for (int count = 2; !ids.add(id.toLowerCase(Locale.ROOT)); count++) {
      id = base + count;
    }
    return id;
  }

  /**
   * Makes numbers of the columns that hold nothing else. One named as an id stays text, so that it
   * can be disguised.
   */
  JobTable typed(JobTable jobs, LogNotation notation) {
    JobTable typed = jobs;
    for (Field field : byLabel.values()) {
      TextColumn column = jobs.texts(field);
      if (jobs.has(field)
          && !field.label().matches("(?is).*(id|user|owner)")
          && column.names().stream()
              .allMatch(name -> Values.isNothing(name) || NUMERIC.matcher(name).matches())) {
        double[] values =
            column.names().stream()
                .mapToDouble(name -> NumberUtils.toDouble(notation.plain(name), Double.NaN))
                .toArray();
        typed =
            typed.with(
                DoubleColumn.of(
                    new Field(field.id(), field.label(), Unit.NUMBER, field.help()),
                    jobs.size(),
                    row -> column.isMissing(row) ? Double.NaN : values[column.code(row)]));
      }
    }
    return typed;
  }
}
