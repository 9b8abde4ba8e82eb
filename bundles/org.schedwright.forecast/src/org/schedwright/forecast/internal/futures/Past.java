package org.schedwright.forecast.internal.futures;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.schedwright.model.InputException;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.StepFunction;
import org.schedwright.model.table.TextColumn;

/**
 * A log's jobs by when each came, started and left. Whoever stands at a moment reads only what is
 * no later than that.
 */
public final class Past {
  public static final long NEVER = Long.MAX_VALUE;

  public final JobTable jobs;
  public final long[] submit;
  public final long[] arrival;

  /**
   * {@link #NEVER} for a job that had not started when the log was written, or left without
   * starting.
   */
  public final long[] start;

  public final long[] end;

  /** 0 for a job with none. */
  public final long[] limit;

  public final int[] cores;
  public final int[] user;

  /** The jobs that are known to have been in the queue. */
  final int[] bySubmit;

  final int[] byStart;
  final int[] byEnd;
  private final List<int[]> ownByStart;
  private final List<int[]> ownByEnd;
  private final long lastEvent;

  public Past(JobTable jobs) {
    this.jobs = jobs;
    int[] all = Rows.all(jobs.size());
    LongColumn starts = jobs.longs(JobFields.START);
    TextColumn users = jobs.texts(JobFields.USER);
    submit = values(jobs.longs(JobFields.SUBMIT)::get);
    LongColumn arrivals = jobs.arrivals();
    start = values(job -> starts.isMissing(job) ? NEVER : Math.max(submit[job], starts.get(job)));
    arrival = values(job -> Math.min(arrivals.get(job), start[job]));
    end = values(ends());
    LongColumn limits = jobs.longs(JobFields.LIMIT);
    limit = values(job -> Math.max(0, limits.get(job)));
    LongColumn sizes = jobs.longs(JobFields.CORES);
    cores = Arrays.stream(all).map(job -> (int) Math.max(0, sizes.get(job))).toArray();
    user = Arrays.stream(all).map(job -> users.code(job) + 1).toArray();
    bySubmit =
        Sorting.sorted(
            Rows.where(
                all, job -> submit[job] != LongColumn.MISSING && end[job] != LongColumn.MISSING),
            job -> submit[job]);
    byStart = Sorting.sorted(Rows.where(bySubmit, job -> start[job] != NEVER), job -> start[job]);
    byEnd =
        Sorting.sorted(
            Rows.where(byStart, job -> end[job] != NEVER && end[job] > start[job]),
            job -> end[job]);
    ownByStart = byUser(byStart, users.names().size() + 1);
    ownByEnd = byUser(byEnd, users.names().size() + 1);
    LongColumn runs = jobs.longs(JobFields.RUN);
    lastEvent =
        Arrays.stream(bySubmit)
            .mapToLong(
                job ->
                    start[job] == NEVER
                        ? Math.max(submit[job], end[job] == NEVER ? submit[job] : end[job])
                        : start[job] + Math.max(0, runs.get(job)))
            .max()
            .orElse(0);
  }

  private long[] values(IntToLongFunction value) {
    return IntStream.range(0, jobs.size()).mapToLong(value).toArray();
  }

  /** Missing for a job of which the log does not say how long it was there. */
  private IntToLongFunction ends() {
    TextColumn states = jobs.texts(JobFields.STATE);
    LongColumn runs = jobs.longs(JobFields.RUN);
    LongColumn ends = jobs.longs(JobFields.END);
    return job -> {
      if (states.get(job).equals(JobFields.RUNNING) || states.get(job).equals(JobFields.PENDING)) {
        return NEVER;
      }
      return start[job] == NEVER ? ends.get(job) : start[job] + Math.max(0, runs.get(job));
    };
  }

  private List<int[]> byUser(int[] order, int users) {
    return Rows.byClass(Arrays.stream(order).map(job -> user[job]).toArray(), users).stream()
        .map(places -> Arrays.stream(places).map(place -> order[place]).toArray())
        .toList();
  }

  /** Fails for a log that cannot tell who waited when. */
  public static Past of(JobTable jobs) {
    var past = new Past(jobs);
    if (past.bySubmit.length == 0) {
      throw new InputException(
          "A forecast needs a log that records when its jobs started, or which are waiting.");
    }
    return past;
  }

  public long first() {
    return submit[bySubmit[0]];
  }

  public long lastSubmit(long now) {
    return submit[bySubmit[Math.max(0, upTo(bySubmit, submit, now) - 1)]];
  }

  public long lastEvent() {
    return lastEvent;
  }

  /** False for a mere listing of the queue, in which no job has ended. */
  public boolean hasHistory() {
    return byEnd.length > 0;
  }

  /**
   * How many of some jobs, which are in the order of these times, have theirs no later than the
   * moment.
   */
  static int upTo(int[] order, long[] times, long moment) {
    int low = 0;
    for (int high = order.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (times[order[middle]] <= moment) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** In the order of their submission. */
  public int[] present(long now) {
    return Rows.where(Arrays.copyOf(bySubmit, upTo(bySubmit, submit, now)), job -> end[job] > now);
  }

  private static int[] latest(int[] order, long[] times, long now, int most) {
    int count = upTo(order, times, now);
    return IntStream.range(0, Math.min(most, count)).map(age -> order[count - 1 - age]).toArray();
  }

  /** The last jobs of a user to have ended, the newest first. User -1 is everyone. */
  int[] lastEnded(int who, long now, int most) {
    return latest(who < 0 ? byEnd : ownByEnd.get(who), end, now, most);
  }

  /** The same for starts. */
  public int[] lastStarted(int who, long now, int most) {
    return latest(who < 0 ? byStart : ownByStart.get(who), start, now, most);
  }

  /** The most cores that were in use at once. */
  public int peak(long now) {
    return StepFunction.of(
            Arrays.copyOf(byStart, upTo(byStart, start, now)),
            job -> start[job],
            job -> Math.min(end[job], now + 1),
            job -> cores[job])
        .peak(first(), now + 1);
  }

  /** When most jobs were waiting, in the later half of the log. */
  public long busiest() {
    long from = (first() + lastEvent) / 2;
    return StepFunction.of(
            Rows.where(byStart, job -> start[job] > from),
            job -> Math.max(from, arrival[job]),
            job -> start[job],
            job -> 1)
        .firstPeak()
        .orElse(lastEvent);
  }
}
