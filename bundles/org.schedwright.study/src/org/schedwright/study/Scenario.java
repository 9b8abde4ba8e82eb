package org.schedwright.study;

import java.util.List;
import java.util.Optional;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Stepwise;

/**
 * One way to replay a study's jobs. Its settings are reached by path, such as {@code
 * platform.cores}. Plug-ins do not implement it.
 */
public interface Scenario {
  String name();

  /** All that it has, with their values. */
  List<SettingValue> settings();

  /** Fails on a path that it lacks or a value out of range, and then changes nothing. */
  Scenario set(String path, String value);

  /** The value of one, if it has that path. */
  default Optional<String> value(String path) {
    return settings().stream()
        .filter(setting -> setting.path().equals(path))
        .map(SettingValue::value)
        .findFirst();
  }

  /**
   * Makes a change. It gets a policy or platform of its own where steps or parts come or go. A path
   * such as {@code policy.limit.enabled=true} adds the step or part that it lacks.
   */
  Scenario apply(Change change);

  /** Adds a step to its policy, and so to every scenario under that, unless the policy has it. */
  Scenario addStep(String id);

  /** A further scenario of the study, which is like this one. */
  Scenario copy(String name);

  /**
   * A further scenario, which is this one calibrated. The record moves to its platform, so that
   * what was learned explains the recorded waits.
   */
  Scenario calibrated(Calibration calibration);

  /** With a number after it if the name is taken. */
  Scenario rename(String name);

  /** Puts it under the study's policy of that name, which is made or replaced. */
  Scenario usePolicy(String name, PolicyConfig policy);

  /** Those of its platform that are switched on, with no override. */
  List<PartConfig> parts();

  /**
   * Puts it on the study's platform of that name, which is made or replaced, at the size of its
   * present one.
   */
  Scenario usePlatform(String name, List<PartConfig> parts);

  Machine machine(Progress progress);

  /** Only ticked scenarios are simulated and compared. */
  Scenario tick(boolean ticked);

  /** The settings of one of its transforms, if it has that. */
  Optional<PluginConfig> transform(String id);

  /**
   * Gives the study a sweep of it along one setting, in place of any of that name. The values are a
   * list or a range.
   */
  void addSweep(String name, String path, String values);

  /** Takes it out of the study, with its sweeps. */
  void remove();

  /** Empty for the record. */
  Optional<PolicyConfig> policy();

  /** After its transforms. */
  JobTable workload(Progress progress);

  ScenarioResult run(Progress progress);

  default ScenarioResult run() {
    return run(Progress.NONE);
  }

  /** A run of it that the caller advances. */
  Stepwise stepwise(Progress progress);

  /** The result of such a run. */
  ScenarioResult resultOf(Schedule schedule);
}
