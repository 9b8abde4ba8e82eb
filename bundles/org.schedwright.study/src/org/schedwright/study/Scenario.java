package org.schedwright.study;

import java.util.List;
import java.util.Optional;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Progress;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.PolicyConfig;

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

  /** Adds a step to its policy, and so to every scenario under that, unless the policy has it. */
  Scenario addStep(String id);

  /** A further scenario of the study, which is like this one. */
  Scenario copy(String name);

  /** Empty for the record. */
  Optional<PolicyConfig> policy();

  /** After its transforms. */
  JobTable workload(Progress progress);

  ScenarioResult run(Progress progress);

  default ScenarioResult run() {
    return run(Progress.NONE);
  }
}
