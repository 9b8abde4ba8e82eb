package org.schedwright.study.internal.contract;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.schedwright.model.internal.Entries;
import org.schedwright.model.internal.study.Contract;
import org.schedwright.model.internal.study.ContractClass;
import org.schedwright.model.internal.study.StudyFactory;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.study.internal.Studies;

/** Classes to begin with. Their figures are ours, and are there to be changed. */
public enum ClassTemplate {
  GUARANTEED_START(
      "guaranteed",
      "Guaranteed start",
      Map.of("share", "5", "priority", "2", "price", "0.1"),
      new PluginConfig("guarantee", Map.of("wait", "4 h", "penalty", "100"))),
  RESERVED(
      "reserved",
      "Reserved",
      Map.of("share", "10", "priority", "2", "reserved", "10", "price", "0.08"),
      new PluginConfig("share", Map.of("penalty", "1000"))),
  PRIORITISED(
      "premium",
      "Prioritised",
      Map.of("share", "10", "priority", "1", "price", "0.06"),
      new PluginConfig("percentile", Map.of("penalty", "1000"))),
  BEST_EFFORT("best effort", "Best effort", Map.of("price", "0.03"));

  private final String className;
  private final String label;
  private final Map<String, String> settings;
  private final List<PluginConfig> objectives;

  ClassTemplate(
      String className, String label, Map<String, String> settings, PluginConfig... objectives) {
    this.className = className;
    this.label = label;
    this.settings = settings;
    this.objectives = List.of(objectives);
  }

  public String label() {
    return label;
  }

  /** With a free name, before the first class of a lower priority. */
  public ContractClass addTo(Contract contract) {
    ContractClass added = StudyFactory.eINSTANCE.createContractClass();
    added.setPlugin(Clause.CLASS.id());
    added.setName(
        Studies.freeName(className, contract.getClasses().stream().map(ContractClass::getName)));
    new TreeMap<>(settings).forEach((key, value) -> Entries.put(added.getSettings(), key, value));
    objectives.forEach(objective -> added.getObjectives().add(Entries.use(objective)));
    String priority = settings.getOrDefault(ClauseSettings.PRIORITY.key(), "0");
    // As texts, since a stored value may be invalid.
    Comparator<String> numerically =
        Comparator.comparingInt(String::length).thenComparing(text -> text);
    contract
        .getClasses()
        .add(
            (int)
                contract.getClasses().stream()
                    .map(
                        other ->
                            Entries.toMap(other.getSettings())
                                .getOrDefault(ClauseSettings.PRIORITY.key(), "0"))
                    .takeWhile(other -> numerically.compare(other, priority) >= 0)
                    .count(),
            added);
    return added;
  }
}
