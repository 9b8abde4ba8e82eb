package org.schedwright.study.internal.settings;

import java.util.List;
import java.util.Optional;
import org.schedwright.model.internal.Entries;
import org.schedwright.model.internal.study.Contract;
import org.schedwright.model.internal.study.Named;
import org.schedwright.model.internal.study.PluginUse;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.study.ScenarioForm;
import org.schedwright.study.SettingsByPath;

/** Adds what a study stores to a scenario's settings. */
public final class StoredSettings {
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

  public static ScenarioForm.Stored contract(Contract contract, boolean inForce) {
    return new ScenarioForm.Stored(
        contract.getName(),
        Entries.config(contract.getTerms()),
        inForce,
        contract.getClasses().stream()
            .map(one -> stored(one.getName(), one, one.getObjectives()))
            .toList());
  }

  private static ScenarioForm.Stored stored(String name, PluginUse use, List<PluginUse> children) {
    return new ScenarioForm.Stored(
        name,
        Entries.config(use),
        use.isEnabled(),
        children.stream().map(child -> stored("", child, List.of())).toList());
  }
}
