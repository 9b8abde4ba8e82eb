package org.schedwright.cli.internal;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.schedwright.analysis.internal.IndexedSchedule;
import org.schedwright.analysis.internal.Repeats;
import org.schedwright.analysis.internal.ScenarioResult;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.analysis.internal.sla.AuditTables;
import org.schedwright.export.internal.Json;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;
import org.schedwright.study.internal.Parallel;
import org.schedwright.study.internal.ScenarioResults;
import org.schedwright.study.internal.ScenarioSettings;
import org.schedwright.study.internal.ScenarioSpec;
import org.schedwright.study.internal.Studies;
import org.schedwright.study.internal.sweep.RepeatPlan;
import org.schedwright.study.internal.sweep.Variation;

/** The ticked scenarios of a study, simulated on all cores. */
final class StudyRun {
  private static final Field SECONDS =
      new Field("simulationSeconds", "Simulation", Unit.NUMBER, "How long the simulation took.");

  private final Subcommand command;
  private final SortedMap<Integer, ScenarioResult> results = new ConcurrentSkipListMap<>();
  private final SortedMap<Integer, Double> seconds = new ConcurrentSkipListMap<>();
  private final SortedMap<Integer, InputException> failures = new ConcurrentSkipListMap<>();
  private final int baseline;

  private final Optional<Repeats> repeats;

  /** If it is tolerant, a scenario that fails is unticked, and spoils no other. */
  StudyRun(
      Subcommand command,
      Study study,
      Map<String, String> overrides,
      Variation variation,
      boolean tolerant) {
    this.command = command;
    List<Scenario> scenarios = Studies.shown(study);
    if (scenarios.isEmpty()) {
      throw new InputException("The study has no ticked scenario.");
    }
    List<ScenarioSettings> settings =
        scenarios.stream()
            .map(scenario -> new ScenarioSettings(command.plugins(), scenario, overrides))
            .toList();
    if (settings.stream().anyMatch(ScenarioSettings::isValid)) {
      overrides.keySet().forEach(path -> ScenarioSettings.requirePath(path, settings));
    }
    List<String> names = scenarios.stream().map(Scenario::getName).toList();
    double[] parts = new double[names.size()];
    Progress progress = command.terminal().progress("Simulating");
    Parallel.run(
        names.size(),
        Parallel.cores(),
        i -> {
          try {
            simulate(
                i,
                settings.get(i).spec(),
                part -> {
                  parts[i] = part;
                  progress.report(Arrays.stream(parts).average().orElse(0));
                });
          } catch (InputException e) {
            failures.put(
                i,
                names.size() == 1
                    ? e
                    : new InputException("In \"" + names.get(i) + "\": " + e.getMessage(), e));
          }
        });
    if (!tolerant || results.isEmpty()) {
      requireWhole();
    }
    failures.forEach(
        (i, failure) -> {
          scenarios.get(i).setShown(false);
          results.replaceAll(
              (place, result) ->
                  result.assuming("A scenario is left out. " + failure.getMessage()));
        });
    baseline = Studies.shown(study).indexOf(Studies.baseline(study).orElseThrow());
    repeats =
        RepeatPlan.of(command.plugins(), study, variation, overrides)
            .map(
                plan ->
                    plan.run(
                        command.engine(),
                        Parallel.cores(),
                        command.terminal().progress("Repeating")));
  }

  private void simulate(int place, ScenarioSpec spec, Progress progress) {
    command.engine().workload(spec.run().workload(), command.terminal().progress("Reading"));
    long before = System.nanoTime();
    IndexedSchedule schedule = command.engine().simulate(spec.run(), progress);
    seconds.put(place, Math.round((System.nanoTime() - before) / 1e3) / 1e6);
    results.put(place, ScenarioResults.of(command.engine(), spec, schedule));
  }

  /** Fails if any scenario did. */
  void requireWhole() {
    if (!failures.isEmpty()) {
      throw Objects.requireNonNull(failures.get(failures.firstKey()));
    }
  }

  Optional<Repeats> repeats() {
    return repeats;
  }

  List<ScenarioResult> results() {
    return List.copyOf(results.values());
  }

  int baseline() {
    return baseline;
  }

  void print(Scene scene, List<Explanations.Section> sections) throws IOException {
    List<String> notes =
        Stream.concat(scene.comparison().notes().stream(), repeats.map(Repeats::note).stream())
            .toList();
    if (!command.json) {
      command.terminal().print(TextTable.of(scene) + "\n\n" + String.join("\n", notes));
      if (results().stream().anyMatch(result -> result.schedule().agreements().exist())) {
        command.terminal().print("\n" + TextTable.of(new AuditTables(scene).objectives()));
      }
      repeats.ifPresent(found -> command.terminal().print("\n" + TextTable.of(found.summary())));
      sections.forEach(section -> command.terminal().print("\n" + section));
      return;
    }
    DataTable table = scene.comparison().table();
    List<Column> columns =
        Stream.concat(
                table.columns().stream(),
                Stream.of(
                    DoubleColumn.of(
                        SECONDS, seconds.values().stream().mapToDouble(one -> one).toArray())))
            .toList();
    command
        .terminal()
        .json(
            json -> {
              json.writeFieldName("scenarios");
              Json.rows(new DataTable(table.title(), table.clock(), columns), json);
              json.writeFieldName("differences");
              Json.rows(scene.comparison().differences(), json);
              Json.strings("notes", notes, json);
              if (repeats.isPresent()) {
                json.writeFieldName("repeats");
                Json.rows(repeats.get().table(), json);
              }
              Explanations.write(sections, json);
            });
  }
}
