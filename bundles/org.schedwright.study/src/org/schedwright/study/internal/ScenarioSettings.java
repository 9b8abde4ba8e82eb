package org.schedwright.study.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.Entries;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.WaitPredictor;
import org.schedwright.study.internal.contract.ContractSpec;
import org.schedwright.study.internal.platform.MachineSpec;
import org.schedwright.study.internal.workload.Transform;
import org.schedwright.study.internal.workload.WorkloadSpec;

/**
 * A scenario seen as settings by path: the one place where the model, overrides and declarations
 * meet.
 */
public final class ScenarioSettings {
  public static final String WORKLOAD = "workload";
  public static final String LOAD = "workload.load";
  public static final String PLATFORM = "platform";
  public static final String CORES = "platform.cores";
  public static final String GRACE = "platform.grace";
  public static final String POLICY = "policy";
  public static final String PREDICTOR = "policy.predictor";

  public static final String WAIT_BOUND = "waitBound";

  /** The value of {@link #POLICY} that stands for the log's own record. */
  public static final String RECORDED = "recorded";

  private static final String METRICS = "metrics.";
  private static final Setting<Integer> SEED =
      Setting.integer("seed", "Seed", 1, 0, Integer.MAX_VALUE)
          .usually(1, 100)
          .help("The source of all chance in the simulation.");
  private static final Setting<Long> WARM_UP =
      margin(
          "warmUp",
          "Warm-up",
          "Jobs that arrive this soon after the first run, but are left out of the metrics.");
  private static final Setting<Long> COOL_DOWN =
      margin(
          "coolDown",
          "Cool-down",
          "Jobs that arrive this close to the last run, but are left out of the metrics.");

  private final Slots slots;
  private final List<String> assumptions = new ArrayList<>();
  private final ScenarioSpec spec;

  public ScenarioSettings(Plugins plugins, Scenario scenario) {
    this(plugins, scenario, Map.of());
  }

  /** With further overrides on top of the scenario's own. */
  public ScenarioSettings(Plugins plugins, Scenario scenario, Map<String, String> more) {
    Study study = (Study) scenario.eContainer();
    Map<String, String> overrides = Entries.toMap(scenario.getOverrides());
    overrides.putAll(more);
    slots = new Slots(overrides);
    var policies = new PolicySettings(plugins, study, slots);
    Optional<PolicyConfig> policy = policies.policy(scenario.getPolicy());
    boolean simulated = policy.isPresent();
    policy.ifPresent(stack -> PolicyCheck.faults(plugins, stack.steps()).forEach(slots::fault));
    var platform = new PlatformSettings(scenario, slots, simulated, assumptions::add);
    WorkloadSpec workload =
        new WorkloadSettings(plugins, study, slots, simulated, assumptions::add)
            .spec(scenario.getWorkload());
    List<ContractSpec> contracts = ContractSettings.of(scenario, slots);
    var run =
        new RunSpec(
            workload,
            platform.machine,
            policy,
            simulated || !contracts.isEmpty() ? slots.add(SEED.key(), "Scenario", SEED) : 0,
            contracts,
            policies.grid(platform.machine));
    long warmUp = slots.add(METRICS + WARM_UP.key(), "Metrics", WARM_UP);
    long coolDown = slots.add(METRICS + COOL_DOWN.key(), "Metrics", COOL_DOWN);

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
                WAIT_BOUND,
                "Wait bound",
                Setting.choice(WAIT_BOUND, "Bound on waits", ids)
                    .help("What gives each job a bound on its wait."));
    return slots.addAll(WAIT_BOUND, plugins.find(WaitPredictor.class, id), PluginConfig.of(id));
  }

  private static Setting<Long> margin(String key, String label, String help) {
    return Setting.duration(key, label, 0, 0, Durations.MAX)
        .usually(0, 30 * Durations.DAY)
        .help(help);
  }

  /** The settings that belong to no plug-in, by path. */
  public static SortedMap<String, Setting<?>> common() {
    return new TreeMap<>(
        Map.of(
            CORES,
            coresSetting(1),
            GRACE,
            MachineSpec.GRACE,
            LOAD,
            WorkloadSettings.LOAD_FACTOR,
            SEED.key(),
            SEED,
            METRICS + WARM_UP.key(),
            WARM_UP,
            METRICS + COOL_DOWN.key(),
            COOL_DOWN));
  }

  /** The machine's size, with a slider from half to twice the given one. */
  public static Setting<Integer> coresSetting(int usual) {
    return Setting.integer("cores", "Cores", Math.max(1, usual), 1, 1_000_000_000)
        .usually(Math.max(1, usual / 2), Math.min(1e9, 2.0 * Math.max(2, usual)))
        .help("The size of the machine. Node groups are scaled to come near it.");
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

  public List<Slot> slots() {
    return List.copyOf(slots.byPath().values());
  }

  public Optional<Slot> find(String path) {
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
              String before = other.find(slot.path()).map(Slot::value).orElse(slot.base());
              Slot old = new Slot(slot.path(), slot.owner(), slot.setting(), before, before);
              String label =
                  slot.setting() == Slots.ENABLED ? slot.owner() + " switched on" : slot.label();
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
            .map(Slot::path)
            .distinct()
            .toList();
    if (!known.contains(path)) {
      throw new InputException(
          "There is no setting \""
              + path
              + "\" here. There are: "
              + String.join(", ", known)
              + ".");
    }
  }
}
