package org.schedwright.study.internal.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.Words;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.study.Named;
import org.schedwright.model.study.Platform;
import org.schedwright.model.study.PlatformPart;
import org.schedwright.model.study.Policy;
import org.schedwright.simulator.Preset;
import org.schedwright.simulator.Step;
import org.schedwright.study.Change;
import org.schedwright.study.PartKind;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.SettingsByPath;
import org.schedwright.study.internal.edit.Platforms;
import org.schedwright.study.internal.edit.Studies;

/** Makes a change to a stored scenario, and touches nothing that another scenario uses. */
final class ChangeEdit {
  private static final Pattern SWITCH =
      Pattern.compile(
          "(?<prefix>policy\\.(?<step>[^.]+?)(-\\d+)?|platform\\.(?<kind>[^.]+)\\.(?<name>.+))\\.enabled");

  private final OpenScenario scenario;
  private final org.schedwright.model.study.Scenario model;
  private final org.schedwright.model.study.Study study;
  private final Plugins plugins;

  ChangeEdit(OpenScenario scenario) {
    this.scenario = scenario;
    model = scenario.model();
    study = (org.schedwright.model.study.Study) model.eContainer();
    plugins = scenario.engine().plugins();
  }

  void make(Change change) {
    Map<String, String> rest = new TreeMap<>(change.settings());
    // These choose the policy, platform and workload that the other paths belong to.
    Stream.of(SettingPaths.POLICY, SettingPaths.PLATFORM, SettingPaths.WORKLOAD)
        .forEach(
            path ->
                Optional.ofNullable(rest.remove(path))
                    .ifPresent(value -> scenario.set(path, value)));
    Change whole = change;
    for (String path : List.copyOf(rest.keySet())) {
      Matcher match = SWITCH.matcher(path);
      if (match.matches()
          && SettingsByPath.ENABLED.parse(rest.getOrDefault(path, ""))
          && scenario.value(path).isEmpty()) {
        whole = whole.then(addition(match, rest));
      }
    }
    String name = change.name().isEmpty() ? scenario.name() : change.name();
    if (!whole.steps().isEmpty() || !whole.removedSteps().isEmpty()) {
      editPolicy(name, whole);
    }
    if (!whole.parts().isEmpty()) {
      addParts(name, whole.parts());
    }
    rest.forEach(scenario::set);
  }

  /** The step or part that a switch names. Its settings are taken out of the others. */
  private Change addition(Matcher match, Map<String, String> settings) {
    String prefix = match.group("prefix") + ".";
    boolean isStep = match.group("step") != null;
    Plugin kind =
        isStep
            ? plugins.get(Step.class, match.group("step"))
            : plugins.get(PartKind.class, match.group("kind"));
    Map<String, String> own = new TreeMap<>();
    settings.remove(match.group());
    kind.settings()
        .forEach(
            setting ->
                Optional.ofNullable(settings.remove(prefix + setting.key()))
                    .ifPresent(value -> own.put(setting.key(), setting.normalise(value))));
    var config = new PluginConfig(kind.id(), own);
    return isStep
        ? Change.adding("", config)
        : Change.adding("", new PartConfig(match.group("name"), config));
  }

  private <N extends Named> Optional<N> chosen(String path, List<N> all) {
    String name = scenario.value(path).orElse("");
    return all.stream().filter(one -> one.getName().equals(name)).findFirst();
  }

  private <N extends Named> N ownCopy(N shared, String name, List<N> all, String path) {
    N own = EcoreUtil.copy(shared);
    own.setName(Studies.freeName(name, all));
    all.add(own);
    Entries.remove(model.getOverrides(), path);
    return own;
  }

  private void editPolicy(String name, Change change) {
    Policy shared =
        chosen(SettingPaths.POLICY, study.getPolicies())
            .or(
                () ->
                    scenario
                        .value(SettingPaths.POLICY)
                        .flatMap(id -> plugins.find(Preset.class, id))
                        .map(Studies::policy))
            .orElseThrow(() -> new InputException("The record has no policy to add a step to."));
    // A policy with a preset's name would hide that preset.
    Policy own =
        ownCopy(
            shared,
            plugins.find(Preset.class, name).isPresent() ? name + " on this site" : name,
            study.getPolicies(),
            SettingPaths.POLICY);
    for (String id : change.removedSteps()) {
      own.getSteps()
          .removeAll(own.getSteps().stream().filter(step -> step.getPlugin().equals(id)).toList());
      Entries.toMap(model.getOverrides()).keySet().stream()
          .filter(path -> path.matches("policy\\." + Pattern.quote(id) + "(-\\d+)?\\..*"))
          .forEach(path -> Entries.remove(model.getOverrides(), path));
    }
    for (PluginConfig step : change.steps()) {
      own.getSteps()
          .add(
              Studies.placeOf(plugins, own, plugins.get(Step.class, step.id())), Entries.use(step));
    }
    model.setPolicy(own);
  }

  private void addParts(String name, List<PartConfig> parts) {
    Platform own =
        ownCopy(
            chosen(SettingPaths.PLATFORM, study.getPlatforms()).orElse(model.getPlatform()),
            name,
            study.getPlatforms(),
            SettingPaths.PLATFORM);
    for (PartConfig part : parts) {
      List<PlatformPart> others =
          own.getParts().stream().filter(other -> other.getPlugin().equals(part.kind())).toList();
      own.getParts()
          .add(
              Platforms.part(
                  new PartConfig(
                      Words.freeName(part.name(), others.stream().map(PlatformPart::getName)),
                      part.config())));
    }
    model.setPlatform(own);
  }
}
