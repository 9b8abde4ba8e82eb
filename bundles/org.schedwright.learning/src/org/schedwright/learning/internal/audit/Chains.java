package org.schedwright.learning.internal.audit;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.TextColumn;
import org.schedwright.simulator.Jobs;

/**
 * Finds the jobs that followed another: they had room long before, and started as an earlier job of
 * their user ended.
 */
public final class Chains {
  public static final long PROMPTLY = 3 * Durations.MINUTE;

  /** How long it must have had room for no known reason. */
  private static final long IDLE = 5 * Durations.MINUTE;

  private Chains() {}

  /** By row, the job that it followed, or none. */
  public static int[] parents(History history, Premises premises) {
    long[] unexplained = new long[history.jobs.size()];
    new Walk(
            history,
            new Premises(
                premises.all().stream()
                    .filter(config -> !config.id().equals(Premises.CHAINS))
                    .toList()))
        .run(
            (walk, job, cause) ->
                unexplained[job] += cause == WaitCause.UNEXPLAINED ? walk.until - walk.now : 0,
            Progress.NONE);
    TextColumn users = history.jobs.texts(JobFields.USER);
    int[] parents = new int[unexplained.length];
    Arrays.fill(parents, Jobs.NONE);
    // By user, the jobs that have just ended, the latest last.
    Map<Integer, Deque<Integer>> ended = new HashMap<>();
    int next = 0;
    for (int job : history.byStart) {
      for (;
          next < history.byEnd.length && history.end[history.byEnd[next]] <= history.start[job];
          next++) {
        ended
            .computeIfAbsent(users.code(history.byEnd[next]), unseen -> new ArrayDeque<>())
            .addLast(history.byEnd[next]);
      }
      Deque<Integer> own = ended.getOrDefault(users.code(job), new ArrayDeque<>());
      while (!own.isEmpty() && history.end[own.getFirst()] < history.start[job] - PROMPTLY) {
        own.removeFirst();
      }
      if (unexplained[job] >= IDLE && !users.isMissing(job)) {
        parents[job] = parent(history, job, own);
      }
    }
    return parents;
  }

  /** The earliest that no other job has followed, or else the last. */
  private static int parent(History history, int job, Deque<Integer> ended) {
    if (ended.isEmpty()) {
      return Jobs.NONE;
    }
    int parent = ended.size() > 1 ? ended.removeFirst() : ended.getFirst();
    return history.arrival[parent] <= history.arrival[job] + PROMPTLY ? parent : Jobs.NONE;
  }
}
