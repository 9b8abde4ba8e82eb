package org.schedwright.study.internal.edit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.schedwright.analysis.internal.trust.StudyFacts;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.study.Named;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.TransformUse;
import org.schedwright.model.study.Workload;
import org.schedwright.model.table.Unit;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.SettingValue;
import org.schedwright.study.Transform;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;

/** A study's inputs and settings in words, for the report. It can be made on any thread. */
public final class StudySummary {
  private record Input(String name, LogSource source, List<String> transforms) {}

  private final String title;
  private final String notes;
  private final Map<String, String> exports;
  private final List<String> columns;
  private final Map<String, StudyFacts.Case> cases;

  /** True if the study knows the machine's size, so that the log's peak use is no guess at it. */
  private final boolean sized;

  private final List<Input> inputs = new ArrayList<>();
  private final Map<String, Map<String, String>> scenarios = new LinkedHashMap<>();

  /** Reads the model, so it belongs on the model's thread. */
  public StudySummary(Plugins plugins, Study study) {
    title = title(study);
    notes = study.getNotes();
    exports = Entries.toMap(study.getExports());
    cases = cases(study);
    columns = List.copyOf(study.getColumns());
    Function<TransformUse, String> label =
        use ->
            plugins
                .find(Transform.class, use.getPlugin())
                .map(Plugin::label)
                .orElse(use.getPlugin());
    for (Workload workload : study.getWorkloads()) {
      List<String> transforms =
          workload.getTransforms().stream().filter(TransformUse::isEnabled).map(label).toList();
      inputs.add(new Input(workload.getName(), Studies.source(workload), transforms));
    }
    Set<String> telling =
        Studies.shown(study).stream()
            .flatMap(scenario -> new ScenarioSettings(plugins, scenario).slots().stream())
            .filter(StudySummary::matters)
            .map(SettingValue::path)
            .collect(Collectors.toSet());
    sized =
        study.getPlatforms().stream()
            .anyMatch(platform -> !Platforms.describe(plugins, platform).endsWith(Platforms.GUESS));
    for (Scenario scenario : Studies.shown(study)) {
      Map<String, String> values = new LinkedHashMap<>();
      new ScenarioSettings(plugins, scenario)
          .slots().stream()
              .filter(slot -> telling.contains(slot.path()))
              .forEach(slot -> values.putIfAbsent(label(slot), slot.display()));
      scenarios.put(scenario.getName(), values);
    }
  }

  /** A study that is still named after its log gets a title that a reader can place. */
  public static String title(Study study) {
    boolean unnamed =
        study.getWorkloads().stream()
            .anyMatch(workload -> workload.getName().equals(study.getName()));
    return unnamed ? "Scheduling study of the log “" + study.getName() + "”" : study.getName();
  }

  public static Map<String, StudyFacts.Case> cases(Study study) {
    return Studies.shown(study).stream()
        .collect(
            Collectors.toMap(
                Named::getName,
                scenario -> {
                  Map<String, String> overrides = Entries.toMap(scenario.getOverrides());
                  return new StudyFacts.Case(
                      overrides.getOrDefault(
                          SettingPaths.WORKLOAD, scenario.getWorkload().getName()),
                      overrides.getOrDefault(
                          SettingPaths.POLICY,
                          scenario.getPolicy() == null
                              ? SettingPaths.RECORDED
                              : scenario.getPolicy().getName()));
                }));
  }

  /** A log's facts, where the size of the machine is for a platform to say. */
  public static Map<String, String> withoutGuess(Log log) {
    Map<String, String> facts = new LinkedHashMap<>(log.summary());
    if (log.coresGuessed()) {
      facts.remove("Cores");
      facts.put("Peak use", Unit.count(log.cores(), "core"));
    }
    return facts;
  }

  private static String label(SettingValue slot) {
    boolean plain = !slot.path().contains(".") || slot.label().startsWith(slot.owner());
    return plain
        ? slot.label()
        : slot.owner()
            + (slot.path().matches("[^.]+\\.[^.]+-\\d+\\..*") ? " (again), " : ", ")
            + slot.setting().label();
  }

  private static boolean matters(SettingValue slot) {
    boolean routine =
        slot.path().endsWith(".enabled")
            || slot.path().matches("(platform|contract)\\..+\\..+")
            || slot.path().matches("(workload\\.\\S+|metrics|waitBound)\\.\\w+")
                && !(slot.path().startsWith("workload.source.") && slot.setting().isNumeric());
    return !routine
        || slot.path().matches("platform\\.nodes\\..+\\.(count|cores)")
        || !slot.value().equals(slot.setting().defaultText());
  }

  /** Reads each log, unless the engine has it. */
  public StudyFacts facts(Engine engine, Progress progress) {
    Map<String, Map<String, String>> logs = new LinkedHashMap<>();
    inputs.forEach(input -> logs.put(input.name, describe(input, engine, progress)));
    return new StudyFacts(title, logs, scenarios, notes, exports, cases, columns);
  }

  private Map<String, String> describe(Input input, Engine engine, Progress progress) {
    Map<String, String> facts = new LinkedHashMap<>();
    try {
      Log log = engine.log(input.source, progress).log();
      input
          .source
          .files()
          .forEach(
              file -> facts.merge("File", file.getFileName().toString(), (a, b) -> a + ", " + b));
      facts.putAll(sized ? withoutGuess(log) : log.summary());

      log.problems()
          .forEach(
              problem ->
                  facts.merge(
                      problem.kind().id(),
                      Unit.count(problem.count(), "line") + ". " + problem.kind().description(),
                      (a, b) -> a + " " + b));
    } catch (InputException e) {
      // No ticked scenario uses it, or that would have failed first.
      facts.put("Not read", String.valueOf(e.getMessage()));
    }
    if (!input.transforms.isEmpty()) {
      facts.put("Transforms", String.join(", ", input.transforms));
    }
    return facts;
  }
}
