package org.schedwright.simulator.internal;

import org.schedwright.model.Progress;
import org.schedwright.simulator.Simulation;
import org.schedwright.simulator.internal.federation.FederationRun;
import org.schedwright.simulator.internal.site.ClusterRun;
import org.schedwright.simulator.internal.site.Observer;
import org.schedwright.simulator.internal.site.Run;

/** Sets simulations up, on one site or on several. */
public final class ObservedRuns {
  private ObservedRuns() {}

  public static Run of(Simulation simulation) {
    return simulation
        .sites()
        .<Run>map(sites -> new FederationRun(simulation, sites))
        .orElseGet(() -> new ClusterRun(simulation));
  }

  /** Plays only as far as the observer needs. */
  public static void observe(Simulation simulation, Observer observer, Progress progress) {
    Run run = of(simulation);
    run.showTo(observer);
    run.play(progress);
  }
}
