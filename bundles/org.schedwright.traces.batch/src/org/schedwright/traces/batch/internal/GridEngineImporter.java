package org.schedwright.traces.batch.internal;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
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

  private static final int CATEGORY = 39;

  /** Codes of "failed": migrating and rescheduling; a limit that the master enforced; a signal. */
  private static final Set<Long> AGAIN = Set.of(24L, 25L);

  private static final long OVER_LIMIT = 37;
  private static final long SIGNALLED = 100;
  private static final long BY_SIGNAL = 128;

  public GridEngineImporter() {
    super(
        "sge",
        "Grid Engine",
        "The accounting file of Sun, Univa, Altair and Open Cluster Grid Engine, with colons or as"
            + " JSON lines, and the output of qacct -j.");
  }

  @Override
  public double confidence(List<String> lines) {
    return Qacct.recognises(lines) ? 1 : Importer.ifAnyLine(lines, line -> parse(line).isPresent());
  }

  private static Optional<Map<String, String>> parse(String line) {
    return (line.stripLeading().startsWith("{") ? JsonRecords.line(line) : withColons(line))
        .filter(GridEngineImporter::isInOrder);
  }

  private static Optional<Map<String, String>> withColons(String line) {
    String[] fields = withWholeCategory(line.strip().split(":", -1));
    if (fields.length < FIELDS) {
      return Optional.empty();
    }
    Map<String, String> values = new HashMap<>();
    PLACES.forEach((name, place) -> values.put(name, fields[place - 1]));
    return Optional.of(values);
  }

  /**
   * The category may hold colons, as in "h_rt=1:0:0" or "-binding linear:1". After it come a number
   * and the name of a parallel task, which is no number.
   */
  private static String[] withWholeCategory(String[] fields) {
    int end =
        IntStream.range(CATEGORY + 1, fields.length - 2)
            .filter(
                at ->
                    NumberUtils.isParsable(fields[at])
                        && fields[at + 1].matches("NONE|\\d+\\.\\S*\\p{Alpha}\\S*"))
            .findFirst()
            .orElse(0);
    if (end <= CATEGORY + 1) {
      return fields;
    }
    List<String> all = Arrays.asList(fields);
    return Stream.of(
            all.subList(0, CATEGORY),
            List.of(String.join(":", all.subList(CATEGORY, end))),
            all.subList(end, all.size()))
        .flatMap(List::stream)
        .toArray(String[]::new);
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
      if (Qacct.recognises(file.head())) {
        Qacct.read(file, log.notation(), (values, line) -> add(values, log, file, line));
      } else {
        file.forEachLine(
            (text, line) -> {
              if (text.length() > 1 && !text.startsWith("#")) {
                add(parse(text).orElse(Map.of()), log, file, line);
              }
            });
      }
    }
  }

  /** A damaged record has no values. */
  private static void add(Map<String, String> values, LogImport log, LogFile file, long line) {
    if (values.isEmpty()) {
      file.report(ProblemKind.DAMAGED, line);
    } else if (Values.isNothing(values.getOrDefault("pe_taskid", ""))) {
      log.add(job(name -> values.getOrDefault(name, "").replaceFirst("^NONE$", "")), file, line);
    } else {
      file.report(PART, line);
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
    job.limit = Values.first(time(request(category, "h_rt")), time(request(category, "s_rt")));
    job.memory = Values.times(size(request(category, "m_mem_free|mem_free|h_vmem")), job.cores);
    job.usedMemory = Values.whole(value.apply("usage/eusage/maxvmem"));
    job.cpuTime = Values.seconds(value.apply("usage/eusage/cpu"));
    long status = Values.whole(value.apply("exit_status"));
    job.state =
        state(job, Values.first(Values.whole(value.apply("failed")), 0), Values.first(status, 0));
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

  /** A part that is left out, as in "1::", is 0. */
  private static long time(String text) {
    return Values.clock(text.replaceAll("(?<=^|:)(?=:)|(?<=:)$", "0"));
  }

  /** A small letter is a power of 1000, and a capital one of 1024. */
  private static long size(String text) {
    int power = text.isEmpty() ? 0 : "kmgt".indexOf(text.charAt(text.length() - 1)) + 1;
    return power == 0
        ? Values.size(text, 1)
        : Values.number(StringUtils.chop(text), (long) Math.pow(1000, power));
  }

  private static String state(JobRecord job, long failed, long status) {
    if (AGAIN.contains(failed)) {
      return JobFields.REQUEUED;
    }
    boolean atLimit =
        job.limit > 0 && Values.first(job.run, Values.minus(job.end, job.start)) >= job.limit;
    if (failed == OVER_LIMIT || atLimit && (failed == SIGNALLED || status > BY_SIGNAL)) {
      return JobFields.TIMED_OUT;
    }
    return failed == 0 && status == 0 ? JobFields.COMPLETED : JobFields.FAILED;
  }
}
