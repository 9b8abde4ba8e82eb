package org.schedwright.study.internal.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.WaitPredictor;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.SettingValue;
import org.schedwright.study.SettingsByPath;
import org.schedwright.study.Transform;
import org.schedwright.study.internal.engine.RunSpec;
import org.schedwright.study.internal.engine.ScenarioSpec;
import org.schedwright.study.internal.workload.WorkloadSpec;

/**
 * A scenario seen as settings by path: the one place where the model, overrides and declarations
 * meet.
 */
public final class ScenarioSettings {
  private final SettingsByPath slots;
  private final List<String> assumptions = new ArrayList<>();
  private final ScenarioSpec spec;
  private final List<String> offered;

  public ScenarioSettings(Plugins plugins, Scenario scenario) {
    this(plugins, scenario, Map.of());
  }

  /** With further overrides on top of the scenario's own. */
  public ScenarioSettings(Plugins plugins, Scenario scenario, Map<String, String> more) {
    Study study = (Study) scenario.eContainer();
    Map<String, String> overrides = Entries.toMap(scenario.getOverrides());
    overrides.putAll(more);
    slots = new SettingsByPath(overrides);
    var policies = new PolicySettings(plugins, study, slots);
    Optional<PolicyConfig> policy = policies.policy(scenario.getPolicy());
    boolean simulated = policy.isPresent();
    policy.ifPresent(stack -> PolicyCheck.faults(plugins, stack.steps()).forEach(slots::fault));
    var platform = new PlatformSettings(plugins, scenario, slots, simulated, assumptions::add);
    WorkloadSpec workload =
        new WorkloadSettings(
                plugins, study, slots, simulated, assumptions::add, platform.machine.parts())
            .spec(scenario.getWorkload());
    var extensions =
        new ExtensionSettings(
            plugins, scenario, slots, platform.machine, policies, assumptions::add);
    extensions.read();
    offered = List.copyOf(extensions.offered);
    var run =
        new RunSpec(
            workload,
            platform.machine,
            policy,
            simulated || extensions.needsSeed()
                ? slots.add(SettingPaths.SEED.key(), "Scenario", SettingPaths.SEED)
                : 0,
            extensions.setups);
    long warmUp =
        slots.add(
            SettingPaths.METRICS + SettingPaths.WARM_UP.key(), "Metrics", SettingPaths.WARM_UP);
    long coolDown =
        slots.add(
            SettingPaths.METRICS + SettingPaths.COOL_DOWN.key(), "Metrics", SettingPaths.COOL_DOWN);

    PluginConfig waitBound = waitBound(plugins);
    slots.unusedOverrides().stream()
        .filter(path -> !more.containsKey(path))
        .forEach(path -> assumptions.add("The setting " + path + " has no effect here."));
    spec =
        new ScenarioSpec(
            scenario.getName(),
            scenario.getColour(),
            run,
            warmUp,
            coolDown,
            List.copyOf(assumptions),
            platform.siteCores,
            simulated
                && platform.unchanged
                && workload.transforms().stream()
                    .allMatch(
                        step ->
                            plugins
                                .find(Transform.class, step.config().id())
                                .filter(Transform::keepsHistory)
                                .isPresent()),
            waitBound);
  }

  private PluginConfig waitBound(Plugins plugins) {
    List<String> ids = plugins.all(WaitPredictor.class).stream().map(Plugin::id).toList();
    String id =
        ids.isEmpty()
            ? ""
            : slots.add(
                SettingPaths.WAIT_BOUND,
                "Wait bound",
                Setting.choice(SettingPaths.WAIT_BOUND, "Bound on waits", ids)
                    .help("What gives each job a bound on its wait."));
    return slots.addAll(
        SettingPaths.WAIT_BOUND, plugins.find(WaitPredictor.class, id), PluginConfig.of(id));
  }

  /** Fails if any setting is invalid. */
  public ScenarioSpec spec() {
    if (!slots.faults().isEmpty()) {
      throw new InputException(String.join(" ", slots.faults()));
    }
    return spec;
  }

  public boolean isValid() {
    return slots.faults().isEmpty();
  }

  public boolean isRecorded() {
    return spec.run().policy().isEmpty();
  }

  public List<SettingValue> slots() {
    return List.copyOf(slots.byPath().values());
  }

  /** The paths that extensions want to have in sight. */
  public List<String> offered() {
    return offered;
  }

  public Optional<SettingValue> find(String path) {
    return Optional.ofNullable(slots.byPath().get(path));
  }

  /**
   * A line for each setting in which this scenario differs from another, such as "Cores: 100 →
   * 120".
   */
  public List<String> differencesFrom(ScenarioSettings other) {
    return slots().stream()
        .flatMap(
            slot -> {
              String before = other.find(slot.path()).map(SettingValue::value).orElse(slot.base());
              SettingValue old =
                  new SettingValue(slot.path(), slot.owner(), slot.setting(), before, before);
              String label =
                  slot.setting() == SettingsByPath.ENABLED
                      ? slot.owner() + " switched on"
                      : slot.label();
              return before.equals(slot.value())
                  ? Stream.empty()
                  : Stream.of(label + ": " + old.display() + " → " + slot.display());
            })
        .toList();
  }

  /** An error for a path that none of the scenarios has, with the paths that they do have. */
  public static void requirePath(String path, List<ScenarioSettings> scenarios) {
    List<String> known =
        scenarios.stream()
            .flatMap(scenario -> scenario.slots().stream())
            .map(SettingValue::path)
            .distinct()
            .toList();
    if (!known.contains(path)) {
      throw new InputException(
          "There is no setting \""
              + path
              + "\" here. The nearest are: "
              + String.join(", ", neighbours(path, known))
              + ".");
    }
  }

  /**
   * The known paths that share most leading parts with this one, each cut after the first part that
   * differs.
   */
  private static List<String> neighbours(String path, List<String> known) {
    String stem = path.substring(0, path.lastIndexOf('.') + 1);
    // With no stem, two parts say more than one.
    String tail = stem.isEmpty() ? "(?<=\\.)([^.]+)\\..*" : "^([^.]+)\\..*";
    List<String> found =
        known.stream()
            .filter(one -> one.startsWith(stem))
            .map(one -> stem + one.substring(stem.length()).replaceFirst(tail, "$1.*"))
            .distinct()
            .toList();
    return found.isEmpty() && !stem.isEmpty()
        ? neighbours(stem.substring(0, stem.length() - 1), known)
        : found;
  }
}
