package org.schedwright.sla.internal.steps;

import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;
import org.schedwright.sla.internal.contract.Contracts;

/** Holds each new job to the terms of its class. */
public final class Admission extends AbstractPlugin implements Step {
  public Admission() {
    super(
        "admit",
        "Admit by contract",
        "Accepts, downgrades or rejects each job by its class's conditions and budget. It guarantees a start only where the plan can keep it, and then keeps it.");
  }

  @Override
  public Stage stage() {
    return Stage.ADMIT;
  }

  @Override
  public void install(Site site, Settings settings) {
    if (!new Contracts(site).classes().isEmpty()) {
      new Gate(site).install();
    }
  }
}
