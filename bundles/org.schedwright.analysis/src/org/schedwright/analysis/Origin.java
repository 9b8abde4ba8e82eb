package org.schedwright.analysis;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.JobTable;

/**
 * The scenario behind a result, for an analysis that must work with more than its schedule.
 * Plug-ins do not implement it.
 */
public interface Origin {
  Plugins plugins();

  /** After its transforms, and without the jobs that steps created. */
  JobTable workload(Progress progress);

  /** Empty for the record. */
  Optional<PluginConfig> predictor();

  /** Its policy's steps. The record has none. */
  default List<PluginConfig> steps() {
    return List.of();
  }

  /** The instants at which later exports were joined to its log. */
  default List<Long> joins() {
    return List.of();
  }

  /** What a core stands for: "core", or "node" or "GPU" for a log that gives no cores. */
  default String countedIn() {
    return "core";
  }

  /** What gives its jobs a bound on their wait. */
  PluginConfig waitBound();

  /**
   * Works something out once for all scenarios on this workload, for as long as it was used lately.
   */
  <T> T cachedWithWorkload(Class<T> kind, Object key, Supplier<T> maker);

  /** The settings of one of its transforms, if it has that. */
  Optional<PluginConfig> transform(String id);

  /**
   * Runs the scenario again, with these settings for the transforms of those ids, and under these
   * steps.
   */
  IndexedSchedule with(List<PluginConfig> transforms, List<PluginConfig> steps, Progress progress);

  /** Runs the scenario again, without what one extension adds to it. */
  IndexedSchedule without(String extension, Progress progress);
}
