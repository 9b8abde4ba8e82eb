package org.schedwright.model.plugin;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** A plug-in, by id, with the settings that differ from its defaults, as text. */
public record PluginConfig(String id, Map<String, String> settings) {
  public PluginConfig(String id, Map<String, String> settings) {
    this.id = id;
    this.settings = Collections.unmodifiableMap(new TreeMap<>(settings));
  }

  public static PluginConfig of(String id) {
    return new PluginConfig(id, Map.of());
  }

  public PluginConfig with(String key, String value) {
    var changed = new TreeMap<>(settings);
    changed.put(key, value);
    return new PluginConfig(id, changed);
  }
}
