package org.schedwright.traces.batch.internal;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.traces.Importer;
import org.schedwright.traces.JobRecord;
import org.schedwright.traces.JsonRecords;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.Values;

/** Reads Grid Engine's accounting, whether with colons or as JSON lines. */
public final class GridEngineImporter extends AbstractPlugin implements Importer {
  private static final ProblemKind PART =
      new ProblemKind(
          "parallel-task",
          "The record is of one task of a parallel job, which has its own. It was left out.");

  /** The names that the JSON form has for the fields of the older one, by their place from 1. */
  private static final Map<String, Integer> PLACES =
      Map.ofEntries(
          Map.entry("qname", 1),
          Map.entry("group", 3),
          Map.entry("owner", 4),
          Map.entry("job_name", 5),
          Map.entry("job_number", 6),
          Map.entry("submission_time", 9),
          Map.entry("start_time", 10),
          Map.entry("end_time", 11),
          Map.entry("failed", 12),
          Map.entry("exit_status", 13),
          Map.entry("usage/rusage/ru_wallclock", 14),
          Map.entry("project", 32),
          Map.entry("slots", 35),
          Map.entry("task_number", 36),
          Map.entry("usage/eusage/cpu", 37),
          Map.entry("category", 40),
          Map.entry("pe_taskid", 42),
          Map.entry("usage/eusage/maxvmem", 43));

  private static final int FIELDS = 43;
  private static final List<String> NUMBERS =
      List.of("job_number", "failed", "exit_status", "slots");
  private static final List<String> TIMES = List.of("submission_time", "start_time", "end_time");

  /** A limit written with colons would shift the fields after it. */
  private static final Pattern CLOCK_LIMIT =
      Pattern.compile("(?<=_(?:rt|cpu)=)\\d+:\\d\\d:\\d\\d(?=[,: ])");

  private static final long RESCHEDULED = 25;
  private static final long OVER_LIMIT = 37;

  public GridEngineImporter() {
    super(
        "sge",
        "Grid Engine",
        "The accounting file of Sun, Univa, Altair and Open Cluster Grid Engine, with colons or as"
            + " JSON lines.");
  }

  @Override
  public double confidence(List<String> lines) {
    return Importer.ifAnyLine(lines, line -> parse(line).isPresent());
  }

  private static Optional<Map<String, String>> parse(String line) {
    return (line.stripLeading().startsWith("{") ? JsonRecords.line(line) : withColons(line))
        .filter(GridEngineImporter::isInOrder);
  }

  private static Optional<Map<String, String>> withColons(String line) {
    String[] fields =
        CLOCK_LIMIT
            .matcher(line.strip())
            .replaceAll(limit -> Long.toString(Values.clock(limit.group()) / Durations.SECOND))
            .split(":", -1);
    if (fields.length < FIELDS) {
      return Optional.empty();
    }
    Map<String, String> values = new HashMap<>();
    PLACES.forEach((name, place) -> values.put(name, fields[place - 1]));
    return Optional.of(values);
  }

  /** False for a line whose fields are shifted. */
  private static boolean isInOrder(Map<String, String> values) {
    return values.containsKey("job_number")
        && NUMBERS.stream().allMatch(name -> values.getOrDefault(name, "0").matches("-?\\d+"))
        && TIMES.stream()
            .map(name -> values.getOrDefault(name, "0"))
            .allMatch(
                time -> StringUtils.isNumeric(time) && Values.epoch(time) != Values.UNREADABLE);
  }

  @Override
  public void read(LogImport log, Settings settings) throws IOException {
    for (LogFile file : log.files()) {
      file.forEachLine(
          (text, line) -> {
            if (text.length() > 1 && !text.startsWith("#")) {
              parse(text)
                  .ifPresentOrElse(
                      values -> {
                        if (Values.isNothing(values.getOrDefault("pe_taskid", ""))) {
                          log.add(
                              job(name -> values.getOrDefault(name, "").replaceFirst("^NONE$", "")),
                              file,
                              line);
                        } else {
                          file.report(PART, line);
                        }
                      },
                      () -> file.report(ProblemKind.DAMAGED, line));
            }
          });
    }
  }

  private static JobRecord job(UnaryOperator<String> value) {
    var job = new JobRecord();
    boolean task = Values.whole(value.apply("task_number")) > 0;
    job.id = value.apply("job_number") + (task ? "." + value.apply("task_number") : "");
    job.submit = Values.epoch(value.apply("submission_time"));
    job.start = Values.epoch(value.apply("start_time"));
    job.end = Values.epoch(value.apply("end_time"));
    job.run =
        job.start == Values.MISSING
            ? Values.MISSING
            : Values.unlessZero(Values.seconds(value.apply("usage/rusage/ru_wallclock")));
    job.cores = Values.whole(value.apply("slots"));
    String category = value.apply("category");
    job.limit =
        Values.first(
            Values.clock(request(category, "h_rt")), Values.clock(request(category, "s_rt")));
    job.memory =
        Values.times(Values.size(request(category, "m_mem_free|mem_free|h_vmem"), 1), job.cores);
    job.usedMemory = Values.whole(value.apply("usage/eusage/maxvmem"));
    job.cpuTime = Values.seconds(value.apply("usage/eusage/cpu"));
    long status = Values.whole(value.apply("exit_status"));
    job.state =
        state(Values.first(Values.whole(value.apply("failed")), 0), Values.first(status, 0));
    job.put(JobFields.NAME, value.apply("job_name"));
    job.put(JobFields.USER, value.apply("owner"));
    job.put(JobFields.GROUP, value.apply("group"));
    job.put(JobFields.ACCOUNT, value.apply("project"));
    job.put(JobFields.QUEUE, value.apply("qname"));
    job.put(JobFields.ARRAY, task ? value.apply("job_number") : "");
    job.put(JobFields.GPUS, Values.whole(request(category, "gpus?")));
    job.put(JobFields.EXIT_CODE, status);
    return job;
  }

  /** The amount in a list such as "-l h_rt=3600,h_vmem=2G". */
  private static String request(String category, String names) {
    return Arrays.stream(StringUtils.split(category, " ,"))
        .filter(item -> item.contains("=") && StringUtils.substringBefore(item, "=").matches(names))
        .map(item -> StringUtils.substringAfter(item, "=").replace("INFINITY", ""))
        .findFirst()
        .orElse("");
  }

  private static String state(long failed, long status) {
    if (failed == RESCHEDULED || failed == OVER_LIMIT) {
      return failed == RESCHEDULED ? JobFields.REQUEUED : JobFields.TIMED_OUT;
    }
    return failed == 0 && status == 0 ? JobFields.COMPLETED : JobFields.FAILED;
  }
}
