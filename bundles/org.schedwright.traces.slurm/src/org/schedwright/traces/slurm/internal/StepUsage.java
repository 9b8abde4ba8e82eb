package org.schedwright.traces.slurm.internal;

import java.util.Map;
import org.schedwright.model.table.JobFields;
import org.schedwright.traces.JobRecord;
import org.schedwright.traces.Notation;
import org.schedwright.traces.Values;

/** What a job has used, by its own row and those of its steps. */
final class StepUsage {
  private final Notation notation;
  private long memory = Values.MISSING;
  private long cpuTime;

  /** In percent of one GPU, times milliseconds. */
  private double gpuTime = Double.NaN;

  StepUsage(Notation notation) {
    this.notation = notation;
  }

  /** Steps are taken to run one after another, so the job's peak is that of its largest. */
  void add(SlurmJobs.Row row, boolean isStep) {
    String total = row.get(SacctColumn.TRES_USAGE_IN_TOT);
    String each = total.isEmpty() ? row.get(SacctColumn.TRES_USAGE_IN_AVE) : "";
    cpuTime += isStep ? Math.max(0, Values.clock(row.get(SacctColumn.TOTAL_CPU))) : 0;
    if (total.isEmpty() && each.isEmpty() && row.get(SacctColumn.MAX_RSS).isEmpty()) {
      return;
    }
    Map<String, String> used = Tres.items(total + each);
    // MaxRSS is that of the largest task, and every node has one at least.
    long tasks =
        Math.max(
            1,
            Math.max(
                Tres.count(row.get(SacctColumn.N_TASKS)),
                Tres.count(row.get(SacctColumn.N_NODES))));
    long factor = total.isEmpty() ? tasks : 1;
    long peak =
        Values.first(
            Values.times(Values.size(used.getOrDefault("mem", ""), 1), factor),
            Values.times(notation.size(row.get(SacctColumn.MAX_RSS), 1), tasks));
    memory = Math.max(memory, peak);
    long busy = Values.whole(used.getOrDefault("gres/gpuutil", ""));
    if (busy >= 0) {
      long elapsed =
          Values.first(
              Values.seconds(row.get(SacctColumn.ELAPSED_RAW)),
              Values.clock(row.get(SacctColumn.ELAPSED)));
      gpuTime =
          (Double.isNaN(gpuTime) ? 0 : gpuTime) + (double) busy * factor * Math.max(0, elapsed);
    }
  }

  void writeTo(JobRecord job) {
    job.usedMemory = Values.unlessZero(memory);
    job.cpuTime = Values.first(job.cpuTime, Values.unlessZero(cpuTime));
    job.forEachDetail(
        (field, text) -> {},
        (field, gpus) -> {
          if (field.equals(JobFields.GPUS) && gpus > 0 && job.run > 0 && !Double.isNaN(gpuTime)) {
            job.put(JobFields.GPU_USE, Math.min(100, Math.round(gpuTime / gpus / job.run)));
            // Slurm keeps each task's highest reading, and the totals and averages are over tasks.
            job.put(JobFields.GPU_USE_IS_PEAK, 1);
          }
        });
  }
}
