package org.schedwright.study.internal.workload;

import java.util.List;
import java.util.Optional;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;

/**
 * One transform as a value.
 *
 * @param other the workload that a merge brings in
 * @param jobs the jobs added by hand
 * @param parts those of the platform that it reads
 */
public record TransformSpec(
    PluginConfig config,
    Optional<WorkloadSpec> other,
    List<TypedJob> jobs,
    List<PartConfig> parts) {
  /** A job added by hand. Times are seconds; a limit of 0 is none. */
  public record TypedJob(
      String name, String user, long submit, long runTime, long timeLimit, int cores) {}

  public static TransformSpec of(PluginConfig config) {
    return new TransformSpec(config, Optional.empty(), List.of(), List.of());
  }

  public TransformSpec with(PluginConfig changed) {
    return new TransformSpec(changed, other, jobs, parts);
  }
}
