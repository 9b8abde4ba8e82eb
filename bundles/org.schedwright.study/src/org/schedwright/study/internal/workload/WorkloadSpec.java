package org.schedwright.study.internal.workload;

import java.util.ArrayList;
import java.util.List;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.traces.LogSource;

/** A workload as a value: equal specs give equal jobs. The generator is a source with no files. */
public record WorkloadSpec(LogSource source, List<TransformSpec> transforms) {
  /** With other settings for a transform that it has, or else with that one last. */
  public WorkloadSpec with(PluginConfig transform) {
    List<TransformSpec> changed = new ArrayList<>(transforms);
    changed.replaceAll(
        step -> step.config().id().equals(transform.id()) ? step.with(transform) : step);
    if (changed.stream().noneMatch(step -> step.config().equals(transform))) {
      changed.add(TransformSpec.of(transform));
    }
    return new WorkloadSpec(source, List.copyOf(changed));
  }
}
