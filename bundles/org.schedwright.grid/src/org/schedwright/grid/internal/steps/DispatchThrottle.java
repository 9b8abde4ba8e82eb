package org.schedwright.grid.internal.steps;

import java.util.Arrays;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Broker;
import org.schedwright.simulator.BrokerStep;
import org.schedwright.simulator.Route;

/** Caps the rate at which each site is sent jobs. */
public final class DispatchThrottle extends AbstractPlugin implements BrokerStep {
  private static final Setting<Integer> JOBS =
      Setting.integer("jobs", "Jobs per cycle", 10, 1, 1_000_000)
          .usually(1, 100)
          .help("The most that one site is sent in a cycle. It does not limit how many run.");

  public DispatchThrottle() {
    super(
        "dispatch-throttle",
        "Revise: throttle",
        "Holds a job for the next cycle if its site has had its share of this one.",
        JOBS);
  }

  @Override
  public void installIn(Broker broker, Settings settings) {
    int most = settings.get(JOBS);
    int[] sent = new int[broker.sites().size()];
    Route route = broker.route();
    route.onCycle(() -> Arrays.fill(sent, 0));
    route.reviseBy((job, site) -> sent[site] < most);
    route.onMatch((job, site) -> sent[site]++);
  }
}
