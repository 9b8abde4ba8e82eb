package org.schedwright.traces.batch.internal;

import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.traces.Importer;
import org.schedwright.traces.JobRecord;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.Values;

/** Reads the accounting of PBS Pro, OpenPBS and Torque. An attempt is its E or R record. */
public final class PbsImporter extends AbstractPlugin implements Importer {
  private static final ProblemKind UNFINISHED =
      new ProblemKind(
          "no-end-record",
          "The job has no end record in these files: it was still queued or running, or left before"
              + " it started. It was left out.");
  static final ProblemKind ARRAY_PARENT =
      new ProblemKind(
          "array-parent",
          "The record sums up an array, whose subjobs have their own. It was left out.");

  /**
   * PBS Pro's status for a job killed at its time limit, and Torque's. In PBS Pro, -11 is a rerun.
   */
  private static final Set<Long> OVER_LIMIT = Set.of(-29L, -11L);

  private static final long BY_SIGNAL = 256;

  /** The latest record of a job that has not ended. */
  private record Open(PbsRecord record, LogFile file, long line) {}

  public PbsImporter() {
    super("pbs", "PBS and Torque", "The daily accounting files of PBS Pro, OpenPBS and Torque.");
  }

  @Override
  public double confidence(List<String> lines) {
    return Importer.ifAnyLine(lines, line -> PbsRecord.parse(line).isPresent());
  }

  @Override
  public void read(LogImport log, Settings settings) throws IOException {
    Map<String, Open> open = new LinkedHashMap<>();
    // Files may be given in any order, so a job's end can come before its start.
    Set<String> ended = new HashSet<>();
    Set<String> deleted = new HashSet<>();
    for (LogFile file : log.files()) {
      file.forEachLine(
          (text, line) ->
              PbsRecord.parse(text)
                  .ifPresentOrElse(
                      record -> take(new Open(record, file, line), log, open, ended, deleted),
                      () -> file.report(ProblemKind.DAMAGED, line)));
    }
    open.values().stream()
        .filter(job -> !ended.contains(job.record.id()))
        .forEach(job -> leftOpen(job, log));
  }

  private static void take(
      Open at, LogImport log, Map<String, Open> open, Set<String> ended, Set<String> deleted) {
    PbsRecord record = at.record;
    if (record.type() == 'D') {
      deleted.add(record.id());
    }
    if (record.id().contains("[]")) {
      if (record.type() == 'E') {
        at.file.report(ARRAY_PARENT, at.line);
      }
      return;
    }
    switch (record.type()) {
      case 'Q', 'S' -> open.put(record.id(), at);
      case 'D', 'A' ->
          open.computeIfPresent(
              record.id(),
              (id, before) ->
                  before.record.type() == 'Q'
                      ? new Open(
                          new PbsRecord(record.time(), 'D', id, before.record.values()),
                          at.file,
                          at.line)
                      : before);
      case 'R' -> rerun(at, open, log);
      case 'E' -> {
        open.remove(record.id());
        ended.add(record.id());
        if (record.values().containsKey("end")) {
          JobRecord job = job(record);
          // Deleting an array is recorded for its parent alone.
          boolean byRequest =
              deleted.remove(record.id())
                  || deleted.contains(record.id().replaceFirst("\\[\\d+\\]", "[]"));
          job.state =
              byRequest && job.state.equals(JobFields.FAILED) ? JobFields.CANCELLED : job.state;
          log.add(job, at.file, at.line);
        } else {
          at.file.report(ProblemKind.DAMAGED, at.line);
        }
      }
      default -> {
        // Licences, reservations and changes within an attempt.
      }
    }
  }

  /** Torque's R record is bare, so the attempt is the S record before it. */
  private static void rerun(Open at, Map<String, Open> open, LogImport log) {
    Open before = open.getOrDefault(at.record.id(), at);
    PbsRecord attempt = at.record.values().containsKey("start") ? at.record : before.record;
    if (attempt.values().containsKey("start")) {
      JobRecord job = job(attempt);
      job.state = JobFields.REQUEUED;
      job.end = Values.first(job.end, serverTime(at.record, attempt, log));
      log.add(job, at.file, at.line);
      open.put(
          at.record.id(),
          new Open(
              new PbsRecord(at.record.time(), 'R', at.record.id(), Map.of()), at.file, at.line));
    }
  }

  /**
   * When a record was written. An earlier S record of the job gives the server's offset, which
   * needs no time zone.
   */
  private static long serverTime(PbsRecord record, PbsRecord earlier, LogImport log) {
    long anchor = earlier.instant(earlier.type() == 'S' ? "start" : "qtime");
    return Values.plus(
        anchor,
        Values.minus(
            log.notation().instant(record.time() + "Z"),
            log.notation().instant(earlier.time() + "Z")));
  }

  private static void leftOpen(Open at, LogImport log) {
    if (at.record.type() == 'D' && at.record.values().containsKey("ctime")) {
      JobRecord job = job(at.record);
      job.state = JobFields.CANCELLED;
      job.end = log.notation().instant(at.record.time());
      log.add(job, at.file, at.line);
    } else {
      at.file.report(UNFINISHED, at.line);
    }
  }

  static JobRecord job(PbsRecord record) {
    var job = new JobRecord();
    job.id = StringUtils.substringBefore(record.id(), ".");
    job.submit = Values.first(record.instant("ctime"), record.instant("qtime"));
    job.eligible = record.instant("etime");
    job.start = record.instant("start");
    job.end = record.instant("end");
    job.run =
        job.start == Values.MISSING
            ? Values.MISSING
            : Values.clock(record.text("resources_used.walltime"));
    job.limit = Values.clock(record.text("Resource_List.walltime"));
    job.cores = record.cores();
    job.memory =
        Values.first(
            Values.size(record.text("Resource_List.mem"), 1),
            Values.times(Values.size(record.text("Resource_List.pmem"), 1), job.cores));
    job.usedMemory = Values.size(record.text("resources_used.mem"), 1);
    job.cpuTime = Values.clock(record.text("resources_used.cput"));
    long status =
        record.text("Exit_status").equals("-1") ? -1 : Values.whole(record.text("Exit_status"));
    job.state = state(job, status);
    job.put(JobFields.NAME, record.text("jobname"));
    job.put(JobFields.USER, record.text("user"));
    job.put(JobFields.GROUP, record.text("group"));
    job.put(
        JobFields.ACCOUNT,
        StringUtils.defaultIfEmpty(
            record.text("account"), record.text("project").replace("_pbs_project_default", "")));
    job.put(JobFields.QUEUE, record.text("queue"));
    job.put(JobFields.CLUSTER, StringUtils.substringAfter(record.id(), "."));
    job.put(JobFields.ARRAY, job.id.contains("[") ? StringUtils.substringBefore(job.id, "[") : "");
    job.put(
        JobFields.NODES,
        Values.first(record.count("unique_node_count"), record.count("Resource_List.nodect")));
    job.put(JobFields.GPUS, record.gpus());
    job.put(JobFields.EXIT_CODE, status);
    return job;
  }

  private static String state(JobRecord job, long status) {
    if (job.start == Values.MISSING) {
      return JobFields.CANCELLED;
    }
    if (status == 0 || !Values.isKnown(status)) {
      return status == 0 ? JobFields.COMPLETED : "";
    }
    if ((OVER_LIMIT.contains(status) || status > BY_SIGNAL)
        && job.limit > 0
        && job.run >= job.limit) {
      return JobFields.TIMED_OUT;
    }
    return JobFields.FAILED;
  }
}
