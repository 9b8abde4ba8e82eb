package org.schedwright.sla.internal.contract;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.study.ScenarioForm;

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

  public ScenarioForm.Stored draft() {
    return new ScenarioForm.Stored(
        className,
        new PluginConfig(Clause.CLASS.id(), settings),
        true,
        objectives.stream()
            .map(objective -> new ScenarioForm.Stored("", objective, true, List.of()))
            .toList());
  }

  /** A contract with these classes, on the usual terms. */
  public static ScenarioForm.Stored offer(ClassTemplate... classes) {
    return new ScenarioForm.Stored(
        "offer",
        PluginConfig.of(Clause.TERMS.id()),
        true,
        Stream.of(classes).map(ClassTemplate::draft).toList());
  }

  /** Premium, standard and best effort. */
  public static ScenarioForm.Stored threeClasses() {
    ScenarioForm.Stored premium = PRIORITISED.draft();
    return new ScenarioForm.Stored(
        "offer",
        PluginConfig.of(Clause.TERMS.id()),
        true,
        List.of(
            new ScenarioForm.Stored(
                premium.name(), premium.config().with("priority", "2"), true, premium.children()),
            new ScenarioForm.Stored(
                "standard",
                premium.config().with("share", "20").with("price", "0.04"),
                true,
                List.of()),
            BEST_EFFORT.draft()));
  }

  /** Before the first class of a lower priority. */
  public int placeIn(ScenarioForm.Stored contract) {
    Function<Map<String, String>, String> priority =
        given -> given.getOrDefault(ClauseSettings.PRIORITY.key(), "0");
    // As texts, since a stored value may be invalid.
    Comparator<String> numerically =
        Comparator.comparingInt(String::length).thenComparing(text -> text);
    return (int)
        contract.children().stream()
            .takeWhile(
                other ->
                    numerically.compare(
                            priority.apply(other.config().settings()), priority.apply(settings))
                        >= 0)
            .count();
  }
}
