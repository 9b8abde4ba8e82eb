package org.schedwright.model.table;

import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/** A batch is an array, or else what one user submits at one instant. */
public final class Batches {
  private Batches() {}

  /** By job, the first row of its batch. */
  public static int[] heads(JobTable jobs) {
    TextColumn arrays = jobs.texts(JobFields.ARRAY);
    TextColumn users = jobs.texts(JobFields.USER);
    LongColumn submits = jobs.longs(JobFields.SUBMIT);
    int[] heads = new int[jobs.size()];
    int[] ofArray = new int[arrays.names().size()];
    int[] ofUser = new int[users.names().size() + 1];
    Arrays.fill(ofArray, -1);
    Arrays.fill(ofUser, -1);
    for (int job : Sorting.sorted(Rows.all(jobs.size()), job -> Math.max(-1, submits.get(job)))) {
      boolean alone = arrays.isMissing(job);
      int[] latest = alone ? ofUser : ofArray;
      int place = alone ? users.code(job) + 1 : arrays.code(job);
      if (latest[place] < 0 || alone && submits.get(latest[place]) != submits.get(job)) {
        latest[place] = job;
      }
      heads[job] = latest[place];
    }
    return heads;
  }

  /**
   * Some rows of a table, each moved in time. A row may come more than once, and its sendings are
   * then other jobs, in other arrays.
   *
   * @param rounds by place, what tells the sendings of one job apart. Round 0 keeps its key.
   */
  public static JobTable copies(
      JobTable jobs, int[] rows, IntUnaryOperator rounds, IntToLongFunction shifts) {
    JobTable moved = jobs.select(rows).shifted(shifts);
    LongColumn keys = moved.longs(JobFields.KEY);
    TextColumn arrays = moved.texts(JobFields.ARRAY);
    JobTable apart =
        !moved.has(JobFields.ARRAY)
            ? moved
            : moved.with(
                TextColumn.of(
                    JobFields.ARRAY,
                    rows.length,
                    row ->
                        arrays.isMissing(row)
                            ? ""
                            : arrays.get(row) + "/" + (rounds.applyAsInt(row) + 1)));
    return !moved.has(JobFields.KEY)
        ? apart
        : apart.with(
            LongColumn.of(
                JobFields.KEY,
                rows.length,
                row -> keys.get(row) ^ (long) rounds.applyAsInt(row) << Integer.SIZE));
  }
}
