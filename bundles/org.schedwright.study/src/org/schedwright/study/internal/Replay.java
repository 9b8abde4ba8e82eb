package org.schedwright.study.internal;

import java.util.Optional;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.result.Agreements;
import org.schedwright.model.internal.result.Schedule;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.internal.GridSimulator;
import org.schedwright.simulator.internal.Observer;
import org.schedwright.simulator.internal.Simulator;
import org.schedwright.study.internal.contract.Assignment;

/**
 * A simulated scenario, on a cluster or on a grid.
 *
 * @param log the jobs before any transform, which place the platform's times and size its sites
 */
record Replay(Plugins plugins, RunSpec spec, JobTable jobs, JobTable log) {
  private PolicyConfig policy() {
    return spec.policy().orElseThrow();
  }

  private Agreements agreements() {
    return Assignment.of(plugins, spec.contracts(), jobs, spec.seed());
  }

  private Optional<GridSimulator> grid() {
    return spec.machine().isGrid() || GridSimulator.hasBroker(plugins, policy())
        ? Optional.of(
            new GridSimulator(
                plugins,
                agreements(),
                jobs,
                spec.grid().on(spec.machine(), log),
                policy(),
                spec.seed()))
        : Optional.empty();
  }

  Schedule run(Progress progress) {
    return grid()
        .map(grid -> grid.run(progress))
        .orElseGet(
            () ->
                new Simulator(plugins, agreements())
                    .run(jobs, spec.machine().on(log), policy(), spec.seed(), progress));
  }

  void observe(Observer observer, Progress progress) {
    grid()
        .ifPresentOrElse(
            grid -> grid.observe(observer, progress),
            () ->
                new Simulator(plugins, agreements())
                    .observe(
                        jobs, spec.machine().on(log), policy(), spec.seed(), observer, progress));
  }
}
