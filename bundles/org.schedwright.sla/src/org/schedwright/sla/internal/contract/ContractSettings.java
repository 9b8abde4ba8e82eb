package org.schedwright.sla.internal.contract;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.study.Extension;
import org.schedwright.study.ScenarioForm;
import org.schedwright.study.SettingsByPath;

/**
 * Reads a scenario's contracts, as settings by path. Any contract of the study can be put in force
 * by its path.
 */
public final class ContractSettings extends AbstractPlugin implements Extension {
  public static final String ID = "contracts";
  private static final String PREFIX = "contract.";
  private static final Setting<Boolean> IN_FORCE =
      Setting.flag("enabled", "In force", true).help("Whether the scenario is judged against it.");

  public ContractSettings() {
    super(ID, "Contracts", "Classes of service, with objectives, prices and penalties.");
  }

  @Override
  public int listPosition() {
    return 20;
  }

  @Override
  public Setup read(ScenarioForm scenario) {
    SettingsByPath slots = scenario.settings();
    List<ContractSpec> specs = new ArrayList<>();
    List<ScenarioForm.Stored> contracts = scenario.contracts();
    for (ScenarioForm.Stored contract : contracts) {
      if (slots.add(
          switchPath(contract), contract.name(), IN_FORCE, Boolean.toString(contract.enabled()))) {
        specs.add(read(slots, contract));
        scenario.needSeed();
      }
    }
    slots.byPath().values().stream()
        .filter(
            slot ->
                slot.path().startsWith(PREFIX)
                    && slot.path().matches(".*\\.(share|reserved)")
                    && !slot.base().equals("0"))
        .forEach(slot -> scenario.offer(slot.path()));
    contracts.forEach(contract -> scenario.offer(switchPath(contract)));
    return new ContractsInForce(List.copyOf(specs));
  }

  @Override
  public List<Reference> reference() {
    return List.of(
        new Reference("contracts", "Contracts", List.of(Clause.TERMS), "contract.NAME."),
        new Reference(
            "classes", "Classes of service", List.of(Clause.CLASS), "contract.NAME.CLASS."),
        new Reference("objectives", "Objectives", Clause.objectives(), "contract.NAME.CLASS.%s."));
  }

  /** As the study has it. Fails if it cannot be simulated. */
  public static ContractSpec spec(ScenarioForm.Stored contract) {
    var slots = new SettingsByPath(Map.of());
    ContractSpec spec = read(slots, contract);
    if (!slots.faults().isEmpty()) {
      throw new InputException(String.join(" ", slots.faults()));
    }
    return spec;
  }

  private static String switchPath(ScenarioForm.Stored contract) {
    return PREFIX + contract.name() + ".enabled";
  }

  /** Of the paths of a class's settings. It ends in no dot. */
  public static String prefix(String contract, String serviceClass) {
    return PREFIX + contract + "." + serviceClass;
  }

  private static ContractSpec read(SettingsByPath slots, ScenarioForm.Stored contract) {
    PluginConfig terms =
        valid(slots, PREFIX + contract.name(), contract.name(), Clause.TERMS, contract);
    List<ContractSpec.ClassSpec> classes = new ArrayList<>();
    for (ScenarioForm.Stored one : contract.children()) {
      String prefix = prefix(contract.name(), one.name());
      PluginConfig config = valid(slots, prefix, one.name(), Clause.CLASS, one);
      List<Objective> objectives =
          one.children().stream()
              .flatMap(use -> objective(slots, prefix, one.name(), use).stream())
              .toList();
      if (slots.isOn(prefix, one.name(), one.enabled())) {
        classes.add(new ContractSpec.ClassSpec(one.name(), config, objectives));
      }
    }
    var spec = new ContractSpec(contract.name(), terms, List.copyOf(classes));
    ContractCheck.faults(spec)
        .forEach(fault -> slots.fault("The contract \"" + contract.name() + "\": " + fault));
    return spec;
  }

  private static Optional<Objective> objective(
      SettingsByPath slots, String classPrefix, String className, ScenarioForm.Stored use) {
    String prefix = slots.prefix(classPrefix, use.config().id());
    Optional<Clause> kind = Clause.objective(use.config().id());
    if (kind.isEmpty() && use.enabled()) {
      slots.fault("This version has no objective of the kind \"" + use.config().id() + "\".");
    }
    return kind.flatMap(
        known -> {
          String label = className + ", " + known.label().toLowerCase(Locale.ROOT);
          PluginConfig config = valid(slots, prefix, label, known, use);
          return Optional.of(
                  known.read(prefix.substring(classPrefix.length() + 1), config.settings()))
              .filter(read -> slots.isOn(prefix, label, use.enabled()));
        });
  }

  /** After a fault, the defaults. */
  private static PluginConfig valid(
      SettingsByPath slots, String prefix, String owner, Clause kind, ScenarioForm.Stored use) {
    int faults = slots.faults().size();
    PluginConfig config = slots.addAll(prefix, owner, kind.settings(), use.config());
    return faults == slots.faults().size() ? config : PluginConfig.of(kind.id());
  }
}
