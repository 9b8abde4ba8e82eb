package org.schedwright.model.platform;

import java.util.Set;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;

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

  /** The value of one of its kind's settings. */
  public <T> T read(Setting<T> setting) {
    return setting.read(config.settings());
  }

  /** The names that a setting lists, with commas between them. */
  public Set<String> names(Setting<String> setting) {
    return Set.copyOf(Setting.names(read(setting)));
  }
}
