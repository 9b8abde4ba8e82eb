package org.schedwright.analysis;

import java.util.HashMap;
import java.util.Map;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;

/**
 * Follows each job of a schedule to the end of its last attempt and of its last piece. A job is
 * known by the row of its first piece. Times are milliseconds.
 */
public final class WholeJobs {
  private final Attempts attempts;
  private final LongColumn pieces;
  private final boolean anySplit;

  /** Of the jobs that were requeued or suspended. */
  private final Map<Integer, Long> firstArrivals = new HashMap<>();

  private WholeJobs(Schedule schedule) {
    attempts = schedule.attempts();
    pieces = schedule.jobs().longs(JobFields.PIECE);
    anySplit = schedule.jobs().has(JobFields.PIECE);
    for (int row = pieces.size(); row < attempts.size(); row++) {
      firstArrivals.merge(attempts.job(row), attempts.arrival()[row], Math::min);
    }
  }

  public static WholeJobs of(ScenarioResult result) {
    return result.index().cached(WholeJobs.class, "", () -> new WholeJobs(result.schedule()));
  }

  /** True for a piece that goes on with the row before it. */
  public boolean continues(int row) {
    return anySplit
        && row > 0
        && row < pieces.size()
        && pieces.get(row) > 1
        && pieces.get(row - 1) == pieces.get(row) - 1;
  }

  /** The row of the job that a piece belongs to. */
  public int first(int piece) {
    int row = piece;
    while (continues(row)) {
      row--;
    }
    return row;
  }

  /** The last of the job's pieces that started. */
  private int last(int job) {
    int row = job;
    while (continues(row + 1) && attempts.started(row + 1)) {
      row++;
    }
    return row;
  }

  public boolean isSplit(int job) {
    return continues(job + 1);
  }

  public long waited(int job) {
    long sum = 0;
    for (int row = last(job); row >= job; row--) {
      sum += attempts.waited(row);
    }
    return sum;
  }

  /** Without what was thrown away. */
  public long ran(int job) {
    long sum = 0;
    for (int row = last(job); row >= job; row--) {
      sum += attempts.ran(row) + attempts.history(row).kept();
    }
    return sum;
  }

  /** From its first joining the queue. */
  public long timeToFinish(int job) {
    long arrival = attempts.arrival()[job];
    return attempts.end()[last(job)]
        - (firstArrivals.isEmpty() ? arrival : firstArrivals.getOrDefault(job, arrival));
  }

  public double boundedSlowdown(int job) {
    return isSplit(job)
        ? Math.max(1, (double) timeToFinish(job) / Math.max(ran(job), JobColumns.SLOWDOWN_FLOOR))
        : JobColumns.boundedSlowdown(attempts, job);
  }
}
