package org.schedwright.model.table;

import java.util.Arrays;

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
}
