package org.schedwright.forecast.internal.futures;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.schedwright.model.Durations;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.TextColumn;

/**
 * Draws a job's run time: its prediction, times what came of the prediction for a like job that has
 * ended.
 */
final class RunTimes {
  private static final int CASES = 60;

  /** By how much less a case counts for each that has ended since. */
  private static final double FADING = 0.95;

  /** The weight of all other users' cases together, where the user's newest like one has 1. */
  private static final double STRANGERS = 0.05;

  /** Possible run times with their cumulative weights. */
  private record Choices(double[] runs, double[] weights) {}

  private final Past past;
  private final long[] expected;
  private final long now;
  private final TextColumn names;
  private final Map<Integer, Choices> choices = new ConcurrentHashMap<>();

  RunTimes(Past past, long[] expected, long now) {
    this.past = past;
    this.expected = expected;
    this.now = now;
    names = past.jobs.texts(past.jobs.has(JobFields.NAME) ? JobFields.NAME : JobFields.EXECUTABLE);
  }

  long elapsed(int job) {
    return Math.max(0, now - past.start[job]);
  }

  private double likeness(int job, int other) {
    return (past.limit[job] == past.limit[other] ? 1 : 0.1)
        * (past.cores[job] == past.cores[other] ? 1 : 0.3)
        * (names.code(job) == names.code(other) ? 1 : 0.2);
  }

  private Choices choose(int job) {
    int[] own = past.lastEnded(past.user[job], now, CASES);
    int[] cases =
        IntStream.concat(Arrays.stream(own), Arrays.stream(past.lastEnded(-1, now, CASES)))
            .toArray();
    double[] runs = new double[cases.length];
    double[] weights = new double[cases.length];
    double total = 0;
    for (int i = 0; i < cases.length; i++) {
      int other = cases[i];
      runs[i] =
          (past.end[other] - past.start[other])
              * (expected[job] > 0 && expected[other] > 0
                  ? (double) expected[job] / expected[other]
                  : 1);
      if (runs[i] > elapsed(job)) {
        total += likeness(job, other) * (i < own.length ? Math.pow(FADING, i) : STRANGERS / CASES);
      }
      weights[i] = total;
    }
    return total == 0 ? new Choices(new double[0], new double[0]) : new Choices(runs, weights);
  }

  /** What a scheduler that believes the request expects. It is longer than the job has run. */
  long believed(int job) {
    return past.limit[job] == 0
        ? draw(job, 0.5)
        : Math.max(past.limit[job], elapsed(job) + Durations.SECOND);
  }

  /**
   * For a chance from 0 up to 1. It is longer than the job has run, and within its limit unless it
   * has outrun that.
   */
  long draw(int job, double chance) {
    Choices known = choices.computeIfAbsent(job, this::choose);
    long elapsed = elapsed(job);
    long most = past.limit[job] == 0 ? Durations.MAX : past.limit[job];
    double run;
    if (known.runs.length == 0) {
      run =
          past.limit[job] == 0
              ? elapsed + 2 * chance * Math.max(elapsed, Durations.MINUTE)
              : elapsed + chance * (most - elapsed);
    } else {
      double wanted = chance * known.weights[known.weights.length - 1];
      run =
          known
              .runs[
              IntStream.range(0, known.runs.length)
                  .filter(i -> known.weights[i] > wanted)
                  .findFirst()
                  .orElse(known.runs.length - 1)];
    }
    return Durations.ceilToSecond(Math.max(elapsed + Durations.SECOND, Math.min(most, (long) run)));
  }
}
