package org.schedwright.traces.internal;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.traces.Values;

/**
 * Finds the rows that are of one job: those with the same cluster, id and submit time. Of these,
 * rows with the same start repeat one attempt, and the others are successive attempts.
 */
final class JobIdentity {
  /** A job is not compared with more of its own attempts than this. */
  private static final int MAX_ATTEMPTS = 1000;

  private static final List<String> UNFINISHED =
      List.of(JobFields.PENDING, JobFields.RUNNING, JobFields.REQUEUED);

  /** Decides whether two rows may be one job at all. */
  interface Match {
    boolean test(int row, int earlier);
  }

  private final JobTable jobs;
  private final LongColumn number;
  private final TextColumn id;
  private final TextColumn cluster;
  private final TextColumn state;
  private final LongColumn submit;
  private final LongColumn start;
  private final LongColumn run;

  /** The row before each row that is of the same job, or -1. */
  private final int[] previous;

  private final BitSet repeats = new BitSet();

  JobIdentity(JobTable jobs) {
    this.jobs = jobs;
    number = jobs.longs(JobFields.NUMBER);
    id = jobs.texts(JobFields.ID);
    cluster = jobs.texts(JobFields.CLUSTER);
    state = jobs.texts(JobFields.STATE);
    submit = jobs.longs(JobFields.SUBMIT);
    start = jobs.longs(JobFields.START);
    run = jobs.longs(JobFields.RUN);
    previous = new int[jobs.size()];
    // Open addressing on rows, since an object per job would cost more than the table.
    int[] latest = new int[Integer.highestOneBit(jobs.size() + 1) << 2];
    Arrays.fill(latest, -1);
    for (int row = 0; row < jobs.size(); row++) {
      int slot = hash(row) & latest.length - 1;
      while (latest[slot] >= 0 && !sameJob(row, latest[slot])) {
        slot = slot + 1 & latest.length - 1;
      }
      previous[row] = latest[slot];
      latest[slot] = row;
    }
  }

  private IntStream laterRows() {
    return IntStream.range(0, previous.length).filter(row -> previous[row] >= 0);
  }

  void findRepeats(Match comparable) {
    laterRows().forEach(row -> findRepeat(row, comparable));
  }

  /** True if two rows of one job ran at once, which no two attempts do, and yet are not alike. */
  boolean hasSharedIds() {
    return laterRows()
        .anyMatch(
            row ->
                earlierRows(row)
                    .anyMatch(
                        other ->
                            differ(row, other)
                                && !jobs.id(row).isEmpty()
                                && start.get(row) < start.get(other) + run.get(other)
                                && start.get(other) < start.get(row) + run.get(row)));
  }

  /** True if both have ended, and not at the same times. */
  boolean differ(int row, int other) {
    return Math.min(progress(row), progress(other)) == UNFINISHED.size()
        && !run.isMissing(row)
        && !run.isMissing(other)
        && (run.get(row) != run.get(other) || start.get(row) != start.get(other));
  }

  /** Each row's id, where other rows have it too. */
  TextColumn arrays() {
    var shared = new BitSet();
    laterRows()
        .filter(row -> !repeats.get(row))
        .forEach(
            row -> {
              shared.set(row);
              shared.set(previous[row]);
            });
    return TextColumn.of(
        JobFields.ARRAY, previous.length, row -> shared.get(row) ? jobs.id(row) : "");
  }

  private int hash(int row) {
    long mixed =
        ((number.get(row) * 31 + id.code(row)) * 1_000_003 + submit.get(row)) * 0x9E3779B97F4A7C15L;
    return (int) (mixed >>> Integer.SIZE);
  }

  private boolean sameJob(int a, int b) {
    return number.get(a) == number.get(b)
        && id.code(a) == id.code(b)
        && submit.get(a) == submit.get(b)
        && cluster.code(a) == cluster.code(b);
  }

  private IntStream earlierRows(int row) {
    return IntStream.iterate(previous[row], earlier -> earlier >= 0, earlier -> previous[earlier])
        .limit(MAX_ATTEMPTS)
        .filter(earlier -> !repeats.get(earlier));
  }

  private void findRepeat(int row, Match comparable) {
    earlierRows(row)
        .filter(
            earlier ->
                comparable.test(row, earlier)
                    && (start.get(row) == start.get(earlier)
                        || progress(row) == 0
                        || progress(earlier) == 0))
        .findFirst()
        .ifPresent(earlier -> repeats.set(knowsMore(row, earlier) ? earlier : row));
  }

  /** 0 while pending, and highest once ended. */
  private int progress(int row) {
    int stage = UNFINISHED.indexOf(state.get(row));
    return stage < 0 ? UNFINISHED.size() : stage;
  }

  private boolean knowsMore(int row, int other) {
    return progress(row) == progress(other)
        ? run.get(row) > run.get(other)
        : progress(row) > progress(other);
  }

  /** The rows that say nothing that another row does not. */
  IntStream repeats() {
    return repeats.stream();
  }

  /** Each attempt once, of a table with the same rows. */
  JobTable distinct(JobTable rows) {
    return repeats.isEmpty()
        ? rows
        : rows.select(IntStream.range(0, jobs.size()).filter(row -> !repeats.get(row)).toArray());
  }

  /** An attempt that follows a broken-off one is eligible only from that one's end. */
  JobTable linked() {
    LongColumn stated = jobs.longs(JobFields.ELIGIBLE);
    long[] eligible = new long[jobs.size()];
    Arrays.setAll(eligible, stated::get);
    for (int row = 0; row < eligible.length; row++) {
      if (previous[row] >= 0
          && !repeats.get(row)
          && !(number.isMissing(row) && id.isMissing(row))) {
        int later = row;
        earlierRows(row)
            .forEach(
                other -> {
                  follow(later, other, eligible);
                  follow(other, later, eligible);
                });
      }
    }
    if (Arrays.stream(eligible).noneMatch(Values::isKnown)) {
      return jobs;
    }
    return jobs.with(LongColumn.of(JobFields.ELIGIBLE, eligible))
        .with(
            LongColumn.of(
                JobFields.HELD,
                eligible.length,
                row -> Values.minus(eligible[row], submit.get(row))));
  }

  private void follow(int row, int before, long[] eligible) {
    long end = Values.plus(start.get(before), run.get(before));
    boolean brokenOff =
        state.get(before).equals(JobFields.REQUEUED) || state.get(before).equals(JobFields.FAILED);
    if (brokenOff && end > submit.get(row) && end <= start.get(row) && !submit.isMissing(row)) {
      eligible[row] = Math.max(eligible[row], end);
    }
  }
}
