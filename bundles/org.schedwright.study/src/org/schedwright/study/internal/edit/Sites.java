package org.schedwright.study.internal.edit;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.internal.Entries;
import org.schedwright.model.internal.files.AtomicFiles;
import org.schedwright.model.internal.study.Platform;
import org.schedwright.model.internal.study.PlatformPart;
import org.schedwright.model.internal.study.Policy;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.internal.study.StudyFactory;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Step;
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

  public static void save(Plugins plugins, SiteFormat format, PolicyConfig policy, Path file) {
    byte[] text = write(plugins, format, policy).getBytes(StandardCharsets.UTF_8);
    AtomicFiles.write(file, out -> out.write(text));
  }
}
