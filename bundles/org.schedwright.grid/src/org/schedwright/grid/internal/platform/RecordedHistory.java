package org.schedwright.grid.internal.platform;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.grid.internal.simulation.GridHistory;
import org.schedwright.grid.internal.simulation.GridLayout;
import org.schedwright.model.platform.JobState;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;

/**
 * The states that a log of Logging and Bookkeeping or DIRAC records, in the form of simulated ones.
 */
public final class RecordedHistory {
  /** The names that the logs have for each state. */
  private static final Map<JobState, List<String>> NAMES =
      Map.of(
          JobState.WAITING,
          List.of("Waiting"),
          JobState.READY,
          List.of("Ready", "Matched"),
          JobState.SCHEDULED,
          List.of("Scheduled"),
          JobState.RUNNING,
          List.of("Running"),
          JobState.DONE,
          List.of("Done", "Completed", "Failed", "Rescheduled"),
          JobState.CLEARED,
          List.of("Cleared"),
          JobState.ABORTED,
          List.of("Aborted"),
          JobState.CANCELLED,
          List.of("Cancelled", "Killed", "Deleted"));

  private final JobTable jobs;
  private final TextColumn sites;
  private final GridHistory history = new GridHistory();
  private long latest;

  private RecordedHistory(JobTable jobs) {
    this.jobs = jobs;
    sites = jobs.texts(JobFields.SITE);
  }

  /** Empty for a log with no states. A job's attempts all count for its last row. */
  public static Optional<GridHistory> of(JobTable jobs) {
    if (NAMES.values().stream()
        .flatMap(List::stream)
        .map(JobFields::entered)
        .noneMatch(jobs::has)) {
      return Optional.empty();
    }
    var recorded = new RecordedHistory(jobs);
    Map<String, List<Integer>> attempts =
        IntStream.range(0, jobs.size())
            .boxed()
            .collect(Collectors.groupingBy(jobs::id, LinkedHashMap::new, Collectors.toList()));
    attempts.values().forEach(recorded::add);
    return Optional.of(
        recorded.history.at(
            recorded.sites.names().stream()
                .limit(GridLayout.MAX_SITES)
                .map(name -> new GridHistory.Site(name, 0, 1, 1))
                .toList()));
  }

  private void add(List<Integer> rows) {
    int job = rows.get(rows.size() - 1);
    latest = Long.MIN_VALUE;
    enter(
        job,
        JobState.SUBMITTED,
        jobs.longs(JobFields.SUBMIT).get(rows.get(0)),
        GridHistory.NO_SITE);
    for (int row : rows) {
      boolean failed = row != job || jobs.texts(JobFields.STATE).get(row).equals(JobFields.FAILED);
      addAttempt(job, row, failed);
      if (failed) {
        enter(
            job,
            row == job ? JobState.ABORTED : JobState.WAITING,
            Math.max(latest, time(row, JobState.ABORTED)),
            GridHistory.NO_SITE);
      }
    }
  }

  private void addAttempt(int job, int row, boolean failed) {
    int site = sites.code(row) < GridLayout.MAX_SITES ? sites.code(row) : GridHistory.NO_SITE;
    for (JobState state : JobState.values()) {
      if (!failed || state.compareTo(JobState.CLEARED) < 0) {
        enter(
            job,
            failed && state == JobState.DONE ? JobState.FAILED : state,
            time(row, state),
            state == JobState.WAITING ? GridHistory.NO_SITE : site);
      }
    }
  }

  private long time(int row, JobState state) {
    return NAMES.getOrDefault(state, List.of()).stream()
        .mapToLong(name -> jobs.longs(JobFields.entered(name)).get(row))
        .filter(time -> time != LongColumn.MISSING)
        .min()
        .orElse(LongColumn.MISSING);
  }

  /** Hosts' clocks differ, so a state never begins before the one it follows. */
  private void enter(int job, JobState state, long time, int site) {
    if (time != LongColumn.MISSING) {
      latest = Math.max(latest, time);
      history.add(job, state, latest, site);
    }
  }
}
