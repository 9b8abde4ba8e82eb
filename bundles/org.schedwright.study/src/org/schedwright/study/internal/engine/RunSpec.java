package org.schedwright.study.internal.engine;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.study.Extension;
import org.schedwright.study.internal.platform.MachineSpec;
import org.schedwright.study.internal.workload.WorkloadSpec;

/**
 * All that decides a schedule. Equal specs give equal schedules, so this is the cache key.
 *
 * @param policy empty for the log as recorded
 * @param setups by the id of their extension
 */
public record RunSpec(
    WorkloadSpec workload,
    MachineSpec machine,
    Optional<PolicyConfig> policy,
    long seed,
    SortedMap<String, Extension.Setup> setups) {
  RunSpec without(String extension) {
    SortedMap<String, Extension.Setup> others = new TreeMap<>(setups);
    others.remove(extension);
    return new RunSpec(workload, machine, policy, seed, others);
  }

  public RunSpec with(WorkloadSpec other) {
    return new RunSpec(other, machine, policy, seed, setups);
  }

  /** The record stays as it is. */
  RunSpec under(List<PluginConfig> steps) {
    return new RunSpec(
        workload,
        machine,
        policy.map(own -> new PolicyConfig(steps, own.predictor())),
        seed,
        setups);
  }
}
