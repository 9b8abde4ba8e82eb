package org.schedwright.simulator;

import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Settings;

/** One layer of a policy. */
public interface Step extends Plugin {
  /** A step's part in a policy. Stacks usually run in this order. */
  enum Stage {
    /** Begins a broker's queue. */
    BROKER,
    /** Belongs to the broker's queue above it. */
    ROUTE,
    ADMIT,
    ORDER,
    LIMIT,
    PLACE,
    PREEMPT,
    START,
    BACKFILL
  }

  Stage stage();

  /** Registers the step's hooks for one run. Its state lives in them. Hooks run in stack order. */
  void install(Site site, Settings settings);
}
