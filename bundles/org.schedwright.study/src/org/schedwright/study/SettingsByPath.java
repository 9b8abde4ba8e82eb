package org.schedwright.study;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;

/** Collects a scenario's settings by path, applying its overrides on the way. */
public final class SettingsByPath {
  public static final Setting<Boolean> ENABLED =
      Setting.flag("enabled", "Switched on", true).help("Whether it takes part at all.");

  private final Map<String, String> overrides;
  private final Map<String, SettingValue> slots = new LinkedHashMap<>();
  private final Map<String, Integer> prefixes = new HashMap<>();
  private final List<String> faults = new ArrayList<>();

  public SettingsByPath(Map<String, String> overrides) {
    this.overrides = overrides;
  }

  /**
   * Returns the value in force. One that is invalid is noted as a fault, and gives way to the
   * default.
   */
  public <T> T add(String path, String owner, Setting<T> setting, String stored) {
    String base = spelling(setting, stored);
    String value = overrides.getOrDefault(path, base);
    try {
      value = setting.normalise(value);
    } catch (InputException e) {
      faults.add(e.getMessage() + " (" + path + ")");
      slots.put(path, new SettingValue(path, owner, setting, base, value));
      return setting.parse(setting.defaultText());
    }
    slots.put(path, new SettingValue(path, owner, setting, base, value));
    return setting.parse(value);
  }

  /** An invalid value stays as it is. */
  private static String spelling(Setting<?> setting, String value) {
    try {
      return setting.normalise(value);
    } catch (InputException invalid) {
      return value;
    }
  }

  public <T> T add(String path, String owner, Setting<T> setting) {
    return add(path, owner, setting, setting.defaultText());
  }

  /** The second use of a plug-in in one stack is "id-2", and so on. */
  public String prefix(String stack, String id) {
    int use = prefixes.merge(stack + "." + id, 1, Integer::sum);
    return stack + "." + id + (use == 1 ? "" : "-" + use);
  }

  /**
   * Adds every setting of a plug-in. The result holds only values that differ from the defaults.
   */
  public PluginConfig addAll(
      String prefix, Optional<? extends Plugin> installed, PluginConfig base) {
    return installed
        .map(plugin -> addAll(prefix, plugin.label(), plugin.settings(), base))
        .orElse(base);
  }

  public PluginConfig addAll(
      String prefix, String owner, List<Setting<?>> settings, PluginConfig base) {
    Map<String, String> values = new HashMap<>(base.settings());
    for (Setting<?> setting : settings) {
      String path = prefix + "." + setting.key();
      add(path, owner, setting, base.settings().getOrDefault(setting.key(), setting.defaultText()));
      values.put(setting.key(), slots.get(path).value());
      values.remove(setting.key(), setting.defaultText());
    }
    return new PluginConfig(base.id(), values);
  }

  /** The switch of whatever has its settings under the prefix. */
  public boolean isOn(String prefix, String owner, boolean own) {
    return add(prefix + ".enabled", owner, ENABLED, Boolean.toString(own));
  }

  public void fault(String message) {
    faults.add(message);
  }

  public List<String> faults() {
    return faults;
  }

  public Map<String, SettingValue> byPath() {
    return slots;
  }

  public List<String> unusedOverrides() {
    return overrides.keySet().stream().filter(path -> !slots.containsKey(path)).toList();
  }
}
