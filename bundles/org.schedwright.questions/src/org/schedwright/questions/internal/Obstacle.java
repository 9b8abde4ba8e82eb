package org.schedwright.questions.internal;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.schedwright.analysis.Explainer;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.WholeJobs;
import org.schedwright.model.Progress;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.result.WaitStory;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;

/** Names what keeps jobs waiting on a machine that has room for them. */
final class Obstacle {
  /** The story of each takes a replay. */
  private static final int SAMPLES = 3;

  private static final String UNEXPLAINED = "waiting that no known rule explains";

  private Obstacle() {}

  /** A noun phrase, from jobs spread over those that waited longer than a bound. */
  static String of(ScenarioResult result, long bound, Progress progress) {
    WholeJobs jobs = WholeJobs.of(result);
    int[] late =
        Sorting.sorted(
            Rows.where(
                result.index().started(),
                row -> row < result.jobs().size() && jobs.waited(row) > bound),
            jobs::waited);
    Map<String, Long> times = new TreeMap<>();
    int[] samples =
        IntStream.range(0, late.length == 0 ? 0 : SAMPLES)
            .map(i -> late[(2 * i + 1) * late.length / (2 * SAMPLES)])
            .distinct()
            .toArray();
    for (int job : samples) {
      Explainer.of(result).story(job, progress).episodes().stream()
          .filter(episode -> episode.cause() != WaitCause.HELD)
          .forEach(episode -> times.merge(name(episode), episode.to() - episode.from(), Long::sum));
    }
    // A calibrated site holds jobs for the part of their recorded wait that no rule explains.
    double waited = IntStream.of(samples).mapToDouble(jobs::waited).sum();
    if (times.values().stream().mapToLong(time -> time).sum() < waited / 2) {
      return UNEXPLAINED;
    }
    return times.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse("the rejection of jobs");
  }

  private static String name(WaitStory.Episode episode) {
    String which = episode.detail().isEmpty() ? "" : " (" + episode.detail() + ")";
    return episode
        .limit()
        .map(limit -> "the limit of " + limit.describe())
        .orElse(
            switch (episode.cause()) {
              case LIMIT -> "a limit" + which;
              case OUTAGE -> "a stop" + which;
              case RESERVATION -> "a reservation" + which;
              case CYCLE -> "the scheduler's cycle";
              case PRIORITY -> "the order of the queue";
              case GAP -> "the lack of a long enough gap";
              case FOLLOWING -> "the wait for another job of the same user";
              case BROKER -> "the broker";
              case RESOURCES -> "the placement of jobs on nodes";
              case UNEXPLAINED, HELD, EARLIER -> UNEXPLAINED;
            });
  }
}
