package org.schedwright.study.internal.workload;

import java.util.function.Function;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobTable;
import org.schedwright.study.Transform;

/** A transform that is useless without content that no setting can give. */
public interface ContentTransform extends Transform {
  JobTable apply(
      JobTable jobs,
      Settings settings,
      TransformSpec content,
      Function<WorkloadSpec, JobTable> workloads);

  @Override
  default JobTable apply(JobTable jobs, Settings settings) {
    return jobs;
  }
}
