package org.schedwright.analysis.internal.grid;

import java.util.EnumMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.schedwright.analysis.internal.Rows;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.internal.StepFunction;
import org.schedwright.model.internal.result.Schedule;
import org.schedwright.model.platform.JobState;
import org.schedwright.model.table.Unit;

/** Settings for the WMS, fitted to the states that a log records. */
public final class StageFit {
  private StageFit() {}

  /**
   * By the keys of the step "wms". Each time is the mean of its state, which is the best fit of an
   * exponential time. That includes any queueing in the recorded broker, so there are as many
   * workers as jobs were in the state at once. A state that the log lacks is left out.
   */
  public static Map<String, String> of(Schedule record) {
    if (record.grid().isEmpty()) {
      throw new InputException(
          "The log records no states to fit to. Those of gLite's Logging and Bookkeeping and of DIRAC do.");
    }
    var lives = new Lives(record);
    Map<JobState, LongSummaryStatistics> times = new EnumMap<>(JobState.class);
    Map<JobState, Integer> failedIn = new EnumMap<>(JobState.class);
    for (int job = 0; job < record.jobs().size(); job++) {
      int[] changes = lives.changes(job).toArray();
      for (int i = 0; i + 1 < changes.length; i++) {
        JobState state = lives.history.state(changes[i]);
        times
            .computeIfAbsent(state, unseen -> new LongSummaryStatistics())
            .accept(lives.span(changes[i]).length());
        failedIn.merge(
            state, lives.history.state(changes[i + 1]) == JobState.FAILED ? 1 : 0, Integer::sum);
      }
    }
    Map<String, String> settings = new TreeMap<>(Map.of("sandbox", "0"));
    Map.of(JobState.SUBMITTED, "submitters", JobState.WAITING, "matchers")
        .forEach((state, key) -> settings.put(key, Integer.toString(mostAtOnce(lives, state))));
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
    return settings;
  }

  private static int mostAtOnce(Lives lives, JobState state) {
    int[] changes =
        Rows.where(Rows.all(lives.history.size()), change -> lives.history.state(change) == state);
    int peak =
        StepFunction.of(
                changes, lives.history::time, change -> lives.span(change).to(), change -> 1)
            .peak(Long.MIN_VALUE, Long.MAX_VALUE);
    return Math.max(1, Math.min(100_000, peak));
  }
}
