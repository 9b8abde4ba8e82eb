package org.schedwright.study;

import java.util.Optional;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.PolicyConfig;

/**
 * Learns from a log's record how its site behaves. Questions are then asked of the calibrated site,
 * with no step by the user.
 */
public interface Calibrator extends Plugin {
  /**
   * The site as far as it is known.
   *
   * @param guessed true if the machine's size is only the log's peak use
   */
  record Given(
      Plugins plugins, JobTable log, Machine machine, PolicyConfig policy, boolean guessed) {}

  /**
   * Empty if there is too little to learn from, or nothing to add. It must depend on nothing else,
   * since its result is kept.
   */
  Optional<Calibration> learn(Given site, Progress progress);
}
