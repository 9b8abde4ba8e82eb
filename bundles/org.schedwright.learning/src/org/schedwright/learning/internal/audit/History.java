package org.schedwright.learning.internal.audit;

import java.util.Arrays;
import org.schedwright.model.Durations;
import org.schedwright.model.Lazy;
import org.schedwright.model.Span;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.StepFunction;

/**
 * The jobs that a log records as having run, as arrays by row. Times are milliseconds in whole
 * seconds.
 */
public final class History {
  public static final int CORES = 0;
  public static final int GPUS = 1;
  public static final int MEMORY = 2;
  public static final int RESOURCES = 3;

  public final JobTable jobs;
  public final long[] arrival;
  public final long[] start;
  public final long[] end;

  /** Its run time, where it gave none. */
  public final long[] limit;

  /** By resource and row. Memory is in MiB. */
  public final int[][] needs;

  /** The rows that ran, in three orders. */
  public final int[] byArrival;

  public final int[] byStart;
  public final int[] byEnd;

  /** From the first arrival to the last end. */
  public final Span span;

  /** After it the log lacks the jobs that were in the way, so it is no evidence of a rule. */
  public final long lastArrival;

  public final double totalWait;
  public final StepFunction waiting;

  public final Lazy<Hosts> hosts = new Lazy<>(() -> new Hosts(this));

  public History(JobTable jobs) {
    this.jobs = jobs;
    int size = jobs.size();
    LongColumn arrivals = jobs.arrivals();
    LongColumn starts = jobs.longs(JobFields.START);
    LongColumn runs = jobs.longs(JobFields.RUN);
    LongColumn limits = jobs.longs(JobFields.LIMIT);
    LongColumn cores = jobs.longs(JobFields.CORES);
    LongColumn gpus = jobs.longs(JobFields.GPUS);
    LongColumn memory = jobs.longs(JobFields.MEMORY);
    int[] rows =
        Rows.where(
            Rows.all(size),
            row ->
                !arrivals.isMissing(row)
                    && !starts.isMissing(row)
                    && runs.get(row) >= Durations.SECOND
                    && cores.get(row) > 0);
    arrival = new long[size];
    start = new long[size];
    end = new long[size];
    limit = new long[size];
    needs = new int[RESOURCES][size];
    for (int row : rows) {
      start[row] = Durations.floorToSecond(starts.get(row));
      arrival[row] = Math.min(start[row], Durations.floorToSecond(arrivals.get(row)));
      end[row] = start[row] + Durations.floorToSecond(runs.get(row));
      limit[row] =
          limits.get(row) < Durations.SECOND
              ? end[row] - start[row]
              : Durations.floorToSecond(limits.get(row));
      needs[CORES][row] = (int) Math.min(Integer.MAX_VALUE, cores.get(row));
      needs[GPUS][row] = (int) Math.max(0, gpus.get(row));
      needs[MEMORY][row] =
          (int)
              Math.min(
                  Integer.MAX_VALUE,
                  Math.max(0, memory.get(row)) * (double) needs[CORES][row] / (1 << 20));
    }
    byArrival = Sorting.sorted(rows, row -> arrival[row]);
    byStart = Sorting.sorted(rows, row -> start[row]);
    byEnd = Sorting.sorted(rows, row -> end[row]);
    span =
        rows.length == 0
            ? new Span(0, 0)
            : new Span(arrival[byArrival[0]], end[byEnd[rows.length - 1]]);
    lastArrival = rows.length == 0 ? 0 : arrival[byArrival[rows.length - 1]];
    totalWait = Arrays.stream(rows).mapToDouble(this::waited).sum();
    waiting =
        StepFunction.of(
            Rows.where(byStart, row -> waited(row) > 0),
            row -> arrival[row],
            row -> start[row],
            row -> 1);
  }

  public long waited(int row) {
    return start[row] - arrival[row];
  }

  public int cores(int row) {
    return needs[CORES][row];
  }

  public boolean ran(int row) {
    return end[row] > start[row];
  }

  public int week(long time) {
    return (int) ((time - span.from()) / Durations.WEEK);
  }

  /** From the first arrival to the last. */
  public long length() {
    return lastArrival - span.from();
  }

  /** The log as it would have been exported with only the jobs that were submitted in a span. */
  public History within(Span time) {
    LongColumn submits = jobs.longs(JobFields.SUBMIT);
    int[] rows = Rows.where(Rows.all(jobs.size()), row -> time.contains(submits.get(row)));
    return rows.length == jobs.size() ? this : new History(jobs.select(rows));
  }

  public String day(long time) {
    return jobs.clock().formatDay(time);
  }

  public StepFunction inUse(int resource) {
    return StepFunction.of(
        byStart, row -> start[row], row -> end[row], row -> needs[resource][row]);
  }

  public boolean endsAt(long time) {
    int low = 0;
    for (int high = byEnd.length; low < high; ) {
      int middle = low + high >>> 1;
      if (end[byEnd[middle]] < time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low < byEnd.length && end[byEnd[low]] == time;
  }

  public String date(long time) {
    return jobs.clock().format(time);
  }
}
