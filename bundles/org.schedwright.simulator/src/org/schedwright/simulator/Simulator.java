package org.schedwright.simulator;

import java.util.function.UnaryOperator;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.result.Schedule;
import org.schedwright.simulator.internal.ObservedRuns;
import org.schedwright.simulator.internal.site.ClusterRun;
import org.schedwright.simulator.internal.site.Run;

/** Replays a workload under a policy. */
public final class Simulator {
  private Simulator() {}

  public static Schedule run(Simulation simulation, Progress progress) {
    Run run = ObservedRuns.of(simulation);
    run.play(progress);
    return finished(run.schedule(), simulation);
  }

  private static Schedule finished(Schedule bare, Simulation simulation) {
    Schedule schedule = bare;
    for (UnaryOperator<Schedule> hook : simulation.endHooks()) {
      schedule = hook.apply(schedule);
    }
    return schedule;
  }

  /** For one cluster. */
  public static Stepwise stepwise(Simulation simulation) {
    if (simulation.sites().isPresent()) {
      throw new InputException("A grid cannot be run step by step.");
    }
    var run = new ClusterRun(simulation);
    return new Stepwise() {
      @Override
      public Site site() {
        return run.site();
      }

      @Override
      public boolean next() {
        return run.next();
      }

      @Override
      public Schedule schedule() {
        return finished(run.schedule(), simulation);
      }
    };
  }
}
