package org.schedwright.learning.internal.audit;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.simulator.RandomStreams;

/**
 * A sample of the moments at which a job had room and nothing explains its wait, in order of time.
 * Each stands for so many milliseconds of waiting.
 */
public record Sightings(int[] jobs, long[] times, double weight) {
  private static final int MOST = 100_000;

  public static Sightings of(History history, Premises premises, Progress progress) {
    long step = Math.max(Durations.MINUTE, (long) (history.totalWait / MOST));
    IntStream.Builder jobs = IntStream.builder();
    LongStream.Builder times = LongStream.builder();
    long[] owed = new long[history.jobs.size()];
    Arrays.setAll(owed, row -> (long) (step * RandomStreams.uniform(1, row)));
    new Walk(history, premises)
        .run(
            (walk, job, cause) -> {
              long from = walk.now;
              long to = Math.min(Math.min(walk.until, history.start[job]), history.lastArrival);
              owed[job] += cause == WaitCause.UNEXPLAINED ? Math.max(0, to - from) : 0;
              for (; owed[job] >= step; owed[job] -= step) {
                jobs.add(job);
                times.add(from + owed[job] % (to - from));
              }
            },
            progress);
    var all = new Sightings(jobs.build().toArray(), times.build().toArray(), step);
    int[] order = Sorting.sorted(Rows.all(all.size()), i -> all.times[i]);
    return new Sightings(
        Arrays.stream(order).map(i -> all.jobs[i]).toArray(),
        Arrays.stream(order).mapToLong(i -> all.times[i]).toArray(),
        step);
  }

  public int size() {
    return jobs.length;
  }
}
