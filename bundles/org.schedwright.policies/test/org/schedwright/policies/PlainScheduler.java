package org.schedwright.policies;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.schedwright.tests.Fixtures;

/**
 * The policies said as simply as possible: a tick per second, and an array of free cores per future
 * second.
 */
final class PlainScheduler {
  private static final int HORIZON = 2000;

  private final List<Fixtures.Job> jobs;
  private final int machine;
  private final long[] start;
  private final long[] expected;
  private final long[] planned;
  private final List<Integer> queue = new ArrayList<>();
  private final List<Integer> running = new ArrayList<>();
  private final Map<Integer, List<Long>> history = new HashMap<>();
  private int now;

  PlainScheduler(List<Fixtures.Job> jobs, int machine) {
    this.jobs = jobs;
    this.machine = machine;
    start = new long[jobs.size()];
    expected = new long[jobs.size()];
    planned = new long[jobs.size()];
    Arrays.fill(start, -1);
    Arrays.fill(planned, -1);
  }

  private long limit(int job) {
    return jobs.get(job).limit() < 0 ? jobs.get(job).run() : jobs.get(job).limit();
  }

  private long run(int job) {
    return Math.min(jobs.get(job).run(), limit(job));
  }

  /** Depth 0 is first come, first served. */
  long[] backfilling(int depth, boolean shortestFirst, boolean predicts) {
    for (now = 0; now < HORIZON; now++) {
      boolean ended = end();
      if (arrive(predicts) || ended) {
        running.stream().filter(job -> start[job] + expected[job] <= now).forEach(this::correct);
        pass(depth, shortestFirst);
      }
    }
    return start;
  }

  /** With no limit to fall back on, the expectation doubles. */
  private void correct(int job) {
    while (start[job] + expected[job] <= now) {
      expected[job] = jobs.get(job).limit() < 1 ? 2 * expected[job] : limit(job);
    }
  }

  private void pass(int depth, boolean shortestFirst) {
    Arrays.fill(planned, -1);
    List<Integer> rest = new ArrayList<>(queue);
    for (int reserved = 0; !rest.isEmpty() && reserved < Math.max(1, depth); ) {
      int job = rest.remove(0);
      planned[job] = earliest(job);
      if (planned[job] == now) {
        begin(job);
      } else {
        reserved++;
      }
    }
    rest.sort(Comparator.comparingLong(job -> shortestFirst ? expected[job] : 0));
    for (int job : depth == 0 ? List.<Integer>of() : rest) {
      if (earliest(job) == now) {
        begin(job);
      }
    }
  }

  long[] conservative() {
    for (now = 0; now < HORIZON; now++) {
      boolean ended = end();
      arrive(false);
      for (int job : queue) {
        if (ended || planned[job] < 0) {
          planned[job] = earliest(job);
        }
      }
      List.copyOf(queue).stream().filter(job -> planned[job] == now).forEach(this::begin);
    }
    return start;
  }

  private boolean end() {
    List<Integer> ending = running.stream().filter(job -> start[job] + run(job) == now).toList();
    ending.forEach(
        job ->
            history
                .computeIfAbsent(jobs.get(job).user(), user -> new ArrayList<>())
                .add(0, run(job)));
    return running.removeAll(ending);
  }

  private boolean arrive(boolean predicts) {
    List<Integer> arriving =
        IntStream.range(0, jobs.size())
            .filter(
                job ->
                    jobs.get(job).submit() == now
                        && jobs.get(job).run() > 0
                        && jobs.get(job).cores() <= machine)
            .boxed()
            .toList();
    for (int job : arriving) {
      List<Long> past = history.getOrDefault(jobs.get(job).user(), List.of());
      boolean blind = predicts && jobs.get(job).limit() < 1;
      long most = blind ? 3600 : limit(job);
      expected[job] =
          predicts && past.size() >= 2 ? Math.min(most, (past.get(0) + past.get(1)) / 2) : most;
    }
    return queue.addAll(arriving);
  }

  private void begin(int job) {
    start[job] = now;
    queue.remove((Integer) job);
    running.add(job);
  }

  /**
   * The first second from which the job fits beside the running jobs and the others' reservations.
   */
  private long earliest(int job) {
    int[] used = new int[HORIZON + (int) Arrays.stream(expected).sum()];
    running.forEach(other -> occupy(used, other, start[other]));
    queue.stream()
        .filter(other -> other != job && planned[other] >= 0)
        .forEach(other -> occupy(used, other, planned[other]));
    return IntStream.range(now, used.length)
        .filter(
            from ->
                IntStream.range(from, from + (int) expected[job])
                    .allMatch(second -> used[second] + jobs.get(job).cores() <= machine))
        .findFirst()
        .orElseThrow();
  }

  private void occupy(int[] used, int job, long from) {
    LongStream.range(from, from + expected[job])
        .forEach(second -> used[(int) second] += jobs.get(job).cores());
  }
}
