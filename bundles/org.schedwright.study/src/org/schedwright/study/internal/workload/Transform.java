package org.schedwright.study.internal.workload;

import java.util.function.Function;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobTable;

/** Makes one table of jobs from another. With its default settings it changes nothing. */
public interface Transform extends Plugin {
  /** What a transform works on. */
  record Input(
      JobTable jobs,
      Settings settings,
      TransformSpec spec,
      Function<WorkloadSpec, JobTable> workloads) {}

  JobTable apply(Input input);

  /** True if it only drops jobs, so that the record of the others still stands. */
  default boolean keepsRecord() {
    return false;
  }

  /** True if a replay of what it leaves should still come near the record. */
  default boolean keepsHistory() {
    return false;
  }

  /** False if it is useless without content that no setting path can give. */
  default boolean worksBySettingsAlone() {
    return true;
  }
}
