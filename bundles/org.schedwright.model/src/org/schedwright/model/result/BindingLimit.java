package org.schedwright.model.result;

import org.schedwright.model.Durations;
import org.schedwright.model.platform.Cap;
import org.schedwright.model.table.Unit;

/**
 * The limit on running jobs that holds a job back.
 *
 * @param most in the measure's unit
 * @param holders whose jobs count together, such as "each user" or "account astro"
 * @param perUser true if only the jobs of the waiting job's own user count
 * @param setting how its setting's path ends, such as "qos.normal.gpusPerUser" or "limit.cores"
 */
public record BindingLimit(
    Cap.Measure measure, long most, String holders, boolean perUser, String setting) {
  /** Such as "24 GPUs". */
  public String amount() {
    return switch (measure) {
      case JOBS, SUBMITTED -> Unit.count(most, "job");
      case CORES -> Unit.count(most, "core");
      case GPUS -> Unit.count(most, "GPU");
      case NODES -> Unit.count(most, "node");
      case MEMORY -> Unit.count(most) + " MiB";
      case CORE_MINUTES -> Unit.count(most, "core-minute");
      case GPU_MINUTES -> Unit.count(most, "GPU-minute");
      case TIME -> Durations.format(most * Durations.MINUTE);
    };
  }

  /** Such as "24 GPUs for each user". */
  public String describe() {
    return amount() + " for " + holders;
  }
}
