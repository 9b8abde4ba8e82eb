package org.example.broker;

import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Broker;
import org.schedwright.simulator.BrokerStep;

/** A broker step: it keeps the large sites free for wide jobs. */
public final class SmallestSite extends AbstractPlugin implements BrokerStep {
  public SmallestSite() {
    super(
        "smallest-site",
        "Smallest site",
        "Sends each job to the smallest site that has cores free for it.");
  }

  @Override
  public void installIn(Broker broker, Settings settings) {
    broker
        .route()
        .matchBy(
            (job, candidates) -> {
              candidates.prefer(
                  site -> broker.sites().get(site).freeCores() >= broker.jobs().cores(job));
              candidates.keepBest(site -> -broker.sites().get(site).cores());
            });
  }
}
