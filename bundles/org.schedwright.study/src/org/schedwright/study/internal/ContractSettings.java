package org.schedwright.study.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.schedwright.model.InputException;
import org.schedwright.model.contract.Objective;
import org.schedwright.model.internal.Entries;
import org.schedwright.model.internal.study.Contract;
import org.schedwright.model.internal.study.ContractClass;
import org.schedwright.model.internal.study.PluginUse;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.internal.study.StudyFactory;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.study.internal.contract.ClassTemplate;
import org.schedwright.study.internal.contract.Clause;
import org.schedwright.study.internal.contract.ContractCheck;
import org.schedwright.study.internal.contract.ContractSpec;

/** A scenario's contracts, seen as settings by path. */
public final class ContractSettings {
  public static final String PREFIX = "contract.";

  private static final Setting<Boolean> IN_FORCE =
      Setting.flag("enabled", "In force", true).help("Whether the scenario is judged against it.");

  private final Slots slots;

  private ContractSettings(Slots slots) {
    this.slots = slots;
  }

  /** Any contract of the study can be put in force by its path. */
  static List<ContractSpec> of(Scenario scenario, Slots slots) {
    List<ContractSpec> specs = new ArrayList<>();
    for (Contract contract : ((Study) scenario.eContainer()).getContracts()) {
      if (slots.add(
          switchPath(contract),
          contract.getName(),
          IN_FORCE,
          Boolean.toString(scenario.getContracts().contains(contract)))) {
        specs.add(new ContractSettings(slots).read(contract));
      }
    }
    return List.copyOf(specs);
  }

  /** As the study has it. Fails if it cannot be simulated. */
  public static ContractSpec spec(Contract contract) {
    var slots = new Slots(Map.of());
    ContractSpec spec = new ContractSettings(slots).read(contract);
    if (!slots.faults().isEmpty()) {
      throw new InputException(String.join(" ", slots.faults()));
    }
    return spec;
  }

  public static String switchPath(Contract contract) {
    return PREFIX + contract.getName() + ".enabled";
  }

  public static String prefix(ContractClass one) {
    return PREFIX + ((Contract) one.eContainer()).getName() + "." + one.getName();
  }

  /** A prioritised class above best effort, in force in every scenario. */
  public static Contract addTo(Study study) {
    Contract contract = StudyFactory.eINSTANCE.createContract();
    contract.setName(Studies.freeName("offer", study.getContracts()));
    contract.setTerms(Entries.use(PluginConfig.of(Clause.TERMS.id())));
    ClassTemplate.PRIORITISED.addTo(contract);
    ClassTemplate.BEST_EFFORT.addTo(contract);
    study.getContracts().add(contract);
    study.getScenarios().forEach(scenario -> scenario.getContracts().add(contract));
    return contract;
  }

  private ContractSpec read(Contract contract) {
    PluginConfig terms =
        valid(PREFIX + contract.getName(), contract.getName(), Clause.TERMS, contract.getTerms());
    List<ContractSpec.ClassSpec> classes = new ArrayList<>();
    for (ContractClass one : contract.getClasses()) {
      PluginConfig config = valid(prefix(one), one.getName(), Clause.CLASS, one);
      List<Objective> objectives =
          one.getObjectives().stream().flatMap(use -> objective(one, use).stream()).toList();
      if (slots.isOn(prefix(one), one.getName(), one.isEnabled())) {
        classes.add(new ContractSpec.ClassSpec(one.getName(), config, objectives));
      }
    }
    var spec = new ContractSpec(contract.getName(), terms, List.copyOf(classes));
    ContractCheck.faults(spec)
        .forEach(fault -> slots.fault("The contract \"" + contract.getName() + "\": " + fault));
    return spec;
  }

  private Optional<Objective> objective(ContractClass owner, PluginUse use) {
    String prefix = slots.prefix(prefix(owner), use.getPlugin());
    Optional<Clause> kind = Clause.objective(use.getPlugin());
    if (kind.isEmpty() && use.isEnabled()) {
      slots.fault("This version has no objective of the kind \"" + use.getPlugin() + "\".");
    }
    return kind.flatMap(
        known -> {
          String label = owner.getName() + ", " + known.label().toLowerCase(Locale.ROOT);
          PluginConfig config = valid(prefix, label, known, use);
          return Optional.of(
                  known.read(prefix.substring(prefix(owner).length() + 1), config.settings()))
              .filter(read -> slots.isOn(prefix, label, use.isEnabled()));
        });
  }

  /** After a fault, the defaults. */
  private PluginConfig valid(String prefix, String owner, Clause kind, PluginUse use) {
    int faults = slots.faults().size();
    PluginConfig config = slots.addAll(prefix, owner, kind.settings(), Entries.config(use));
    return faults == slots.faults().size() ? config : PluginConfig.of(kind.id());
  }
}
