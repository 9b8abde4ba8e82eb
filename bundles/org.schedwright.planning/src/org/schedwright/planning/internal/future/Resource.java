package org.schedwright.planning.internal.future;

import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;

/** What a job mainly takes, and a machine runs out of. */
public enum Resource {
  CORES("cores"),
  GPUS("GPUs");

  public final String noun;

  Resource(String noun) {
    this.noun = noun;
  }

  public static IntFunction<Resource> of(JobTable jobs) {
    LongColumn gpus = jobs.longs(JobFields.GPUS);
    return job -> gpus.get(job) > 0 ? GPUS : CORES;
  }

  /** How many a machine has. The cores of GPU nodes count only where there are no others. */
  public double of(Machine machine) {
    long plain = machine.total(group -> group.gpus() > 0 ? 0 : group.cores());
    return this == GPUS ? machine.total(NodeGroup::gpus) : plain > 0 ? plain : machine.cores();
  }

  /** By job, in milliseconds of one core or GPU. */
  public static IntToDoubleFunction work(JobTable jobs) {
    LongColumn gpus = jobs.longs(JobFields.GPUS);
    LongColumn cores = jobs.longs(JobFields.CORES);
    LongColumn runs = jobs.longs(JobFields.RUN);
    return job -> (double) (gpus.get(job) > 0 ? gpus : cores).get(job) * runs.get(job);
  }
}
