package org.schedwright.model.result;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import org.schedwright.model.Durations;
import org.schedwright.model.table.LongColumn;

/**
 * What became of each job, as columns. Row i, for each of the workload's jobs, is that job's last
 * attempt. Earlier attempts of requeued jobs follow. Nobody may change the arrays.
 *
 * @param arrival when the attempt joined the queue; this and the other times may be {@link
 *     LongColumn#MISSING}
 * @param backfilled the attempts that started while a job ahead of them waited
 * @param earlier the job of each earlier attempt
 * @param histories of the jobs that had earlier attempts
 */
public record Attempts(
    long[] arrival,
    long[] start,
    long[] end,
    int[] cores,
    Fate[] fate,
    BitSet backfilled,
    int[] earlier,
    Map<Integer, History> histories) {
  /**
   * The sums of a job's earlier attempts, in milliseconds.
   *
   * @param lost run time that was thrown away
   * @param kept run time before a suspension
   */
  public record History(long waited, long lost, long kept) {
    public static final History NONE = new History(0, 0, 0);
  }

  /** Nothing for an earlier attempt. */
  public History history(int row) {
    return histories.isEmpty() ? History.NONE : histories.getOrDefault(row, History.NONE);
  }

  public int size() {
    return start.length;
  }

  public int job(int row) {
    int jobs = start.length - earlier.length;
    return row < jobs ? row : earlier[row - jobs];
  }

  public boolean started(int row) {
    return start[row] != LongColumn.MISSING;
  }

  public int[] startedRows() {
    int[] rows = new int[size()];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      rows[count] = row;
      count += started(row) ? 1 : 0;
    }
    return count == rows.length ? rows : Arrays.copyOf(rows, count);
  }

  /** In milliseconds, for an attempt that started. A job's last attempt counts the waits of all. */
  public long waited(int row) {
    return start[row] - arrival[row] + history(row).waited;
  }

  /** In milliseconds, for an attempt that started. */
  public long ran(int row) {
    return end[row] - start[row];
  }

  /** 0 for an attempt that did not start. */
  public double coreHours(int row) {
    return started(row) ? (double) cores[row] * ran(row) / Durations.HOUR : 0;
  }
}
