package org.schedwright.study.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.Entries;
import org.schedwright.model.internal.study.PluginUse;
import org.schedwright.model.internal.study.Policy;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.internal.study.TransformUse;
import org.schedwright.model.internal.study.Workload;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.Preset;
import org.schedwright.simulator.Step;
import org.schedwright.simulator.WaitPredictor;
import org.schedwright.study.internal.contract.ContractSpec;
import org.schedwright.study.internal.platform.GridSpec;
import org.schedwright.study.internal.platform.MachineSpec;
import org.schedwright.study.internal.workload.ScaleArrivals;
import org.schedwright.study.internal.workload.Transform;
import org.schedwright.study.internal.workload.TransformSpec;
import org.schedwright.study.internal.workload.WorkloadSpec;
import org.schedwright.traces.internal.LogSource;

/**
 * A scenario seen as settings by path: the one place where the model, overrides and declarations
 * meet.
 */
public final class ScenarioSettings {
  public static final String WORKLOAD = "workload";
  public static final String LOAD = "workload.load";
  public static final String PLATFORM = "platform";
  public static final String CORES = "platform.cores";
  public static final String POLICY = "policy";
  public static final String PREDICTOR = "policy.predictor";

  public static final String WAIT_BOUND = "waitBound";

  /** The value of {@link #POLICY} that stands for the log's own record. */
  public static final String RECORDED = "recorded";

  private static final String METRICS = "metrics.";
  private static final Setting<Double> LOAD_FACTOR = ScaleArrivals.factor("load", "Load");
  static final Setting<Boolean> ENABLED =
      Setting.flag("enabled", "Switched on", true).help("Whether it takes part at all.");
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

  private final Plugins plugins;
  private final Study study;
  private final Slots slots;
  private final List<String> assumptions = new ArrayList<>();
  private final ScenarioSpec spec;

  public ScenarioSettings(Plugins plugins, Scenario scenario) {
    this(plugins, scenario, Map.of());
  }

  /** With further overrides on top of the scenario's own. */
  public ScenarioSettings(Plugins plugins, Scenario scenario, Map<String, String> more) {
    this.plugins = plugins;
    study = (Study) scenario.eContainer();
    Map<String, String> overrides = Entries.toMap(scenario.getOverrides());
    overrides.putAll(more);
    slots = new Slots(overrides);
    Optional<PolicyConfig> policy = policy(scenario.getPolicy());
    boolean simulated = policy.isPresent();
    policy.ifPresent(stack -> PolicyCheck.faults(plugins, stack.steps()).forEach(slots::fault));
    var platform = new PlatformSettings(scenario.getPlatform(), slots, simulated, assumptions::add);
    WorkloadSpec workload = workload(scenario.getWorkload(), simulated);
    List<ContractSpec> contracts = ContractSettings.of(scenario, slots);
    var run =
        new RunSpec(
            workload,
            platform.machine,
            policy,
            simulated || !contracts.isEmpty() ? slots.add(SEED.key(), "Scenario", SEED) : 0,
            contracts,
            grid(platform.machine));
    long warmUp = slots.add(METRICS + WARM_UP.key(), "Metrics", WARM_UP);
    long coolDown = slots.add(METRICS + COOL_DOWN.key(), "Metrics", COOL_DOWN);

    Optional<WaitPredictor> bounder = plugins.all(WaitPredictor.class).stream().findFirst();
    PluginConfig waitBound =
        slots.addAll(WAIT_BOUND, bounder, PluginConfig.of(bounder.map(Plugin::id).orElse("")));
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
            LOAD,
            LOAD_FACTOR,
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

  private Optional<PolicyConfig> policy(@Nullable Policy own) {
    List<String> names =
        Stream.of(
                study.getPolicies().stream().map(Policy::getName),
                plugins.all(Preset.class).stream().map(Preset::id),
                Stream.of(RECORDED))
            .flatMap(part -> part)
            .distinct()
            .toList();
    String name =
        slots.add(
            POLICY,
            "Policy",
            Setting.choice(POLICY, "Policy", names)
                .help("A policy of the study, a preset, or the log's own record."),
            own == null ? RECORDED : own.getName());
    return policyNamed(name).map(this::stack);
  }

  private Optional<Policy> policyNamed(String name) {
    return study.getPolicies().stream()
        .filter(policy -> policy.getName().equals(name))
        .findFirst()
        .or(() -> plugins.find(Preset.class, name).map(Studies::policy));
  }

  /** The platforms and policies that a grid's sites name, as the study has them. */
  private GridSpec grid(MachineSpec machine) {
    try {
      return GridSpec.of(
          machine,
          name ->
              study.getPlatforms().stream()
                  .filter(other -> other.getName().equals(name))
                  .map(Sites::machine)
                  .filter(own -> !own.isGrid() && own.faults().isEmpty())
                  .findFirst()
                  .orElseThrow(
                      () ->
                          new InputException(
                              "A site names the platform \""
                                  + name
                                  + "\", which is missing, invalid or itself a grid.")),
          name ->
              policyNamed(name)
                  .orElseThrow(
                      () ->
                          new InputException(
                              "A site names the policy \"" + name + "\", which is missing."))
                  .getSteps()
                  .stream()
                  .filter(PluginUse::isEnabled)
                  .map(Entries::config)
                  .toList());
    } catch (InputException e) {
      slots.fault(String.valueOf(e.getMessage()));
      return GridSpec.NONE;
    }
  }

  private PolicyConfig stack(Policy policy) {
    List<PluginConfig> steps = new ArrayList<>();
    for (PluginUse use : policy.getSteps()) {
      layer(POLICY, use, plugins.find(Step.class, use.getPlugin())).ifPresent(steps::add);
    }
    PluginConfig own =
        policy.getPredictor() == null
            ? PolicyConfig.REQUEST
            : Entries.config(policy.getPredictor());
    String id = slots.add(PREDICTOR, "Policy", predictorSetting(plugins, own.id()), own.id());
    return new PolicyConfig(
        steps,
        slots.addAll(
            PREDICTOR,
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

  /** A step or transform, unless it is switched off. */
  private Optional<PluginConfig> layer(
      String stack, PluginUse use, Optional<? extends Plugin> plugin) {
    String prefix = slots.prefix(stack, use.getPlugin());
    PluginConfig config = slots.addAll(prefix, plugin, Entries.config(use));
    boolean enabled =
        slots.add(
            prefix + ".enabled",
            plugin.map(Plugin::label).orElse(use.getPlugin()),
            ENABLED,
            Boolean.toString(use.isEnabled()));
    return enabled ? Optional.of(config) : Optional.empty();
  }

  private WorkloadSpec workload(Workload own, boolean simulated) {
    List<String> names = study.getWorkloads().stream().map(Workload::getName).toList();
    Workload workload =
        study
            .getWorkloads()
            .get(
                names.indexOf(
                    slots.add(
                        WORKLOAD,
                        "Workload",
                        Setting.choice(WORKLOAD, "Workload", names).help("The jobs to replay."),
                        own.getName())));
    double load = simulated ? slots.add(LOAD, "Workload", LOAD_FACTOR) : 1;
    LogSource files = Studies.source(workload);
    PluginConfig origin =
        slots.addAll("workload.source", Studies.sourcePlugin(plugins, workload), files.importer());
    List<TransformSpec> transforms = transforms(workload, simulated);
    if (load != 1) {
      transforms.add(
          TransformSpec.of(
              PluginConfig.of(ScaleArrivals.ID)
                  .with(ScaleArrivals.FACTOR.key(), LOAD_FACTOR.spell(load))));
    }
    return new WorkloadSpec(
        new LogSource(files.files(), origin, files.zone(), files.encoding()),
        List.copyOf(transforms));
  }

  /** The workload's own, then each other kind that an override gives a setting. */
  private List<TransformSpec> transforms(Workload workload, boolean simulated) {
    List<TransformSpec> transforms = new ArrayList<>();
    for (TransformUse use : workload.getTransforms()) {
      Optional<Transform> plugin = plugins.find(Transform.class, use.getPlugin());
      if (simulated || plugin.map(Transform::keepsRecord).orElse(true)) {
        layer(WORKLOAD, use, plugin)
            .ifPresent(config -> transforms.add(content(use, config, List.of(workload))));
      } else if (use.isEnabled()) {
        assumptions.add(
            "The record cannot follow the transform \""
                + plugin.orElseThrow().label()
                + "\", and shows the log without it.");
      }
    }
    plugins.all(Transform.class).stream()
        .filter(
            kind ->
                kind.worksBySettingsAlone()
                    && (simulated || kind.keepsRecord())
                    && workload.getTransforms().stream()
                        .noneMatch(use -> use.getPlugin().equals(kind.id())))
        .map(
            kind ->
                slots.addAll(
                    WORKLOAD + "." + kind.id(), Optional.of(kind), PluginConfig.of(kind.id())))
        .filter(config -> !config.settings().isEmpty())
        .forEach(config -> transforms.add(TransformSpec.of(config)));
    return transforms;
  }

  private TransformSpec content(TransformUse use, PluginConfig config, List<Workload> above) {
    List<TransformSpec.TypedJob> jobs =
        use.getJobs().stream()
            .map(
                job ->
                    new TransformSpec.TypedJob(
                        job.getName(),
                        job.getUser(),
                        job.getSubmit(),
                        job.getRunTime(),
                        job.getTimeLimit(),
                        job.getCores()))
            .toList();
    return new TransformSpec(
        config, Optional.ofNullable(use.getOther()).flatMap(other -> merged(other, above)), jobs);
  }

  private Optional<WorkloadSpec> merged(Workload other, List<Workload> above) {
    if (above.contains(other) || above.size() > 4) {
      slots.fault(
          "The workload \""
              + other.getName()
              + "\" is merged into itself, or merges are nested more than four deep.");
      return Optional.empty();
    }
    List<Workload> chain = Stream.concat(above.stream(), Stream.of(other)).toList();
    return Optional.of(
        new WorkloadSpec(
            Studies.source(other),
            other.getTransforms().stream()
                .filter(TransformUse::isEnabled)
                .map(use -> content(use, Entries.config(use), chain))
                .toList()));
  }

  /** Fails if any setting is invalid. */
  public ScenarioSpec spec() {
    if (!slots.faults().isEmpty()) {
      throw new InputException(String.join(" ", slots.faults()));
    }
    return spec;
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
                  slot.setting() == ENABLED ? slot.owner() + " switched on" : slot.label();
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
