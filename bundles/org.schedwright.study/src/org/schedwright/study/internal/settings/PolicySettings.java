package org.schedwright.study.internal.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.PluginUse;
import org.schedwright.model.study.Policy;
import org.schedwright.model.study.Study;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.Preset;
import org.schedwright.simulator.Step;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.SettingsByPath;
import org.schedwright.study.internal.edit.Studies;

/** The settings of a scenario's policy: its steps and its predictor. */
public final class PolicySettings {
  private final Plugins plugins;
  private final Study study;
  private final SettingsByPath slots;

  PolicySettings(Plugins plugins, Study study, SettingsByPath slots) {
    this.plugins = plugins;
    this.study = study;
    this.slots = slots;
  }

  /** Empty for the log's own record. */
  Optional<PolicyConfig> policy(@Nullable Policy own) {
    List<String> names =
        Stream.of(
                study.getPolicies().stream().map(Policy::getName),
                Studies.presets(plugins).stream().map(Preset::id),
                Stream.of(SettingPaths.RECORDED))
            .flatMap(part -> part)
            .distinct()
            .toList();
    String name =
        slots.add(
            SettingPaths.POLICY,
            "Policy",
            Setting.choice(SettingPaths.POLICY, "Policy", names)
                .help("A policy of the study, a preset, or the log's own record."),
            own == null ? SettingPaths.RECORDED : own.getName());
    return policyNamed(name).map(this::stack);
  }

  private Optional<Policy> policyNamed(String name) {
    return study.getPolicies().stream()
        .filter(policy -> policy.getName().equals(name))
        .findFirst()
        .or(() -> plugins.find(Preset.class, name).map(Studies::policy));
  }

  /** As the study has it, with no override. */
  Optional<PolicyConfig> stored(String name) {
    return policyNamed(name).map(Studies::config);
  }

  private PolicyConfig stack(Policy policy) {
    List<PluginConfig> steps = new ArrayList<>();
    for (PluginUse use : policy.getSteps()) {
      StoredSettings.layer(
              slots, SettingPaths.POLICY, use, plugins.find(Step.class, use.getPlugin()))
          .ifPresent(steps::add);
    }
    PluginConfig own = Studies.config(policy).predictor();
    String id =
        slots.add(SettingPaths.PREDICTOR, "Policy", predictorSetting(plugins, own.id()), own.id());
    return new PolicyConfig(
        steps,
        slots.addAll(
            SettingPaths.PREDICTOR,
            plugins.find(Predictor.class, id),
            id.equals(own.id()) ? own : PluginConfig.of(id)));
  }

  /** The installed predictors, and the one in use even if it is missing. */
  public static Setting<String> predictorSetting(Plugins plugins, String own) {
    List<String> ids =
        Stream.of(
                Stream.of(PolicyConfig.REQUEST.id()),
                plugins.all(Predictor.class).stream().map(Predictor::id),
                Stream.of(own))
            .flatMap(part -> part)
            .distinct()
            .toList();
    return Setting.choice("predictor", "Predictor", ids)
        .help("Where the run times that the scheduler plans with come from.");
  }
}
