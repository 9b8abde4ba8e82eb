package org.schedwright.traces.archive.internal;

import java.util.function.LongFunction;
import org.schedwright.model.Durations;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTableBuilder;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.ProblemKind;

/** Turns SWF lines into rows of the job table. */
final class SwfJobs {
  private static final ProblemKind SHORT =
      new ProblemKind("too-few-fields", "The line has fewer than 18 fields. It was skipped.");
  private static final ProblemKind NOT_NUMBERS =
      new ProblemKind("not-a-number", "A field is not a plain number. The line was skipped.");
  private static final ProblemKind OUT_OF_RANGE =
      new ProblemKind(
          "out-of-range",
          "A time is over 100 years, or a count over a billion. The line was skipped.");
  private static final ProblemKind EXTRA =
      new ProblemKind("extra-fields", "The line has more than 18 fields. The first 18 were read.");
  private static final ProblemKind NEGATIVE =
      new ProblemKind("negative-value", "A time or count is below -1. It was read as unknown.");
  private static final ProblemKind STATUS =
      new ProblemKind(
          "unknown-status",
          "The status is not 0, 1 or 5. The job is kept, with its state unknown.");
  private static final ProblemKind UNORDERED =
      new ProblemKind(
          "out-of-order",
          "The job was submitted before the one above it. A replay goes by submit time.");
  private static final ProblemKind REPEATED =
      new ProblemKind(
          "repeated-job-number",
          "The job has the number of the one above it. Both are kept as jobs.");

  private static final double MAX_SECONDS = Durations.MAX / Durations.SECOND;
  private static final double MAX_CORES = 1e9;
  private static final LongFunction<String> DIGITS = Long::toString;

  private final LogImport log;
  private final SwfLine line = new SwfLine();
  private final LongColumn.Builder number;
  private final LongColumn.Builder submit;
  private final LongColumn.Builder start;
  private final LongColumn.Builder end;
  private final LongColumn.Builder run;
  private final LongColumn.Builder limit;
  private final LongColumn.Builder cores;
  private final LongColumn.Builder allocated;
  private final LongColumn.Builder cpuTime;
  private final LongColumn.Builder usedMemory;
  private final LongColumn.Builder memory;
  private final LongColumn.Builder preceding;
  private final LongColumn.Builder thinkTime;
  private final TextColumn.Builder state;
  private final SwfNames user;
  private final SwfNames group;
  private final SwfNames executable;
  private final SwfNames queue;
  private final SwfNames partition;
  private long lastSubmit;
  private double lastNumber;

  SwfJobs(LogImport log) {
    this.log = log;
    JobTableBuilder columns = log.columns();
    number = columns.longs(JobFields.NUMBER);
    submit = columns.longs(JobFields.SUBMIT);
    start = columns.longs(JobFields.START);
    end = columns.longs(JobFields.END);
    run = columns.longs(JobFields.RUN);
    limit = columns.longs(JobFields.LIMIT);
    cores = columns.longs(JobFields.CORES);
    allocated = columns.longs(JobFields.ALLOCATED);
    cpuTime = columns.longs(JobFields.CPU_TIME);
    usedMemory = columns.longs(JobFields.USED_MEMORY);
    memory = columns.longs(JobFields.MEMORY);
    state = columns.texts(JobFields.STATE);
    user = new SwfNames(columns.texts(JobFields.USER));
    group = new SwfNames(columns.texts(JobFields.GROUP));
    executable = new SwfNames(columns.texts(JobFields.EXECUTABLE));
    queue = new SwfNames(columns.texts(JobFields.QUEUE));
    partition = new SwfNames(columns.texts(JobFields.PARTITION));
    preceding = columns.longs(JobFields.PRECEDING);
    thinkTime = columns.longs(JobFields.THINK_TIME);
  }

  /** Order and repeats are judged within each file. */
  void beginFile() {
    lastSubmit = Long.MIN_VALUE;
    lastNumber = -1;
  }

  void read(String text, SwfHeader header, LogFile file, long at) {
    SwfLine.Shape shape = line.parse(text);
    if (shape != SwfLine.Shape.JOB) {
      if (shape != SwfLine.Shape.BLANK) {
        file.report(shape == SwfLine.Shape.SHORT ? SHORT : NOT_NUMBERS, at);
      }
    } else if (outOfRange()) {
      file.report(OUT_OF_RANGE, at);
    } else {
      int row = log.addJob(file, at);
      readTimes(row, header.originForJob(), file, at);
      readResources(row);
      readNames(row, header, file, at);
      checkReplay(file, at);
      checkForm(file, at);
    }
  }

  private boolean outOfRange() {
    double longest =
        Math.max(Math.max(line.field(2), line.field(3)), Math.max(line.field(4), line.field(9)));
    return longest > MAX_SECONDS || Math.max(line.field(5), line.field(8)) > MAX_CORES;
  }

  private void readTimes(int row, long origin, LogFile file, long at) {
    // A run time of 0 is a very short job only if it was given cores.
    boolean ran = line.field(4) > 0 || line.field(4) == 0 && line.field(5) > 0;
    run.set(row, ran ? millis(4) : LongColumn.MISSING);
    limit.set(row, line.field(9) >= 1 ? millis(9) : LongColumn.MISSING);
    if (line.field(2) < 0) {
      return;
    }
    long submitted = origin + millis(2);
    submit.set(row, submitted);
    if (line.field(3) >= 0) {
      (ran ? start : end).set(row, submitted + millis(3));
    }
    if (submitted < lastSubmit) {
      file.report(UNORDERED, at);
    }
    lastSubmit = submitted;
  }

  private void readResources(int row) {
    allocated.set(row, positive(5));
    cores.set(row, line.field(8) >= 1 ? positive(8) : positive(5));
    cpuTime.set(row, millis(6));
    usedMemory.set(row, scaled(7, 1024));
    memory.set(row, scaled(10, 1024));
  }

  private void readNames(int row, SwfHeader header, LogFile file, long at) {
    number.set(row, scaled(1, 1));
    user.set(row, line.field(12), DIGITS);
    group.set(row, line.field(13), DIGITS);
    executable.set(row, line.field(14), DIGITS);
    queue.set(row, line.field(15), header::queue);
    partition.set(row, line.field(16), header::partition);
    preceding.set(row, scaled(17, 1));
    thinkTime.set(row, millis(18));
    switch ((int) line.field(11)) {
      case 0 -> state.set(row, JobFields.FAILED);
      case 1 -> state.set(row, JobFields.COMPLETED);
      case 5 -> state.set(row, JobFields.CANCELLED);
      case -1 -> state.set(row, "");
      default -> file.report(STATUS, at);
    }
  }

  private void checkReplay(LogFile file, long at) {
    if (line.field(2) < 0) {
      file.report(ProblemKind.NO_SUBMIT, at);
    } else if (line.field(4) < 1) {
      file.report(ProblemKind.NO_RUN, at);
    } else if (line.field(5) < 1 && line.field(8) < 1) {
      file.report(ProblemKind.NO_CORES, at);
    } else if (line.field(9) < 1) {
      file.report(ProblemKind.NO_LIMIT, at);
    } else if (line.field(4) > line.field(9)) {
      file.report(ProblemKind.OVERRAN, at);
    }
  }

  private void checkForm(LogFile file, long at) {
    if (line.count() > SwfLine.FIELDS) {
      file.report(EXTRA, at);
    }
    if (line.field(1) == lastNumber && lastNumber >= 0) {
      file.report(REPEATED, at);
    }
    lastNumber = line.field(1);
    for (int field = 2; field <= 10; field++) {
      if (line.field(field) < -1) {
        file.report(NEGATIVE, at);
        return;
      }
    }
  }

  private long millis(int field) {
    return scaled(field, Durations.SECOND);
  }

  private long scaled(int field, long factor) {
    return line.field(field) < 0 ? LongColumn.MISSING : Math.round(line.field(field) * factor);
  }

  private long positive(int field) {
    return line.field(field) < 1 ? LongColumn.MISSING : (long) line.field(field);
  }
}
