package org.schedwright.traces.grid.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.table.JobFields;
import org.schedwright.traces.JobRecord;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.Values;

/** Makes a job's attempts of its events. Each match to a site begins one. */
final class LbHistory {
  private static final ProblemKind COLLECTION =
      new ProblemKind(
          "collection",
          "The entry is of a collection or workflow, whose jobs have their own. It was left out.");

  private LbHistory() {}

  static void add(String id, List<LbEvent> logged, LogImport log) {
    List<LbEvent> events = new ArrayList<>(logged);
    if (events.stream().noneMatch(event -> event.detail("seqcode").isEmpty())) {
      events.sort(Comparator.comparing(LbEvent::sequence, Arrays::compare));
    }
    LbEvent registration = first(events, "regjob").orElse(events.get(0));
    if (registration.detail("jobtype").matches("(?i)collection|dag|partitioned")) {
      registration.file().report(COLLECTION, registration.line());
      return;
    }
    int[] matches =
        IntStream.range(0, events.size())
            .filter(i -> events.get(i).kind().equals("match"))
            .toArray();
    int attempts = Math.max(1, matches.length);
    for (int attempt = 0; attempt < attempts; attempt++) {
      boolean last = attempt == attempts - 1;
      List<LbEvent> own =
          events.subList(
              attempt == 0 ? 0 : matches[attempt], last ? events.size() : matches[attempt + 1]);
      JobRecord job = attempt(own, registration);
      job.id = id;
      job.state = last ? state(own, job) : JobFields.REQUEUED;
      log.add(job, own.get(0).file(), own.get(0).line());
    }
  }

  private static Optional<LbEvent> first(List<LbEvent> events, String kind) {
    return events.stream().filter(event -> event.kind().equals(kind)).findFirst();
  }

  /** The worker node and the log monitor both report it, the monitor minutes later. */
  private static Optional<LbEvent> fromWorker(List<LbEvent> events, String kind) {
    return first(events.stream().filter(event -> event.has("source", "LRMS")).toList(), kind)
        .or(() -> first(events, kind));
  }

  private static long time(Optional<LbEvent> event) {
    return event.map(LbEvent::time).orElse(Values.MISSING);
  }

  private static JobRecord attempt(List<LbEvent> events, LbEvent registration) {
    var job = new JobRecord();
    Optional<LbEvent> done = fromWorker(events, "done");
    job.submit = registration.kind().equals("regjob") ? registration.time() : Values.MISSING;
    job.start = time(fromWorker(events, "running"));
    job.end = time(done.or(() -> first(events, "abort")).or(() -> cancellation(events)));
    job.cores = Values.first(Values.whole(registration.detail("cores")), 1);
    String destination = first(events, "match").map(match -> match.detail("destid")).orElse("");
    job.put(JobFields.USER, registration.detail("user").replaceAll("(/CN=(limited )?proxy)+$", ""));
    // It reads host:port/service-lrms-queue.
    job.put(JobFields.SITE, StringUtils.substringBefore(destination, ":"));
    job.put(
        JobFields.QUEUE,
        StringUtils.substringAfter(destination, "/").replaceFirst("^[^-]*-[^-]*-", ""));
    job.put(JobFields.ARRAY, registration.detail("parent"));
    job.put(
        JobFields.EXIT_CODE, Values.whole(done.map(event -> event.detail("exitcode")).orElse("")));
    job.put(
        JobFields.entered("Waiting"),
        time(
            events.stream()
                .filter(
                    event ->
                        event.has("source", "NetworkServer")
                            && event.kind().matches("accepted|enqueued"))
                .findFirst()));
    job.put(JobFields.entered("Ready"), time(first(events, "match")));
    job.put(
        JobFields.entered("Scheduled"),
        time(
            first(
                events.stream()
                    .filter(event -> event.has("destination", "LRMS") && event.has("result", "OK"))
                    .toList(),
                "transfer")));
    job.put(JobFields.entered("Running"), job.start);
    job.put(JobFields.entered("ReallyRunning"), time(fromWorker(events, "reallyrunning")));
    job.put(JobFields.entered("Done"), time(done));
    job.put(JobFields.entered("Aborted"), time(first(events, "abort")));
    job.put(JobFields.entered("Cancelled"), time(cancellation(events)));
    job.put(JobFields.entered("Cleared"), time(first(events, "clear")));
    return job;
  }

  private static Optional<LbEvent> cancellation(List<LbEvent> events) {
    return events.stream()
        .filter(
            event ->
                event.kind().equals("cancel") && event.has("statuscode", "DONE")
                    || event.kind().equals("done") && event.has("statuscode", "CANCELLED"))
        .findFirst();
  }

  private static String state(List<LbEvent> events, JobRecord job) {
    if (cancellation(events).isPresent()) {
      return JobFields.CANCELLED;
    }
    if (job.end == Values.MISSING) {
      return job.start == Values.MISSING ? JobFields.PENDING : JobFields.RUNNING;
    }
    boolean succeeded =
        fromWorker(events, "done")
            .filter(
                done ->
                    done.detail("statuscode").matches("(?i)(OK)?")
                        && done.detail("exitcode").matches("0?"))
            .isPresent();
    return succeeded && first(events, "abort").isEmpty() ? JobFields.COMPLETED : JobFields.FAILED;
  }
}
