package org.schedwright.study.internal.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.Entries;
import org.schedwright.model.internal.study.Policy;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Step;
import org.schedwright.study.SettingValue;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Engine;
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
  public OpenScenario copy(String name) {
    return new OpenScenario(engine, Studies.duplicate(model, name));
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
}
