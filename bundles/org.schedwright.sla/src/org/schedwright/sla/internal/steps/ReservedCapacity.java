package org.schedwright.sla.internal.steps;

import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;
import org.schedwright.sla.internal.contract.Contracts;

/** Keeps cores free for the classes that have reserved them. */
public final class ReservedCapacity extends AbstractPlugin implements Step {
  public ReservedCapacity() {
    super(
        "reserve",
        "Reserved capacity",
        "Keeps other jobs off the cores that a class has reserved and is not using. Set the amount in the contract.");
  }

  @Override
  public Stage stage() {
    return Stage.LIMIT;
  }

  @Override
  public void install(Site site, Settings settings) {
    if (new Contracts(site)
        .classes().stream().anyMatch(one -> one.reserved() > 0 && !one.terms().watched())) {
      new Reserves(site).install();
    }
  }
}
