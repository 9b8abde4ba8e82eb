package org.schedwright.energy.internal.model;

import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;

/** How busy each job kept what it held, from 0 to 1. It is 1 where the log does not say. */
public record Use(LongColumn cpu, LongColumn run, LongColumn gpu) {
  public static Use of(JobTable jobs) {
    return new Use(
        jobs.longs(JobFields.CPU_TIME), jobs.longs(JobFields.RUN), jobs.longs(JobFields.GPU_USE));
  }

  public double ofCores(int job) {
    return cpu.isMissing(job) || run.get(job) <= 0
        ? 1
        : Math.min(1, cpu.number(job) / run.get(job));
  }

  public double ofGpus(int job) {
    return gpu.isMissing(job) ? 1 : Math.min(1, gpu.number(job) / 100);
  }
}
