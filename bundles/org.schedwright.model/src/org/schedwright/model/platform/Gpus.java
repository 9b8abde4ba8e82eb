package org.schedwright.model.platform;

import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;

/** GPUs, with MIG instances and shards as parts of one. */
public final class Gpus {
  /** A MIG instance is so many sevenths of its GPU. */
  public static final int SLICES = 7;

  private Gpus() {}

  /** What each job holds, given its numeric columns with 0 for a missing value. */
  public static IntToDoubleFunction held(
      Function<Field, IntToDoubleFunction> numbers, Machine machine) {
    IntToDoubleFunction whole = numbers.apply(JobFields.GPUS);
    IntToDoubleFunction slices = numbers.apply(JobFields.SLICES);
    IntToDoubleFunction shards = numbers.apply(JobFields.SHARDS);
    double perGpu = machine.shards();
    return job ->
        (slices.applyAsDouble(job) > 0
                ? slices.applyAsDouble(job) / SLICES
                : whole.applyAsDouble(job))
            + shards.applyAsDouble(job) / perGpu;
  }
}
