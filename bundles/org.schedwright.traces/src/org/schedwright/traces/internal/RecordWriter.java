package org.schedwright.traces.internal;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTableBuilder;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.JobRecord;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.Values;

/** Holds every importer's records to the same rules, and puts them in the job table. */
final class RecordWriter {
  private static final ProblemKind UNREADABLE =
      new ProblemKind(
          "unreadable-job",
          "A time or the core count cannot be read, or is out of range. The line was skipped.");
  private static final ProblemKind BACKWARDS =
      new ProblemKind(
          "end-before-start", "The job ends before it starts. It is kept, with its end unknown.");
  private static final ProblemKind EARLY =
      new ProblemKind(
          "start-before-submit",
          "The job starts before it is submitted. It is kept, and its wait counts as 0.");
  private static final ProblemKind RUNNING =
      new ProblemKind(
          "still-running",
          "The job had not ended when the log was written. It counts for as long as it had run.");
  private static final ProblemKind PENDING =
      new ProblemKind(
          "still-pending",
          "The job had not started when the log was written. It is kept, but not replayed.");

  /** The year 2200. */
  private static final long LAST_INSTANT = 7_258_118_400_000L;

  private static final long MAX_CORES = 1_000_000_000;

  private final JobTableBuilder columns;
  private final DateReader dates;
  private final Optional<Field> countedIn;
  private final Map<Field, LongColumn.Builder> numbers = new IdentityHashMap<>();
  private final Map<Field, TextColumn.Builder> texts = new IdentityHashMap<>();

  /** With {@code countedIn}, that column stands in for the cores. */
  RecordWriter(JobTableBuilder columns, DateReader dates, Optional<Field> countedIn) {
    this.countedIn = countedIn;
    this.columns = columns;
    this.dates = dates;
  }

  /** Completes the job's times. False if it is beyond use. */
  boolean accept(JobRecord job, Consumer<ProblemKind> report) {
    if (countedIn.isPresent()) {
      job.forEachDetail(
          (field, text) -> {},
          (field, value) -> job.cores = field.equals(countedIn.get()) ? value : job.cores);
    }
    if (!(fits(job.submit, LAST_INSTANT)
        && fits(job.start, LAST_INSTANT)
        && fits(job.end, LAST_INSTANT)
        && fits(job.run, Durations.MAX)
        && fits(job.cores, MAX_CORES))) {
      report.accept(UNREADABLE);
      return false;
    }
    job.eligible = detail(job.eligible, LAST_INSTANT, report);
    job.limit = Values.unlessZero(detail(job.limit, Durations.MAX, report));
    if (dates.sawRepeatedHour()) {
      RepeatedHour.settle(job, dates, report);
    }
    reconcile(job, report);
    checkReplay(job, report);
    return true;
  }

  private static boolean fits(long value, long most) {
    return value == Values.MISSING || value >= 0 && value <= most;
  }

  private static long detail(long value, long most, Consumer<ProblemKind> report) {
    if (fits(value, most)) {
      return value;
    }
    report.accept(ProblemKind.UNREADABLE_VALUE);
    return Values.MISSING;
  }

  private static void reconcile(JobRecord job, Consumer<ProblemKind> report) {
    if (isBefore(job.end, job.start)) {
      report.accept(BACKWARDS);
      job.end = Values.MISSING;
    }
    if (isBefore(job.start, job.submit)) {
      report.accept(EARLY);
    }
    job.run = Values.first(job.run, Values.minus(job.end, job.start));
    if (isBefore(job.start, job.eligible)) {
      job.eligible = job.start;
    }
    if (!isBefore(job.submit, job.eligible)) {
      job.eligible = Values.MISSING;
    }
    job.cores = Values.unlessZero(job.cores);
  }

  private static boolean isBefore(long a, long b) {
    return Values.isKnown(a) && a < b;
  }

  private static void checkReplay(JobRecord job, Consumer<ProblemKind> report) {
    if (job.submit == Values.MISSING) {
      report.accept(ProblemKind.NO_SUBMIT);
    } else if (job.run < Durations.SECOND) {
      report.accept(job.state.equals(JobFields.PENDING) ? PENDING : ProblemKind.NO_RUN);
    } else if (job.cores == Values.MISSING) {
      report.accept(ProblemKind.NO_CORES);
    } else if (job.limit == Values.MISSING) {
      report.accept(ProblemKind.NO_LIMIT);
    } else if (job.run > job.limit) {
      report.accept(ProblemKind.OVERRAN);
    }
    if (job.state.equals(JobFields.RUNNING)) {
      report.accept(RUNNING);
    }
  }

  void write(JobRecord job, int row, Consumer<ProblemKind> report) {
    if (isPlainNumber(job.id)) {
      set(JobFields.NUMBER, row, Long.parseLong(job.id));
    } else {
      set(JobFields.ID, row, job.id);
    }
    set(JobFields.SUBMIT, row, job.submit);
    set(JobFields.ELIGIBLE, row, job.eligible);
    set(JobFields.START, row, job.start);
    set(JobFields.END, row, job.end == Values.plus(job.start, job.run) ? Values.MISSING : job.end);
    set(JobFields.RUN, row, job.run);
    set(JobFields.LIMIT, row, job.limit);
    set(JobFields.CORES, row, job.cores);
    set(
        JobFields.ALLOCATED,
        row,
        job.allocatedCores == job.cores
            ? Values.MISSING
            : Values.unlessZero(detail(job.allocatedCores, MAX_CORES, report)));
    set(JobFields.STATE, row, job.state);
    set(JobFields.MEMORY, row, Values.unlessZero(perCore(job.memory, job, report)));
    set(JobFields.USED_MEMORY, row, perCore(job.usedMemory, job, report));
    set(JobFields.CPU_TIME, row, perCore(job.cpuTime, job, report));
    job.forEachDetail(
        (field, text) -> set(field, row, text),
        (field, value) -> {
          boolean signed = field.unit() == Unit.IDENTIFIER && Values.isKnown(value);
          set(
              field,
              row,
              signed
                  ? value
                  : detail(value, field.unit() == Unit.COUNT ? MAX_CORES : LAST_INSTANT, report));
        });
  }

  private static boolean isPlainNumber(String id) {
    return id.length() < 16
        && StringUtils.isNumeric(id)
        && StringUtils.isAsciiPrintable(id)
        && (id.length() == 1 || id.compareTo("1") > 0);
  }

  private static long perCore(long total, JobRecord job, Consumer<ProblemKind> report) {
    long checked = detail(total, Long.MAX_VALUE, report);
    return Values.isKnown(checked) && job.cores > 0 ? checked / job.cores : Values.MISSING;
  }

  private void set(Field field, int row, long value) {
    numbers.computeIfAbsent(field, columns::longs).set(row, value);
  }

  private void set(Field field, int row, String text) {
    texts.computeIfAbsent(field, columns::texts).set(row, text);
  }
}
