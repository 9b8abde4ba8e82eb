package org.schedwright.traces.internal;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.StepFunction;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.JobTableBuilder;
import org.schedwright.model.table.LongColumn;
import org.schedwright.traces.Importer;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.ProblemKind;

/** Collects what an importer finds, and makes the log of it. */
final class RunningImport implements LogImport {
  private static final ProblemKind OVERLAP =
      new ProblemKind(
          "in-two-files", "The job is also in an earlier file of this log. It was counted once.");

  private record Identity(String id, long submit, long start) {}

  private final List<ReportedFile> files = new ArrayList<>();
  private final Optional<ZoneId> chosenZone;
  private final JobTableBuilder columns = new JobTableBuilder();
  private final Map<String, String> facts = new LinkedHashMap<>();

  /** Each row's file and line; kept only where several files can overlap. */
  private final List<LogFile> rowFiles = new ArrayList<>();

  private final LongStream.Builder rowLines = LongStream.builder();
  private Optional<ZoneId> statedZone = Optional.empty();
  private Path current;
  private long origin;
  private boolean dated = true;
  private int cores;

  RunningImport(LogSource source, List<Member> members, Progress progress) {
    chosenZone = source.chosenZone();
    current = members.get(0).file();
    for (Member member : members) {
      int before = files.size();
      files.add(
          new ReportedFile(
              member,
              source.charset(),
              part -> {
                current = member.file();
                progress.report((before + part) / members.size());
              }));
    }
  }

  /** The file being read. */
  Path current() {
    return current;
  }

  @Override
  public List<LogFile> files() {
    return List.copyOf(files);
  }

  @Override
  public JobTableBuilder columns() {
    return columns;
  }

  @Override
  public int addJob(LogFile file, long line) {
    if (files.size() > 1) {
      rowFiles.add(file);
      rowLines.add(line);
    }
    return columns.addRow();
  }

  @Override
  public void setZone(ZoneId zone) {
    statedZone = Optional.of(zone);
  }

  @Override
  public void setOrigin(long instant) {
    origin = instant;
  }

  @Override
  public void setUndated() {
    dated = false;
  }

  @Override
  public void setCores(int stated) {
    cores = stated;
  }

  @Override
  public void describe(String label, String text) {
    facts.putIfAbsent(label, text);
  }

  Log finish(Importer importer) {
    ZoneId zone = chosenZone.or(() -> statedZone).orElse(LogClock.UNDATED.zone());
    facts.put(
        "Time zone",
        dated
            ? zone + (chosenZone.isEmpty() && statedZone.isEmpty() ? " (assumed)" : "")
            : "none: the log has no dates");
    JobTable jobs =
        withoutOverlap(columns.build(dated ? new LogClock(zone, origin, true) : LogClock.UNDATED));
    List<Problem> problems = files.stream().flatMap(ReportedFile::problems).toList();
    if (jobs.size() == 0) {
      throw new InputException(
          files.get(0).name()
              + " holds no job that can be read as "
              + importer.id()
              + "."
              + problems.stream()
                  .findFirst()
                  .map(first -> " Line " + first.where(3) + ": " + first.kind().description())
                  .orElse(""));
    }
    return new Log(
        importer.id(),
        jobs,
        cores > 0 ? cores : peakUse(jobs),
        cores <= 0,
        Collections.unmodifiableMap(facts),
        problems);
  }

  private JobTable withoutOverlap(JobTable jobs) {
    if (files.size() == 1) {
      return jobs;
    }
    long[] lines = rowLines.build().toArray();
    LongColumn submit = jobs.longs(JobFields.SUBMIT);
    LongColumn start = jobs.longs(JobFields.START);
    Map<Identity, LogFile> seen = new HashMap<>();
    IntStream.Builder kept = IntStream.builder();
    for (int row = 0; row < jobs.size(); row++) {
      LogFile file = rowFiles.get(row);
      if (seen.computeIfAbsent(
              new Identity(jobs.id(row), submit.get(row), start.get(row)), unseen -> file)
          == file) {
        kept.add(row);
      } else {
        file.report(OVERLAP, lines[row]);
      }
    }
    return jobs.select(kept.build().toArray());
  }

  /** Where the log has no waits, jobs are taken to start when submitted. */
  private static int peakUse(JobTable jobs) {
    LongColumn start = jobs.longs(jobs.has(JobFields.START) ? JobFields.START : JobFields.SUBMIT);
    LongColumn run = jobs.longs(JobFields.RUN);
    LongColumn held = jobs.recordedCores();
    int[] rows =
        IntStream.range(0, jobs.size())
            .filter(row -> !start.isMissing(row) && !run.isMissing(row) && !held.isMissing(row))
            .toArray();
    StepFunction use =
        StepFunction.of(
            rows, start::get, row -> start.get(row) + run.get(row), row -> (int) held.get(row));
    return Math.max(1, use.peak(Long.MIN_VALUE, Long.MAX_VALUE));
  }
}
