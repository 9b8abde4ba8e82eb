package org.schedwright.export.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.schedwright.model.AtomicFiles;
import org.schedwright.model.LogClock;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/**
 * Writes a log as CSV, under the column names that the table importer knows, so that it reads back
 * whole.
 */
public final class LogCsv {
  /** Written even if empty, so that no further column is taken for one of them. */
  private static final Map<Field, String> RENAMED = new LinkedHashMap<>();

  /** In the column "job", or derived when the log is read. */
  private static final Set<Field> IMPLIED =
      Set.of(JobFields.NUMBER, JobFields.ID, JobFields.HELD, JobFields.KEY, JobFields.LAG);

  static {
    RENAMED.put(JobFields.SUBMIT, "submit");
    RENAMED.put(JobFields.ELIGIBLE, "eligible");
    RENAMED.put(JobFields.START, "start");
    RENAMED.put(JobFields.END, "end");
    RENAMED.put(JobFields.RUN, "runTime");
    RENAMED.put(JobFields.LIMIT, "timeLimit");
    RENAMED.put(JobFields.CORES, "cores");
    RENAMED.put(JobFields.ALLOCATED, "allocatedCores");
    RENAMED.put(JobFields.MEMORY, "memoryPerCoreBytes");
    RENAMED.put(JobFields.USED_MEMORY, "usedMemoryPerCoreBytes");
    RENAMED.put(JobFields.CPU_TIME, "cpuTimePerCore");
    RENAMED.put(JobFields.STATE, "state");
  }

  private LogCsv() {}

  /** The machine's size goes in the first row, if the log states one. */
  public static void write(JobTable jobs, OptionalInt cores, Path file) {
    List<Cells.Cell> cells = new ArrayList<>(List.of(new Cells.Cell("job", true, jobs::id)));
    RENAMED.forEach((field, key) -> cells.add(cell(key, column(jobs, field), jobs.clock())));
    jobs.columns().stream()
        .filter(column -> !RENAMED.containsKey(column.field()) && !IMPLIED.contains(column.field()))
        .forEach(column -> cells.add(cell(column.field().id(), column, jobs.clock())));
    cores.ifPresent(
        size ->
            cells.add(
                new Cells.Cell(
                    "machineCores", false, row -> row == 0 ? Integer.toString(size) : "")));
    AtomicFiles.write(file, out -> Cells.csv(cells, jobs.size(), out));
  }

  private static Column column(JobTable jobs, Field field) {
    if (field == JobFields.END) {
      LongColumn end = jobs.longs(field);
      LongColumn start = jobs.longs(JobFields.START);
      LongColumn run = jobs.longs(JobFields.RUN);
      TextColumn state = jobs.texts(JobFields.STATE);
      return LongColumn.of(
          field,
          jobs.size(),
          row ->
              !end.isMissing(row)
                      || start.isMissing(row)
                      || run.isMissing(row)
                      || state.get(row).equals(JobFields.RUNNING)
                  ? end.get(row)
                  : start.get(row) + run.get(row));
    }
    return field.unit() == Unit.TEXT ? jobs.texts(field) : jobs.longs(field);
  }

  private static Cells.Cell cell(String key, Column column, LogClock clock) {
    boolean date = clock.dated() && column.field().unit() == Unit.INSTANT;
    return new Cells.Cell(
        key,
        column instanceof TextColumn,
        row -> date ? Cells.date(column, row, clock) : Cells.text(column, row, clock));
  }
}
