package org.schedwright.simulator.internal.jobs;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.schedwright.model.table.ColumnBuilder;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Jobs;

/**
 * Waiting jobs in batches. The jobs of a batch are alike, have consecutive numbers, and take one
 * place in the queue.
 */
final class AlikeJobs {
  private static final List<Field> TEXTS =
      List.of(
          JobFields.USER,
          JobFields.ARRAY,
          JobFields.GROUP,
          JobFields.ACCOUNT,
          JobFields.QUEUE,
          JobFields.PARTITION,
          JobFields.QOS,
          JobFields.GPU_TYPE,
          JobFields.FEATURES,
          JobFields.RESERVATION,
          JobFields.LICENCES,
          JobFields.WHOLE_JOB);
  private static final List<Field> NUMBERS =
      List.of(
          JobFields.MEMORY,
          JobFields.GPUS,
          JobFields.SLICES,
          JobFields.SHARDS,
          JobFields.NODES,
          JobFields.LEAST_NODES,
          JobFields.THROTTLE,
          JobFields.LIMIT);

  private final JobStates jobs;
  private final IntToDoubleFunction[] attributes;

  /** By job: its batch, counted from 1, which is negated once the job has left it. */
  private int[] batchOf;

  /** By batch. It is empty once its first lies beyond its last. */
  private int[] firsts;

  private int[] lasts;
  private int[] kins;
  private int count;

  AlikeJobs(JobStates jobs) {
    this.jobs = jobs;
    List<Field> present = jobs.fields();
    attributes =
        Stream.concat(
                TEXTS.stream()
                    .filter(present::contains)
                    .map(jobs::codes)
                    .<IntToDoubleFunction>map(codes -> codes::applyAsInt),
                NUMBERS.stream().filter(present::contains).map(field -> jobs.numbers(field, -1)))
            .toArray(IntToDoubleFunction[]::new);
    batchOf = new int[jobs.count()];
    firsts = new int[jobs.count() + 1];
    lasts = new int[firsts.length];
    kins = new int[firsts.length];
  }

  /** Returns a new batch of this job alone. Its kin is that of another batch, or with 0 its own. */
  int open(int job, int kin) {
    if (++count == firsts.length) {
      firsts = Arrays.copyOf(firsts, ColumnBuilder.capacity(count));
      lasts = Arrays.copyOf(lasts, firsts.length);
      kins = Arrays.copyOf(kins, firsts.length);
    }
    firsts[count] = job;
    kins[count] = kin == 0 ? count : kin;
    put(job, count);
    return count;
  }

  private void put(int job, int batch) {
    if (job >= batchOf.length) {
      batchOf = Arrays.copyOf(batchOf, ColumnBuilder.capacity(job));
    }
    batchOf[job] = batch;
    lasts[batch] = job;
  }

  /** False if the job does not belong there. */
  boolean join(int batch, int job) {
    int last = lasts[batch];
    if (last != job - 1 || batchOf[last] != batch || !areAlike(last, job)) {
      return false;
    }
    put(job, batch);
    return true;
  }

  private boolean areAlike(int one, int other) {
    boolean alike =
        jobs.arrival[one] == jobs.arrival[other]
            && jobs.cores[one] == jobs.cores[other]
            && jobs.limit[one] == jobs.limit[other]
            && jobs.expected[one] == jobs.expected[other]
            && !jobs.suspended.get(one)
            && !jobs.suspended.get(other);
    for (int i = 0; alike && i < attributes.length; i++) {
      alike = attributes[i].applyAsDouble(one) == attributes[i].applyAsDouble(other);
    }
    return alike;
  }

  /** Returns true if that has emptied its batch. */
  boolean remove(int job) {
    int batch = batchOf[job];
    batchOf[job] = -batch;
    while (firsts[batch] <= lasts[batch] && batchOf[firsts[batch]] != batch) {
      firsts[batch]++;
    }
    while (firsts[batch] <= lasts[batch] && batchOf[lasts[batch]] != batch) {
      lasts[batch]--;
    }
    return firsts[batch] > lasts[batch];
  }

  boolean contains(int job) {
    return job < batchOf.length && batchOf[job] > 0;
  }

  /** The one that it is in, or was in last. */
  int batchOf(int job) {
    return Math.abs(batchOf[job]);
  }

  int first(int batch) {
    return firsts[batch];
  }

  int last(int batch) {
    return lasts[batch];
  }

  int kin(int batch) {
    return kins[batch];
  }

  boolean isFollowedAtOnce(int job) {
    return job + 1 < batchOf.length && batchOf[job + 1] == batchOf(job);
  }

  /** Within its batch, or none. */
  int after(int job) {
    int batch = batchOf(job);
    for (int next = Math.max(job + 1, firsts[batch]); next <= lasts[batch]; next++) {
      if (batchOf[next] == batch) {
        return next;
      }
    }
    return Jobs.NONE;
  }
}
