package org.schedwright.study.internal.edit;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.schedwright.model.Entries;
import org.schedwright.model.Lazy;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.study.Named;
import org.schedwright.model.study.Platform;
import org.schedwright.model.study.PluginUse;
import org.schedwright.model.study.Policy;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.SourceFile;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.model.study.Workload;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Preset;
import org.schedwright.simulator.Step;
import org.schedwright.study.Generator;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.internal.engine.LoadedLog;
import org.schedwright.traces.Importer;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;

/** Makes studies and their parts. */
public final class Studies {
  public static final String RECORD_NAME = "as recorded";
  private static final List<String> FIRST_POLICIES = List.of("fcfs", "easy", "conservative");
  private static final StudyFactory FACTORY = StudyFactory.eINSTANCE;

  private Studies() {}

  /** The record, where the log has one, beside the three classic policies. */
  public static Study compare(Plugins plugins, LogSource source, LoadedLog log) {
    Study study = empty(source, log);
    if (log.log().jobs().has(JobFields.START)) {
      addScenario(plugins, study, SettingPaths.RECORDED);
    }
    FIRST_POLICIES.forEach(policy -> addScenario(plugins, study, policy));
    return study;
  }

  /**
   * The scenarios to begin with on a site whose own policy is known, or else the record and EASY.
   */
  public static void addFirstScenarios(Plugins plugins, Study study, boolean hasRecord) {
    if (hasRecord) {
      addScenario(plugins, study, SettingPaths.RECORDED);
    }
    addScenario(
        plugins,
        study,
        study.getPolicies().stream().map(Named::getName).findFirst().orElse("easy"));
  }

  /** A log and its machine, with no scenario yet. */
  public static Study empty(LogSource source, LoadedLog log) {
    Study study = FACTORY.createStudy();
    Workload workload = workload(source, log);
    study.setName(workload.getName());
    study.getWorkloads().add(workload);
    addPlatform(study, "Machine", log.log());
    return study;
  }

  /** Gives a platform a size that is no longer a guess. */
  public static void setSize(Platform platform, int cores) {
    platform.setCores(cores);
    platform.setGuessed(false);
  }

  public static Workload workload(LogSource source, LoadedLog log) {
    Workload workload = FACTORY.createWorkload();
    workload.setName(
        source.files().stream()
            .findFirst()
            .map(
                file ->
                    file.getFileName()
                        .toString()
                        .replaceFirst(
                            "(?i)(?<=.)(\\.[a-z]{2,5})?(\\.(gz|bz2|xz|zst|lz4|zip))?$", ""))
            .orElse("Generated"));
    workload.setSource(
        Entries.use(new PluginConfig(log.log().format(), source.importer().settings())));
    workload.setZone(source.zone());
    workload.setEncoding(source.encoding());
    for (Path path : source.files()) {
      SourceFile file = FACTORY.createSourceFile();
      file.setPath(path.toAbsolutePath().normalize().toString());
      file.setChecksum(log.checksums().getOrDefault(path, ""));
      workload.getFiles().add(file);
    }
    return workload;
  }

  public static LogSource source(Workload workload) {
    return new LogSource(
        workload.getFiles().stream().map(file -> Path.of(file.getPath())).toList(),
        Entries.config(workload.getSource()),
        workload.getZone(),
        workload.getEncoding());
  }

  /** The importer or generator, if it is installed. */
  public static Optional<Plugin> sourcePlugin(Plugins plugins, Workload workload) {
    String id = workload.getSource().getPlugin();
    return plugins
        .find(Importer.class, id)
        .<Plugin>map(importer -> importer)
        .or(() -> plugins.find(Generator.class, id));
  }

  /**
   * A scenario on the first workload and platform, under a policy of the study, a preset, or as
   * recorded.
   */
  public static Scenario addScenario(Plugins plugins, Study study, String preset) {
    Scenario scenario = FACTORY.createScenario();
    scenario.setWorkload(study.getWorkloads().get(0));
    scenario.setPlatform(study.getPlatforms().get(0));
    scenario.getContracts().addAll(study.getContracts());
    if (preset.equalsIgnoreCase(SettingPaths.RECORDED)) {
      scenario.setName(freeName(RECORD_NAME, study.getScenarios()));
    } else {
      Policy policy =
          study.getPolicies().stream()
              .filter(known -> known.getName().equals(preset))
              .findFirst()
              .orElseGet(() -> policy(plugins.get(Preset.class, preset)));
      scenario.setPolicy(
          study.getPolicies().stream()
              .filter(known -> known.getName().equals(policy.getName()))
              .findFirst()
              .orElse(policy));
      study.getPolicies().add(scenario.getPolicy());
      scenario.setName(freeName(policy.getName(), study.getScenarios()));
      scenario.setColour(freeColour(study));
    }
    study.getScenarios().add(scenario);
    return scenario;
  }

  /** Where a new step belongs: before the first step of a later stage. */
  public static int placeOf(Plugins plugins, Policy policy, Step step) {
    Step.Stage stage = step.stage() == Step.Stage.BROKER ? Step.Stage.ROUTE : step.stage();
    return (int)
        policy.getSteps().stream()
            .takeWhile(
                other ->
                    plugins
                        .find(Step.class, other.getPlugin())
                        .filter(known -> known.stage().compareTo(stage) > 0)
                        .isEmpty())
            .count();
  }

  public static Policy policy(Preset preset) {
    Policy policy = FACTORY.createPolicy();
    policy.setName(preset.id());
    fill(policy, preset.policy());
    return policy;
  }

  /** In place of the steps and the predictor that it has. */
  public static void fill(Policy policy, PolicyConfig config) {
    policy.getSteps().clear();
    config.steps().forEach(step -> policy.getSteps().add(Entries.use(step)));
    policy.setPredictor(
        config.predictor().equals(PolicyConfig.REQUEST) ? null : Entries.use(config.predictor()));
  }

  /**
   * Adds a copy with a colour of its own. Unless a baseline was chosen, the original becomes it.
   */
  public static Scenario duplicate(Scenario original, String name) {
    Study study = (Study) original.eContainer();
    Scenario copy = EcoreUtil.copy(original);
    copy.setName(freeName(name, study.getScenarios()));
    copy.setColour(freeColour(study));
    copy.setShown(true);
    study.getScenarios().add(copy);
    if (study.getBaseline() == null) {
      study.setBaseline(original);
    }
    return copy;
  }

  /** The ticked scenarios. */
  public static List<Scenario> shown(Study study) {
    return study.getScenarios().stream().filter(Scenario::isShown).toList();
  }

  /** The chosen baseline if it is ticked, or else the first that is. */
  public static Optional<Scenario> baseline(Study study) {
    return Optional.ofNullable(study.getBaseline())
        .filter(Scenario::isShown)
        .or(() -> shown(study).stream().findFirst());
  }

  /** The name, or else the first of "name 2", "name 3" and so on that none of the others has. */
  public static String freeName(String name, List<? extends Named> others) {
    return Words.freeName(name, others.stream().map(Named::getName));
  }

  /** Colour 0 is kept for the record. */
  private static int freeColour(Study study) {
    Set<Integer> taken =
        study.getScenarios().stream().map(Scenario::getColour).collect(Collectors.toSet());
    return IntStream.iterate(1, colour -> colour + 1)
        .filter(colour -> !taken.contains(colour))
        .findFirst()
        .orElseThrow();
  }

  /** With no override, and without the steps that are switched off. */
  public static PolicyConfig config(Policy policy) {
    return new PolicyConfig(
        policy.getSteps().stream().filter(PluginUse::isEnabled).map(Entries::config).toList(),
        policy.getPredictor() == null
            ? PolicyConfig.REQUEST
            : Entries.config(policy.getPredictor()));
  }

  /** Those for a cluster, then those for a grid. */
  public static List<Preset> presets(Plugins plugins) {
    Set<String> brokers =
        plugins.all(Step.class).stream()
            .filter(step -> step.stage() == Step.Stage.BROKER)
            .map(Step::id)
            .collect(Collectors.toSet());
    return plugins.all(Preset.class).stream()
        .sorted(
            Comparator.comparing(
                preset ->
                    preset.policy().steps().stream().anyMatch(step -> brokers.contains(step.id()))))
        .toList();
  }

  /**
   * Gives every log a scenario under each ticked policy. A log that has none yet gets a machine of
   * the size that it states.
   */
  public static void acrossLogs(Study study, Function<Workload, Log> logs) {
    List<Scenario> models =
        shown(study).stream().filter(scenario -> scenario.getPolicy() != null).toList();
    for (Workload workload : study.getWorkloads()) {
      var platform =
          new Lazy<>(
              () ->
                  study.getScenarios().stream()
                      .filter(one -> one.getWorkload() == workload)
                      .map(Scenario::getPlatform)
                      .findFirst()
                      .orElseGet(
                          () -> addPlatform(study, workload.getName(), logs.apply(workload))));
      for (Scenario model : models) {
        if (shown(study).stream()
            .noneMatch(
                one -> one.getWorkload() == workload && one.getPolicy() == model.getPolicy())) {
          Platform own = platform.get();
          Scenario copy =
              duplicate(model, model.getPolicy().getName() + " on " + workload.getName());
          copy.setWorkload(workload);
          copy.setPlatform(own);
          copy.setColour(model.getColour());
          copy.getOverrides()
              .removeIf(override -> !override.getKey().startsWith(SettingPaths.POLICY));
        }
      }
    }
  }

  private static Platform addPlatform(Study study, String name, Log log) {
    Platform platform = FACTORY.createPlatform();
    platform.setName(freeName(log.facts().getOrDefault("Computer", name), study.getPlatforms()));
    platform.setCores(log.cores());
    platform.setGuessed(log.coresGuessed());
    study.getPlatforms().add(platform);
    return platform;
  }
}
