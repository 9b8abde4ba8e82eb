package org.schedwright.study;

import java.util.List;
import java.util.Set;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.Simulation;

/**
 * Makes one table of jobs from another. With its default settings it changes nothing. A scenario
 * gets it by giving it a setting, as {@code workload.ID.KEY}.
 */
public interface Transform extends Plugin {
  JobTable apply(JobTable jobs, Settings settings);

  /**
   * The kinds of platform parts that it works from. If it names any, it is left out of the record,
   * and of a scenario that has no such part.
   */
  default Set<String> reads() {
    return Set.of();
  }

  /** For one that {@linkplain #reads reads} parts. */
  default JobTable apply(JobTable jobs, Settings settings, List<PartConfig> parts) {
    return apply(jobs, settings);
  }

  /** For one that also acts during the run, as by wrapping its source of jobs. */
  default void prepare(Simulation run, Settings settings) {
    // Most only change the table.
  }

  /** True if it only drops jobs, so that the record of the others still stands. */
  default boolean keepsRecord() {
    return false;
  }

  /** True if a replay of what it leaves should still come near the record. */
  default boolean keepsHistory() {
    return false;
  }

  /**
   * True if, so set, it brings a replay nearer to the record. Questions are then asked of that
   * scenario.
   */
  default boolean calibrates(Settings settings) {
    return false;
  }
}
