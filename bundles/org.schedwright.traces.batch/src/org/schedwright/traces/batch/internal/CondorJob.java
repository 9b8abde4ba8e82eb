package org.schedwright.traces.batch.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.schedwright.model.table.JobFields;
import org.schedwright.traces.JobRecord;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.Values;

/** Follows one job through an HTCondor event log, and adds each of its attempts. */
final class CondorJob {
  private static final int SUBMIT = 0;
  private static final int EXECUTE = 1;
  private static final int TERMINATED = 5;
  private static final Pattern NODE = Pattern.compile("DAG Node: (.*)");
  private static final Pattern RETURN_VALUE = Pattern.compile("\\(return value (\\d+)\\)");
  private static final Pattern CPU_TIME =
      Pattern.compile("Usr (\\d+) ([\\d:]+), Sys (\\d+) ([\\d:]+) +- +Run Remote");

  private record Place(LogFile file, long line) {}

  private final String id;
  private final LogImport log;
  private final Map<String, Long> resources = new HashMap<>();
  private final List<JobRecord> attempts = new ArrayList<>();
  private final List<Place> places = new ArrayList<>();
  private JobRecord attempt = new JobRecord();
  private String name = "";
  private long suspendedAt = Values.MISSING;
  private long suspended;

  CondorJob(String id, LogImport log) {
    this.id = id;
    this.log = log;
  }

  /** Whether an event of a job not seen before shows that it uses the pool. */
  static boolean begins(int code) {
    return code == SUBMIT || code == EXECUTE || code == TERMINATED;
  }

  /** True once the job has left. */
  boolean take(int code, long time, String text, LogFile file, long line) {
    if (places.size() == attempts.size()) {
      places.add(new Place(file, line));
    }
    Stream.of("Cpus", "GPUs", "Memory").forEach(resource -> note(resource, text));
    switch (code) {
      case SUBMIT -> {
        attempt.submit = time;
        name = find(NODE, text);
      }
      case EXECUTE -> {
        breakOff(time);
        attempt.start = time;
      }
      // A bad executable, an eviction, a shadow's failure, a hold, a lost connection.
      case 2, 4, 7, 12, 24 -> breakOff(time);
      case 13 -> attempt.eligible = time;
      case 10 -> suspendedAt = time;
      case 11 -> resume(time);
      case TERMINATED -> {
        terminate(time, text);
        return true;
      }
      case 9 -> {
        abort(time);
        return true;
      }
      default -> {
        // Other events say nothing of when the job held a slot.
      }
    }
    return false;
  }

  private static String find(Pattern pattern, String text) {
    return pattern
        .matcher(text)
        .results()
        .map(found -> found.group(1).strip())
        .findFirst()
        .orElse("");
  }

  /** From "Cpus = 4", or from the last number in a row of the usage table, before any names. */
  private void note(String resource, String text) {
    text.lines()
        .map(String::strip)
        .filter(row -> Strings.CI.startsWith(row, resource + " "))
        .flatMap(row -> Stream.of(StringUtils.split(StringUtils.substringBefore(row, "\""))))
        .mapToLong(Values::whole)
        .filter(Values::isKnown)
        .forEach(amount -> resources.put(resource, amount));
  }

  private void resume(long time) {
    suspended += Values.first(Values.minus(time, suspendedAt), 0);
    suspendedAt = Values.MISSING;
  }

  private void breakOff(long time) {
    if (attempt.start != Values.MISSING) {
      end(time, JobFields.REQUEUED);
    }
  }

  private void terminate(long time, String text) {
    long status = Values.whole(find(RETURN_VALUE, text));
    attempt.put(JobFields.EXIT_CODE, status);
    CPU_TIME
        .matcher(text)
        .results()
        .findFirst()
        .ifPresent(
            used ->
                attempt.cpuTime =
                    Values.plus(
                        Values.clock(used.group(1) + "-" + used.group(2)),
                        Values.clock(used.group(3) + "-" + used.group(4))));
    end(time, status == 0 ? JobFields.COMPLETED : JobFields.FAILED);
    addAll();
  }

  /** Removing a running job evicts it first, which is not a further attempt. */
  private void abort(long time) {
    if (attempt.start == Values.MISSING && !attempts.isEmpty()) {
      attempts.get(attempts.size() - 1).state = JobFields.CANCELLED;
    } else {
      end(time, JobFields.CANCELLED);
    }
    addAll();
  }

  /** For a job that is still there when the log ends. */
  void leaveOpen() {
    end(Values.MISSING, attempt.start == Values.MISSING ? JobFields.PENDING : JobFields.RUNNING);
    addAll();
  }

  private void end(long time, String state) {
    resume(time);
    attempt.id = id;
    attempt.end = time;
    attempt.state = state;
    attempt.run =
        suspended > 0 ? Values.minus(Values.minus(time, attempt.start), suspended) : Values.MISSING;
    attempt.cores = resources.getOrDefault("Cpus", 1L);
    attempt.memory = Values.times(resources.getOrDefault("Memory", Values.MISSING), Values.MIB);
    attempt.put(JobFields.NAME, name);
    attempt.put(JobFields.GPUS, Values.unlessZero(resources.getOrDefault("GPUs", 0L)));
    attempts.add(attempt);
    long submit = attempt.submit;
    attempt = new JobRecord();
    attempt.submit = submit;
    suspended = 0;
  }

  private void addAll() {
    for (int i = 0; i < attempts.size(); i++) {
      Place place = places.get(Math.min(i, places.size() - 1));
      log.add(attempts.get(i), place.file, place.line);
    }
  }
}
