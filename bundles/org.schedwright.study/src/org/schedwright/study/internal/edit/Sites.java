package org.schedwright.study.internal.edit;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.Platform;
import org.schedwright.model.study.PlatformPart;
import org.schedwright.model.study.Policy;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Step;
import org.schedwright.study.PartKind;
import org.schedwright.study.SettingsByPath;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.engine.RunSpec;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.traces.SiteFormat;

/** Brings a batch system's own configuration into a study, and takes a policy back out. */
public final class Sites {
  private Sites() {}

  /**
   * Gives the platform the site's parts, and the policy of that name the site's steps, if it has
   * any.
   */
  public static void apply(SiteFormat.Description site, Platform platform, String policyName) {
    Set<PartConfig> off =
        platform.getParts().stream()
            .filter(part -> !part.isEnabled())
            .map(Platforms::config)
            .collect(Collectors.toSet());
    platform.getParts().clear();
    platform
        .getParts()
        .addAll(
            site.parts().stream()
                .map(
                    config -> {
                      PlatformPart part = Platforms.part(config);
                      part.setEnabled(!off.contains(config));
                      return part;
                    })
                .toList());
    if (site.steps().isEmpty()) {
      return;
    }
    List<Policy> policies = ((Study) platform.eContainer()).getPolicies();
    Policy policy =
        policies.stream()
            .filter(known -> known.getName().equals(policyName))
            .findFirst()
            .orElseGet(StudyFactory.eINSTANCE::createPolicy);
    policy.setName(policyName);
    policy.getSteps().clear();
    site.steps().forEach(step -> policy.getSteps().add(Entries.use(step)));
    policies.add(policy);
  }

  /**
   * What a scenario changes of the site: of the platform that the record is on, and of the policy
   * that was imported.
   */
  public static SiteFormat.Changes changes(
      Engine engine, SiteFormat format, Scenario scenario, Progress progress) {
    Plugins plugins = engine.plugins();
    Study study = (Study) scenario.eContainer();
    Platform platform =
        study.getScenarios().stream()
            .filter(record -> record.getPolicy() == null)
            .map(Scenario::getPlatform)
            .findFirst()
            .orElse(study.getPlatforms().get(0));
    List<PartConfig> parts = Platforms.enabledParts(platform);
    List<PluginConfig> steps =
        format
            .policyAsRead(parts)
            .or(
                () ->
                    study.getPolicies().stream()
                        .filter(
                            policy ->
                                policy.getName().equals(format.id())
                                    && parts.stream()
                                        .anyMatch(part -> part.kind().equals("partition")))
                        .findFirst()
                        .map(policy -> Studies.config(policy).steps()))
            .orElse(List.of());
    RunSpec run = new ScenarioSettings(plugins, scenario).spec().run();
    return changes(
        engine,
        format,
        new SiteFormat.Setup(
            parts.stream().map(part -> plain(plugins, part)).toList(), spelt(plugins, steps)),
        run,
        progress);
  }

  /**
   * What turns one run into another, for the first batch system that has a setting for any of it.
   */
  public static SiteFormat.Changes changes(
      Engine engine, RunSpec before, RunSpec after, Progress progress) {
    return engine.plugins().all(SiteFormat.class).stream()
        .map(
            format ->
                new ChangeText(
                    changes(engine, format, setup(engine.plugins(), before), after, progress)))
        .filter(text -> text.hasCommands() || text.hasLines())
        .map(ChangeText::changes)
        .findFirst()
        .orElse(SiteFormat.Changes.NONE);
  }

  private static SiteFormat.Changes changes(
      Engine engine, SiteFormat format, SiteFormat.Setup before, RunSpec after, Progress progress) {
    ZoneId zone = engine.log(after.workload().source(), progress).jobs().clock().zone();
    return format.changes(before, setup(engine.plugins(), after), zone);
  }

  private static SiteFormat.Setup setup(Plugins plugins, RunSpec run) {
    PolicyConfig policy =
        run.policy()
            .orElseThrow(
                () ->
                    new InputException(
                        "The record has no policy to write. Select a simulated scenario."));
    return new SiteFormat.Setup(
        run.machine().scaledParts().stream().map(part -> plain(plugins, part)).toList(),
        spelt(plugins, policy));
  }

  /** With each value in its one spelling, and none at its default. */
  private static PartConfig plain(Plugins plugins, PartConfig part) {
    PluginConfig config =
        new SettingsByPath(Map.of())
            .addAll("", plugins.find(PartKind.class, part.kind()), part.config());
    return new PartConfig(part.kind().equals("grace") ? "" : part.name(), config);
  }

  /** A whole policy. */
  public static String write(Plugins plugins, SiteFormat format, PolicyConfig policy) {
    return format.write(spelt(plugins, policy));
  }

  private static List<PluginConfig> spelt(Plugins plugins, PolicyConfig policy) {
    Stream<PluginConfig> predictor =
        Stream.of(policy.predictor()).filter(own -> !own.equals(PolicyConfig.REQUEST));
    return Stream.concat(spelt(plugins, policy.steps()).stream(), predictor).toList();
  }

  /** With all their settings, each in its one spelling. */
  private static List<PluginConfig> spelt(Plugins plugins, List<PluginConfig> steps) {
    List<PluginConfig> all = new ArrayList<>();
    for (PluginConfig step : steps) {
      for (Step kind : plugins.find(Step.class, step.id()).stream().toList()) {
        Map<String, String> values = new HashMap<>();
        for (Setting<?> setting : kind.settings()) {
          values.put(
              setting.key(),
              setting.normalise(
                  step.settings().getOrDefault(setting.key(), setting.defaultText())));
        }
        all.add(new PluginConfig(step.id(), values));
      }
    }
    return all;
  }
}
