package org.schedwright.study.internal.settings;

import java.util.List;
import java.util.Optional;
import org.schedwright.model.Entries;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.Named;
import org.schedwright.model.study.PluginUse;
import org.schedwright.study.SettingsByPath;

/** Adds what a study stores to a scenario's settings. */
final class StoredSettings {
  private StoredSettings() {}

  /** A step or transform, unless it is switched off. */
  static Optional<PluginConfig> layer(
      SettingsByPath settings, String stack, PluginUse use, Optional<? extends Plugin> plugin) {
    String prefix = settings.prefix(stack, use.getPlugin());
    PluginConfig config = settings.addAll(prefix, plugin, Entries.config(use));
    String owner = plugin.map(Plugin::label).orElse(use.getPlugin());
    return settings.isOn(prefix, owner, use.isEnabled()) ? Optional.of(config) : Optional.empty();
  }

  /** The scenario's own part, or the one that an override names. */
  static <N extends Named> N choose(
      SettingsByPath settings, String path, String label, String help, List<N> parts, N own) {
    List<String> names = parts.stream().map(Named::getName).toList();
    return parts.get(
        names.indexOf(
            settings.add(
                path, label, Setting.choice(path, label, names).help(help), own.getName())));
  }
}
