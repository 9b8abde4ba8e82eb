package org.schedwright.sla.internal.contract;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.ServiceRanks;
import org.schedwright.simulator.Simulation;
import org.schedwright.study.Extension;

/** The contracts that one scenario is judged against. */
public record ContractsInForce(List<ContractSpec> contracts) implements Extension.Setup {
  @Override
  public void prepare(Simulation run, JobTable log) {
    Map<Integer, Choosers.Choice> choices = new HashMap<>();
    var grants =
        new Grants(
            Assignment.of(run.plugins(), contracts, run.workload(), run.seed(), choices),
            run.workload()::arrivals);
    if (!choices.isEmpty()) {
      run.fedBy(source -> new Choosers(source, choices, grants, run.workload()));
    }
    run.sharing(Grants.class, grants::enforce)
        .sharing(ServiceRanks.class, () -> new ServiceRanks(grants.enforce()::priority))
        .atEnd(schedule -> schedule.with(grants.outcome()));
  }

  @Override
  public Schedule annotate(Schedule record, Plugins plugins, long seed) {
    return record.with(Assignment.of(plugins, contracts, record.jobs(), seed));
  }

  @Override
  public Optional<String> goal() {
    return contracts.isEmpty() ? Optional.empty() : Optional.of("slaViolations <= 0");
  }
}
