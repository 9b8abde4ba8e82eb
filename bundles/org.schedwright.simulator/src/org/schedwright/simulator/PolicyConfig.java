package org.schedwright.simulator;

import java.util.List;
import org.schedwright.model.plugin.PluginConfig;

/** A stack of steps, and the predictor whose run times they plan with. */
public record PolicyConfig(List<PluginConfig> steps, PluginConfig predictor) {
  /** The predictor that takes users at their word. */
  public static final PluginConfig REQUEST = PluginConfig.of("request");

  public PolicyConfig(List<PluginConfig> steps, PluginConfig predictor) {
    this.steps = List.copyOf(steps);
    this.predictor = predictor;
  }
}
