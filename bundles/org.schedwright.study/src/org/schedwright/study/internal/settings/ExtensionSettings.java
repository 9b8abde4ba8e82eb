package org.schedwright.study.internal.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.study.Extension;
import org.schedwright.study.ScenarioForm;
import org.schedwright.study.SettingsByPath;
import org.schedwright.study.internal.edit.Platforms;
import org.schedwright.study.internal.platform.MachineSpec;

/** Lets each installed extension read a scenario. */
final class ExtensionSettings implements ScenarioForm {
  final SortedMap<String, Extension.Setup> setups = new TreeMap<>();
  final List<String> offered = new ArrayList<>();
  private final Plugins plugins;
  private final Scenario scenario;
  private final Study study;
  private final SettingsByPath settings;
  private final MachineSpec machine;
  private final PolicySettings policies;
  private final Consumer<String> assumptions;
  private boolean needsSeed;
  private boolean contractsRead;

  ExtensionSettings(
      Plugins plugins,
      Scenario scenario,
      SettingsByPath settings,
      MachineSpec machine,
      PolicySettings policies,
      Consumer<String> assumptions) {
    this.plugins = plugins;
    this.scenario = scenario;
    this.settings = settings;
    this.machine = machine;
    this.policies = policies;
    this.assumptions = assumptions;
    study = (Study) scenario.eContainer();
  }

  void read() {
    plugins
        .all(Extension.class)
        .forEach(extension -> setups.put(extension.id(), extension.read(this)));
    if (!contractsRead) {
      scenario
          .getContracts()
          .forEach(
              contract ->
                  settings.fault(
                      "The contract \""
                          + contract.getName()
                          + "\" is in force, and no plug-in for contracts is installed. Install it, or delete the contract."));
    }
  }

  boolean needsSeed() {
    return needsSeed;
  }

  @Override
  public SettingsByPath settings() {
    return settings;
  }

  @Override
  public PlatformValue platform() {
    return machine;
  }

  @Override
  public Optional<PlatformValue> platform(String name) {
    try {
      return study.getPlatforms().stream()
          .filter(other -> other.getName().equals(name))
          .map(Platforms::machine)
          .filter(own -> own.faults(plugins).isEmpty())
          .<PlatformValue>map(own -> own)
          .findFirst();
    } catch (InputException invalid) {
      return Optional.empty();
    }
  }

  @Override
  public Optional<PolicyConfig> policy(String name) {
    return policies.stored(name);
  }

  @Override
  public List<Stored> contracts() {
    contractsRead = true;
    return study.getContracts().stream()
        .map(contract -> Stored.of(contract, scenario.getContracts().contains(contract)))
        .toList();
  }

  @Override
  public void assume(String sentence) {
    assumptions.accept(sentence);
  }

  @Override
  public void offer(String path) {
    offered.add(path);
  }

  @Override
  public void needSeed() {
    needsSeed = true;
  }
}
