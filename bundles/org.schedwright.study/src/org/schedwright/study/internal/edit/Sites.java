package org.schedwright.study.internal.edit;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.Entries;
import org.schedwright.model.internal.files.AtomicFiles;
import org.schedwright.model.internal.study.Platform;
import org.schedwright.model.internal.study.PlatformPart;
import org.schedwright.model.internal.study.Policy;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.internal.study.StudyFactory;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Step;
import org.schedwright.study.PartKind;
import org.schedwright.study.SettingsByPath;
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
   * A scenario's policy and its changes to the site's platform. In a shell script the configuration
   * is comments, and otherwise the commands are.
   */
  public static String write(
      Plugins plugins, SiteFormat format, Scenario scenario, boolean asScript) {
    RunSpec run = new ScenarioSettings(plugins, scenario).spec().run();
    PolicyConfig policy =
        run.policy()
            .orElseThrow(
                () ->
                    new InputException(
                        "The record has no policy to write. Select a simulated scenario."));
    List<PartConfig> before =
        Platforms.enabledParts(((Study) scenario.eContainer()).getPlatforms().get(0)).stream()
            .map(part -> plain(plugins, part))
            .toList();
    SiteFormat.Changes changes =
        format.changes(
            before,
            run.machine().scaledParts().stream().map(part -> plain(plugins, part)).toList(),
            policy.steps());
    Stream<String> lines =
        Stream.concat(write(plugins, format, policy).lines(), changes.lines().stream().distinct());
    UnaryOperator<String> inert = line -> line.startsWith("#") ? line : "# " + line;
    return (asScript
            ? Stream.concat(
                Stream.of("#!/bin/sh", "set -e"),
                Stream.concat(changes.commands().stream(), lines.map(inert)))
            : Stream.concat(lines, changes.commands().stream().map(inert)))
        .collect(Collectors.joining("\n", "", "\n"));
  }

  /** With each value in its one spelling, and none at its default. */
  private static PartConfig plain(Plugins plugins, PartConfig part) {
    PluginConfig config =
        new SettingsByPath(Map.of())
            .addAll("", plugins.find(PartKind.class, part.kind()), part.config());
    return new PartConfig(part.kind().equals("grace") ? "" : part.name(), config);
  }

  public static String write(Plugins plugins, SiteFormat format, PolicyConfig policy) {
    Stream<PluginConfig> steps =
        policy.steps().stream()
            .map(
                step -> {
                  Map<String, String> all = new HashMap<>(step.settings());
                  plugins
                      .get(Step.class, step.id())
                      .settings()
                      .forEach(setting -> all.putIfAbsent(setting.key(), setting.defaultText()));
                  return new PluginConfig(step.id(), all);
                });
    return format.write(
        Stream.concat(
                steps,
                Stream.of(policy.predictor())
                    .filter(predictor -> !predictor.equals(PolicyConfig.REQUEST)))
            .toList());
  }

  /** As a shell script if the file's name ends in .sh. */
  public static void save(Plugins plugins, SiteFormat format, Scenario scenario, Path file) {
    byte[] text =
        write(plugins, format, scenario, file.toString().endsWith(".sh"))
            .getBytes(StandardCharsets.UTF_8);
    AtomicFiles.write(file, out -> out.write(text));
  }
}
