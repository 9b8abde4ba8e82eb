package org.schedwright.study;

import java.util.List;
import java.util.Optional;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.Simulation;

/**
 * Adds settings of its own to every scenario, and takes part in its run. Most features need none: a
 * step, a transform or a platform part is simpler.
 */
public interface Extension extends Plugin {
  /**
   * What an extension has read from one scenario. It is part of what identifies a run, so it is a
   * value: equal if it acts alike, and with a {@code toString} that says all.
   */
  interface Setup {
    /**
     * Takes part in a simulation.
     *
     * @param log the jobs before any transform
     */
    void prepare(Simulation run, JobTable log);

    /** The same for the log's own record, which it may return with attachments. */
    Schedule annotate(Schedule record, Plugins plugins, long seed);

    /** What a search for capacity keeps by default, such as "p95Wait < 4 h". */
    default Optional<String> goal() {
      return Optional.empty();
    }
  }

  /**
   * A section of the list of settings.
   *
   * @param key in its JSON
   * @param prefix of the settings' paths, in which %s stands for a plug-in's id
   */
  record Reference(String key, String heading, List<? extends Plugin> plugins, String prefix) {}

  /** It is called for every edit, so it reads no file and simulates nothing. */
  Setup read(ScenarioForm scenario);

  default List<Reference> reference() {
    return List.of();
  }
}
