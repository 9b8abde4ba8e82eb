package org.schedwright.study.internal;

import java.util.List;
import java.util.Optional;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.study.internal.contract.ContractSpec;
import org.schedwright.study.internal.platform.GridSpec;
import org.schedwright.study.internal.platform.MachineSpec;
import org.schedwright.study.internal.workload.WorkloadSpec;

/**
 * All that decides a schedule. Equal specs give equal schedules, so this is the cache key.
 *
 * @param policy empty for the log as recorded
 */
public record RunSpec(
    WorkloadSpec workload,
    MachineSpec machine,
    Optional<PolicyConfig> policy,
    long seed,
    List<ContractSpec> contracts,
    GridSpec grid) {
  RunSpec withoutContracts() {
    return new RunSpec(workload, machine, policy, seed, List.of(), grid);
  }

  public RunSpec with(WorkloadSpec other) {
    return new RunSpec(other, machine, policy, seed, contracts, grid);
  }
}
