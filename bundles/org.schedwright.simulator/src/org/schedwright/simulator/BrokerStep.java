package org.schedwright.simulator;

import org.schedwright.model.plugin.Settings;

/**
 * A layer of a policy that acts in a grid's broker. The policy's other steps are those of each
 * site.
 */
public interface BrokerStep extends Step {
  /** Registers the step for one run, before the sites open. */
  void installIn(Broker broker, Settings settings);

  @Override
  default Stage stage() {
    return Stage.ROUTE;
  }

  @Override
  default void install(Site site, Settings settings) {
    // A site has nothing to do with it.
  }
}
