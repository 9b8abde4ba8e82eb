package org.schedwright.study;

import java.util.List;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;

/**
 * What must be added to a scenario for it to behave as the site did in its record.
 *
 * @param cores the machine's size, which may correct a guess
 * @param parts added to the platform
 * @param steps in place of the policy's
 * @param transform it becomes the workload's first, and {@linkplain Transform#reads reads} some of
 *     the parts
 */
public record Calibration(
    int cores, List<PartConfig> parts, List<PluginConfig> steps, PluginConfig transform) {
  /** The name of the scenario that it makes. */
  public static final String SCENARIO = "calibrated";

  /** The name of that scenario's policy and platform. */
  public static final String MODEL = "learned";
}
