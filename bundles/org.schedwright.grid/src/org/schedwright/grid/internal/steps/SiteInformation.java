package org.schedwright.grid.internal.steps;

import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Broker;
import org.schedwright.simulator.BrokerStep;

/** Makes what the broker knows of its sites as old as the last refresh. */
public final class SiteInformation extends AbstractPlugin implements BrokerStep {
  private static final Setting<Long> REFRESH =
      Setting.duration("refresh", "Refresh period", 8 * Durations.MINUTE, 0, Durations.WEEK)
          .usually(0, 2 * Durations.HOUR)
          .help("How often the broker hears from all sites; 0 for at every change.");
  static final Setting<Boolean> COUNTS_OWN =
      Setting.flag("countsOwn", "Count own dispatches", false)
          .help("The broker adds the jobs that it has matched since to what it last heard.");

  public SiteInformation() {
    super(
        "information",
        "Site information",
        "The broker sees the sites only as they were at the last refresh. It holds for all of its queues.",
        REFRESH,
        COUNTS_OWN);
  }

  @Override
  public void installIn(Broker broker, Settings settings) {
    broker.publishEvery(settings.get(REFRESH), settings.get(COUNTS_OWN));
  }
}
