package org.schedwright.simulator;

import java.util.List;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobTable;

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

  /**
   * What it holds against users at the start of a run that follows a log, as fair share does.
   *
   * @param ended the rows of the jobs that have ended by then, in that order
   */
  default List<InitialState.Usage> pastUsage(
      Settings settings, Machine machine, JobTable log, int[] ended, long now) {
    return List.of();
  }
}
