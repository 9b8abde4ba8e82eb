package org.schedwright.grid.internal.analysis;

import java.util.EnumMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.schedwright.grid.internal.platform.RecordedHistory;
import org.schedwright.grid.internal.simulation.GridHistory;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.platform.JobState;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.StepFunction;
import org.schedwright.model.table.Unit;

/** Settings for the WMS, fitted to the states that a log records. */
public final class StageFit {
  private StageFit() {}

  /**
   * By path. Each time is the mean of its state, which is the best fit of an exponential time. That
   * includes any queueing in the recorded broker, so there are as many workers as jobs were in the
   * state at once. A state that the log lacks is left out.
   */
  public static Map<String, String> of(JobTable log) {
    Optional<GridHistory> recorded = RecordedHistory.of(log);
    if (recorded.isEmpty()) {
      throw new InputException(
          "The log records no states to fit to. Those of gLite's Logging and Bookkeeping and of DIRAC do.");
    }
    GridHistory history = recorded.get();
    var changes = new StateChanges(history, log.size());
    Map<JobState, LongSummaryStatistics> times = new EnumMap<>(JobState.class);
    Map<JobState, Integer> failedIn = new EnumMap<>(JobState.class);
    for (int change = 0; change < history.size(); change++) {
      if (changes.next(change) >= 0) {
        JobState state = history.state(change);
        times
            .computeIfAbsent(state, unseen -> new LongSummaryStatistics())
            .accept(changes.span(change).length());
        failedIn.merge(
            state, history.state(changes.next(change)) == JobState.FAILED ? 1 : 0, Integer::sum);
      }
    }
    Map<String, String> settings = new TreeMap<>(Map.of("sandbox", "0"));
    Map.of(JobState.SUBMITTED, "submitters", JobState.WAITING, "matchers")
        .forEach(
            (state, key) ->
                settings.put(key, Integer.toString(mostAtOnce(history, changes, state))));
    Map.of(
            JobState.SUBMITTED,
            "submit",
            JobState.WAITING,
            "match",
            JobState.READY,
            "transfer",
            JobState.DONE,
            "clear")
        .forEach(
            (state, key) ->
                Optional.ofNullable(times.get(state))
                    .ifPresent(
                        found ->
                            settings.put(key, Durations.exact(Math.round(found.getAverage())))));
    Map.of(JobState.READY, "shallow", JobState.RUNNING, "deep")
        .forEach(
            (state, key) ->
                Optional.ofNullable(times.get(state))
                    .ifPresent(
                        found ->
                            settings.put(
                                key,
                                Unit.NUMBER.format(
                                    100.0 * failedIn.getOrDefault(state, 0) / found.getCount(),
                                    LogClock.UNDATED))));
    Map<String, String> byPath = new TreeMap<>();
    settings.forEach((key, value) -> byPath.put("policy.wms." + key, value));
    return byPath;
  }

  private static int mostAtOnce(GridHistory history, StateChanges changes, JobState state) {
    int[] entries = Rows.where(Rows.all(history.size()), change -> history.state(change) == state);
    int peak =
        StepFunction.of(entries, history::time, change -> changes.span(change).to(), change -> 1)
            .peak(Long.MIN_VALUE, Long.MAX_VALUE);
    return Math.max(1, Math.min(100_000, peak));
  }
}
