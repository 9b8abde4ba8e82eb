package org.schedwright.traces.batch.internal;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.Notation;
import org.schedwright.traces.Records;
import org.schedwright.traces.Values;

/** The output of qacct -j, under the names that Grid Engine's accounting has. */
final class Qacct {
  private static final Pattern RULE = Pattern.compile("={20,}\\s*");
  private static final Pattern FIELD = Pattern.compile("(?m)^(\\w+)[ \\t]+(.*)$");

  private static final Map<String, String> NAMES =
      Map.of(
          "jobname",
          "job_name",
          "jobnumber",
          "job_number",
          "taskid",
          "task_number",
          "qsub_time",
          "submission_time",
          "ru_wallclock",
          "usage/rusage/ru_wallclock",
          "cpu",
          "usage/eusage/cpu",
          "maxvmem",
          "usage/eusage/maxvmem");

  private Qacct() {}

  static boolean recognises(List<String> lines) {
    return Stream.of("jobnumber ", "qsub_time ")
        .allMatch(key -> lines.stream().anyMatch(line -> line.startsWith(key)));
  }

  /** A record that is cut off has no values. */
  static void read(LogFile file, Notation notation, ObjLongConsumer<Map<String, String>> action)
      throws IOException {
    Records.read(
        file,
        RULE.asMatchPredicate(),
        (text, line) -> {
          Map<String, String> values = new HashMap<>();
          FIELD
              .matcher(text)
              .results()
              .forEach(
                  field ->
                      values.putIfAbsent(
                          NAMES.getOrDefault(field.group(1), field.group(1)),
                          plain(field.group(1), field.group(2).strip(), notation)));
          action.accept(
              values.keySet().containsAll(List.of("job_number", "slots", "exit_status"))
                  ? values
                  : Map.of(),
              line);
        });
  }

  /**
   * Without the units and explanations that qacct adds. Where it prints a date in numbers, the
   * month comes first.
   */
  private static String plain(String key, String text, Notation notation) {
    if (key.endsWith("_time")) {
      long instant =
          text.equals("-/-")
              ? Values.MISSING
              : notation.instant(text.replaceFirst("^(\\d\\d)/(\\d\\d)/(\\d{4})", "$3-$1-$2"));
      return instant == Values.MISSING ? "" : Long.toString(instant);
    }
    return switch (key) {
      case "failed", "exit_status" -> StringUtils.substringBefore(text, " ");
      case "ru_wallclock", "cpu" -> Strings.CS.removeEnd(text, "s");
      case "maxvmem" -> Long.toString(Math.max(0, Values.size(text, 1)));
      default -> text;
    };
  }
}
