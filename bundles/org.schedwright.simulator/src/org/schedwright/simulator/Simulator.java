package org.schedwright.simulator;

import java.util.function.UnaryOperator;
import org.schedwright.model.Progress;
import org.schedwright.model.result.Schedule;
import org.schedwright.simulator.internal.ObservedRuns;
import org.schedwright.simulator.internal.site.Run;

/** Replays a workload under a policy. */
public final class Simulator {
  private Simulator() {}

  public static Schedule run(Simulation simulation, Progress progress) {
    Run run = ObservedRuns.of(simulation);
    run.play(progress);
    Schedule schedule = run.schedule();
    for (UnaryOperator<Schedule> hook : simulation.endHooks()) {
      schedule = hook.apply(schedule);
    }
    return schedule;
  }
}
