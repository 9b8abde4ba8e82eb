package org.schedwright.study.internal.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.study.Named;
import org.schedwright.model.study.Platform;
import org.schedwright.model.study.PlatformPart;
import org.schedwright.model.study.PluginUse;
import org.schedwright.model.study.Policy;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.model.study.Sweep;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Step;
import org.schedwright.simulator.Stepwise;
import org.schedwright.study.Calibration;
import org.schedwright.study.Change;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.SettingValue;
import org.schedwright.study.internal.edit.Platforms;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.engine.RunSpec;
import org.schedwright.study.internal.engine.ScenarioSpec;
import org.schedwright.study.internal.settings.ScenarioSettings;

/** A stored scenario behind the public interface. */
public record OpenScenario(Engine engine, Scenario model)
    implements org.schedwright.study.Scenario {
  /** EMF objects are not safe to read from two threads. */
  private ScenarioSettings read(Map<String, String> more) {
    synchronized (model.eContainer()) {
      return new ScenarioSettings(engine.plugins(), model, more);
    }
  }

  @Override
  public String name() {
    return model.getName();
  }

  @Override
  public List<SettingValue> settings() {
    return read(Map.of()).slots();
  }

  @Override
  public OpenScenario set(String path, String value) {
    ScenarioSettings changed = read(Map.of(path, value));
    ScenarioSettings.requirePath(path, List.of(changed));
    Entries.put(
        model.getOverrides(), path, changed.find(path).orElseThrow().setting().normalise(value));
    return this;
  }

  @Override
  public OpenScenario addStep(String id) {
    Step step = engine.plugins().get(Step.class, id);
    Policy policy = model.getPolicy();
    if (policy == null) {
      throw new InputException("The record has no policy to add a step to.");
    }
    if (policy.getSteps().stream().noneMatch(use -> use.getPlugin().equals(step.id()))) {
      policy
          .getSteps()
          .add(
              Studies.placeOf(engine.plugins(), policy, step),
              Entries.use(PluginConfig.of(step.id())));
    }
    return this;
  }

  @Override
  public OpenScenario apply(Change change) {
    new ChangeEdit(this).make(change);
    return this;
  }

  @Override
  public OpenScenario copy(String name) {
    return new OpenScenario(engine, Studies.duplicate(model, name));
  }

  @Override
  public OpenScenario calibrated(Calibration calibration) {
    Platform given = model.getPlatform();
    if (given.isGuessed() && Platforms.machine(given).cores() != calibration.cores()) {
      Studies.setSize(given, calibration.cores());
    }
    var policy = new PolicyConfig(calibration.steps(), policy().orElseThrow().predictor());
    new OpenStudy(engine, study(), List.of()).putTransform(calibration.transform());
    Optional<Scenario> baseline = Optional.ofNullable(study().getBaseline());
    OpenScenario made =
        copy(Calibration.SCENARIO)
            .usePolicy(Calibration.MODEL, policy)
            .usePlatform(
                Calibration.MODEL,
                Stream.concat(parts().stream(), calibration.parts().stream()).toList());
    study().setBaseline(baseline.orElse(null));
    // The policy that was learned from had them in it.
    made.model
        .getOverrides()
        .removeIf(entry -> entry.getKey().matches(SettingPaths.POLICY + "(\\..*)?"));
    study().getScenarios().stream()
        .filter(one -> one.getPolicy() == null && one.getPlatform() == given)
        .forEach(record -> record.setPlatform(made.model.getPlatform()));
    return made;
  }

  private Study study() {
    return (Study) model.eContainer();
  }

  @Override
  public OpenScenario rename(String name) {
    model.setName("");
    model.setName(Studies.freeName(name, study().getScenarios()));
    return this;
  }

  private static <N extends Named> N named(List<N> parts, String name, Supplier<N> maker) {
    N part =
        parts.stream().filter(known -> known.getName().equals(name)).findFirst().orElseGet(maker);
    part.setName(name);
    // A study's lists hold nothing twice.
    parts.add(part);
    return part;
  }

  @Override
  public OpenScenario usePolicy(String name, PolicyConfig config) {
    Policy policy = named(study().getPolicies(), name, StudyFactory.eINSTANCE::createPolicy);
    List<PluginUse> off = policy.getSteps().stream().filter(step -> !step.isEnabled()).toList();
    Studies.fill(policy, config);
    off.forEach(
        step ->
            policy
                .getSteps()
                .add(
                    engine
                        .plugins()
                        .find(Step.class, step.getPlugin())
                        .map(kind -> Studies.placeOf(engine.plugins(), policy, kind))
                        .orElse(0),
                    step));
    model.setPolicy(policy);
    return this;
  }

  @Override
  public List<PartConfig> parts() {
    return Platforms.enabledParts(model.getPlatform());
  }

  @Override
  public OpenScenario usePlatform(String name, List<PartConfig> parts) {
    Platform platform = named(study().getPlatforms(), name, StudyFactory.eINSTANCE::createPlatform);
    platform.setCores(model.getPlatform().getCores());
    platform.setGuessed(model.getPlatform().isGuessed());
    platform
        .getParts()
        .removeAll(platform.getParts().stream().filter(PlatformPart::isEnabled).toList());
    platform.getParts().addAll(parts.stream().map(Platforms::part).toList());
    model.setPlatform(platform);
    return this;
  }

  @Override
  public Machine machine(Progress progress) {
    RunSpec run = read(Map.of()).spec().run();
    return run.machine()
        .on(engine.log(run.workload().source(), progress).log().jobs(), engine.plugins());
  }

  @Override
  public void remove() {
    study()
        .getSweeps()
        .removeAll(
            study().getSweeps().stream().filter(sweep -> sweep.getScenario() == model).toList());
    EcoreUtil.delete(model);
  }

  @Override
  public Optional<PolicyConfig> policy() {
    return read(Map.of()).spec().run().policy();
  }

  @Override
  public JobTable workload(Progress progress) {
    return engine.workload(read(Map.of()).spec().run().workload(), progress);
  }

  @Override
  public ScenarioResult run(Progress progress) {
    return engine.run(read(Map.of()).spec(), progress);
  }

  @Override
  public OpenScenario tick(boolean ticked) {
    model.setShown(ticked);
    return this;
  }

  @Override
  public Optional<PluginConfig> transform(String id) {
    return engine.origin(read(Map.of()).spec()).transform(id);
  }

  @Override
  public void addSweep(String name, String path, String values) {
    Sweep sweep = named(study().getSweeps(), name, StudyFactory.eINSTANCE::createSweep);
    sweep.setScenario(model);
    sweep.getAxes().clear();
    Entries.put(sweep.getAxes(), path, values);
  }

  public ScenarioSpec spec() {
    return read(Map.of()).spec();
  }

  @Override
  public Stepwise stepwise(Progress progress) {
    return engine.stepwise(spec().run(), progress);
  }

  @Override
  public ScenarioResult resultOf(Schedule schedule) {
    return engine.result(spec(), new IndexedSchedule(schedule, engine.plugins()));
  }
}
