package org.schedwright.model.platform;

import org.schedwright.model.plugin.PluginConfig;

/**
 * A part of a platform as it is stored. The id of its configuration names its kind, such as
 * "nodes".
 */
public record PartConfig(String name, PluginConfig config) {
  public String kind() {
    return config.id();
  }

  /** Empty where the part leaves a setting at its default. */
  public String get(String key) {
    return config.settings().getOrDefault(key, "");
  }
}
