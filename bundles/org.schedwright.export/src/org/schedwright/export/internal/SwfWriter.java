package org.schedwright.export.internal;

import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.AtomicFiles;
import org.schedwright.model.Durations;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.TextColumn;

/** Writes the Standard Workload Format, version 2.2. */
public final class SwfWriter {
  private static final long UNKNOWN = -1;
  static final Map<String, Long> STATUS =
      Map.of(JobFields.FAILED, 0L, JobFields.COMPLETED, 1L, JobFields.CANCELLED, 5L);
  private static final int KIB = 1024;

  private final JobTable jobs;
  private final long origin;
  private final List<String> header = new ArrayList<>();

  /** The 18 fields, each as a function of the row. */
  private final IntToLongFunction[] fields;

  private SwfWriter(JobTable jobs, int cores, boolean guessed) {
    this.jobs = jobs;
    origin =
        Math.min(
                jobs.clock().origin() == 0 && jobs.clock().dated()
                    ? Long.MAX_VALUE
                    : jobs.clock().origin(),
                jobs.firstSubmit())
            / Durations.SECOND
            * Durations.SECOND;
    header.add("Version: 2.2");
    header.add("Conversion: Schedwright");
    if (jobs.clock().dated()) {
      header.add("UnixStartTime: " + origin / Durations.SECOND);
      header.add("TimeZoneString: " + jobs.clock().zone());
    }
    header.add(
        guessed
            ? "Note: the machine's size is unknown, and its peak use was " + cores
            : "MaxProcs: " + cores);
    fields = fields();
  }

  private IntToLongFunction[] fields() {
    LongColumn run = jobs.longs(JobFields.RUN);
    LongColumn held = jobs.recordedCores();
    IntToLongFunction allocated = scaled(JobFields.ALLOCATED, 1);
    LongColumn arrival = jobs.arrivals();
    LongColumn start = jobs.longs(JobFields.START);
    TextColumn states = jobs.texts(JobFields.STATE);
    return new IntToLongFunction[] {
      jobs.has(JobFields.ID) ? row -> row + 1 : scaled(JobFields.NUMBER, 1),
      row -> arrival.isMissing(row) ? UNKNOWN : (arrival.get(row) - origin) / Durations.SECOND,
      row ->
          arrival.isMissing(row) || start.isMissing(row)
              ? UNKNOWN
              : Math.max(0, start.get(row) - arrival.get(row)) / Durations.SECOND,
      scaled(JobFields.RUN, Durations.SECOND),
      row -> run.isMissing(row) || held.isMissing(row) ? allocated.applyAsLong(row) : held.get(row),
      scaled(JobFields.CPU_TIME, Durations.SECOND),
      scaled(JobFields.USED_MEMORY, KIB),
      scaled(JobFields.CORES, 1),
      scaled(JobFields.LIMIT, Durations.SECOND),
      scaled(JobFields.MEMORY, KIB),
      row -> status(states.get(row)),
      numbered(JobFields.USER, false),
      numbered(JobFields.GROUP, false),
      numbered(JobFields.EXECUTABLE, false),
      numbered(JobFields.QUEUE, true),
      numbered(JobFields.PARTITION, true),
      scaled(JobFields.PRECEDING, 1),
      scaled(JobFields.THINK_TIME, Durations.SECOND)
    };
  }

  /** The jobs as the log has them, after any transforms. */
  public static void writeWorkload(JobTable jobs, int cores, Path file) {
    writeLog(jobs, cores, false, file);
  }

  /** The header notes what SWF cannot carry, and does not state a size that is only a guess. */
  public static void writeLog(JobTable jobs, int cores, boolean guessed, Path file) {
    var writer = new SwfWriter(jobs, cores, guessed);
    SwfLosses.of(jobs).forEach(loss -> writer.header.add("Note: " + loss));
    writer.write(file);
  }

  private static long status(String state) {
    return List.of("", JobFields.RUNNING, JobFields.PENDING).contains(state)
        ? UNKNOWN
        : STATUS.getOrDefault(state, 0L);
  }

  static boolean areNumbers(List<String> names) {
    return names.stream().allMatch(name -> name.matches("0|[1-9]\\d{0,8}"));
  }

  /** The jobs with the waits, run times and states of a scenario. One that did not run has none. */
  public static void writeSchedule(ScenarioResult result, Path file) {
    Attempts attempts = result.attempts();
    var writer = new SwfWriter(result.jobs(), result.schedule().capacity(), false);
    writer.header.add(
        "Note: waits, run times and states are those of the scenario " + result.name());
    writer.fields[2] =
        row ->
            attempts.started(row)
                ? (attempts.start()[row] - attempts.arrival()[row]) / Durations.SECOND
                : UNKNOWN;
    writer.fields[3] =
        row -> attempts.started(row) ? attempts.ran(row) / Durations.SECOND : UNKNOWN;
    writer.fields[4] = row -> attempts.started(row) ? attempts.cores()[row] : UNKNOWN;
    writer.fields[10] =
        row ->
            switch (attempts.fate()[row].outcome()) {
              case COMPLETED -> 1;
              case RUNNING -> UNKNOWN;
              case KILLED, FAILED, SUSPENDED -> 0;
              case REJECTED, NOT_REPLAYED -> 5;
            };
    writer.write(file);
  }

  private IntToLongFunction scaled(Field field, long unit) {
    LongColumn column = jobs.longs(field);
    return row -> column.isMissing(row) ? UNKNOWN : column.get(row) / unit;
  }

  /**
   * Names that are all numbers stay; others are numbered from 1, and may be listed in the header.
   */
  private IntToLongFunction numbered(Field field, boolean listed) {
    TextColumn column = jobs.texts(field);
    List<String> names = column.names();
    boolean numeric = areNumbers(names);
    long[] numbers =
        IntStream.range(0, names.size())
            .mapToLong(code -> numeric ? Long.parseLong(names.get(code)) : code + 1)
            .toArray();
    IntStream.range(0, listed && !numeric ? names.size() : 0)
        .forEach(code -> header.add(field.label() + ": " + numbers[code] + " " + names.get(code)));
    return row -> column.isMissing(row) ? UNKNOWN : numbers[column.code(row)];
  }

  private void write(Path file) {
    AtomicFiles.write(
        file,
        out -> {
          Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
          for (String line : header) {
            text.write("; " + line.replaceAll("\\R", " ") + "\n");
          }
          for (int row : Sorting.sorted(Rows.all(jobs.size()), fields[1])) {
            for (int field = 0; field < fields.length; field++) {
              text.append(Long.toString(fields[field].applyAsLong(row)))
                  .append(field == fields.length - 1 ? '\n' : ' ');
            }
          }
          text.flush();
        });
  }
}
