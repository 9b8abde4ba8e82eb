package org.schedwright.traces.grid.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.table.JobFields;
import org.schedwright.traces.JobRecord;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.Notation;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.TableLayout;
import org.schedwright.traces.Values;

/** What DIRAC's attributes and state log say of one job. Either may be absent. */
final class DiracJob {
  private static final Map<String, String> STATES =
      Map.of(
          "done",
          JobFields.COMPLETED,
          "completed",
          JobFields.COMPLETED,
          "failed",
          JobFields.FAILED,
          "killed",
          JobFields.CANCELLED,
          "deleted",
          JobFields.CANCELLED,
          "running",
          JobFields.RUNNING,
          "stalled",
          JobFields.RUNNING,
          "completing",
          JobFields.RUNNING,
          "rescheduled",
          JobFields.REQUEUED);
  private static final List<String> WAITING =
      List.of("submitting", "received", "checking", "scouting", "staging", "waiting", "matched");

  /** The attributes that are used, or that say nothing of the job's work. Others are kept. */
  private static final Set<String> KNOWN =
      Set.of(
          "jobid",
          "jobname",
          "jobtype",
          "jobgroup",
          "site",
          "owner",
          "ownerdn",
          "ownergroup",
          "vo",
          "submissiontime",
          "rescheduletime",
          "startexectime",
          "endexectime",
          "lastupdatetime",
          "heartbeattime",
          "status",
          "minorstatus",
          "applicationstatus",
          "reschedulecounter",
          "cputime",
          "numberofprocessors");

  /** A row of the state log. The status is in lower case. */
  record Change(String status, String minor, long time) {}

  final LogFile file;
  final long line;

  /** By their names as written. */
  final Map<String, String> attributes = new LinkedHashMap<>();

  final List<Change> changes = new ArrayList<>();

  DiracJob(LogFile file, long line) {
    this.file = file;
    this.line = line;
  }

  static boolean isStatus(String text) {
    return STATES.containsKey(text.toLowerCase(Locale.ROOT))
        || WAITING.contains(text.toLowerCase(Locale.ROOT));
  }

  private String attribute(String key) {
    return attributes.entrySet().stream()
        .filter(entry -> TableLayout.key(entry.getKey()).equals(key))
        .map(Map.Entry::getValue)
        .filter(text -> !Values.isNothing(text))
        .findFirst()
        .orElse("");
  }

  long submitted(Notation notation) {
    return changes.isEmpty() ? notation.instant(attribute("submissiontime")) : changes.get(0).time;
  }

  /** Each rescheduling in the state log ends an attempt. */
  void addTo(LogImport log) {
    int from = 0;
    for (int i = 0; i < changes.size(); i++) {
      if (changes.get(i).status.equals("rescheduled") && i + 1 < changes.size()) {
        log.add(attempt(changes.subList(from, i + 1), false, log), file, line);
        from = i + 1;
      }
    }
    log.add(attempt(changes.subList(from, changes.size()), true, log), file, line);
  }

  private static long when(List<Change> changes, Predicate<Change> test) {
    return changes.stream().filter(test).mapToLong(Change::time).findFirst().orElse(Values.MISSING);
  }

  private JobRecord attempt(List<Change> own, boolean last, LogImport log) {
    Notation notation = log.notation();
    ToLongFunction<String> stated = key -> last ? notation.instant(attribute(key)) : Values.MISSING;
    var job = new JobRecord();
    job.id = StringUtils.defaultIfEmpty(attribute("jobid"), file.name() + ":" + line);
    job.submit = submitted(notation);
    job.eligible = stated.applyAsLong("rescheduletime");
    job.start =
        Values.first(
            stated.applyAsLong("startexectime"),
            when(
                own,
                change ->
                    change.status.equals("running")
                        && change.minor.equalsIgnoreCase("Application")),
            when(own, change -> change.status.equals("running")));
    job.end =
        Values.first(
            stated.applyAsLong("endexectime"),
            when(
                own,
                change ->
                    !WAITING.contains(change.status) && !change.status.matches("running|stalled")));
    job.cores = Values.first(notation.number(attribute("numberofprocessors"), 1), 1);
    job.state =
        state(
            own.isEmpty()
                ? attribute("status").toLowerCase(Locale.ROOT)
                : own.get(own.size() - 1).status);
    describe(job, log);
    own.stream()
        .map(Change::status)
        .distinct()
        .forEach(
            status ->
                job.put(
                    JobFields.entered(StringUtils.capitalize(status)),
                    when(own, change -> change.status.equals(status))));
    return job;
  }

  private String state(String status) {
    if (!status.isEmpty() && !isStatus(status)) {
      file.report(ProblemKind.UNKNOWN_STATE, line);
    }
    return STATES.getOrDefault(status, WAITING.contains(status) ? JobFields.PENDING : "");
  }

  private void describe(JobRecord job, LogImport log) {
    job.put(JobFields.NAME, attribute("jobname"));
    job.put(JobFields.USER, attribute("owner"));
    job.put(JobFields.GROUP, attribute("ownergroup"));
    job.put(JobFields.ACCOUNT, attribute("vo"));
    job.put(JobFields.QUEUE, attribute("jobtype"));
    job.put(JobFields.ARRAY, attribute("jobgroup").replace("NoGroup", ""));
    job.put(JobFields.SITE, attribute("site").equals("ANY") ? "" : attribute("site"));
    attributes.forEach(
        (name, text) -> {
          String key = TableLayout.key(name);
          if (!KNOWN.contains(key) && !key.isEmpty() && !key.endsWith("flag")) {
            job.put(log.attribute(name), text);
          }
        });
  }
}
