package org.schedwright.cli.internal;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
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
  private final ScenarioResult[] results;
  private final double[] seconds;
  private final int baseline;

  private final Optional<Repeats> repeats;

  StudyRun(Subcommand command, Study study, Map<String, String> overrides, Variation variation) {
    this.command = command;
    List<Scenario> scenarios = Studies.shown(study);
    if (scenarios.isEmpty()) {
      throw new InputException("The study has no ticked scenario.");
    }
    baseline = scenarios.indexOf(Studies.baseline(study).orElseThrow());
    List<ScenarioSettings> settings =
        scenarios.stream()
            .map(scenario -> new ScenarioSettings(command.plugins(), scenario, overrides))
            .toList();
    List<ScenarioSpec> specs =
        IntStream.range(0, settings.size())
            .mapToObj(
                i ->
                    settings.size() == 1
                        ? settings.get(i).spec()
                        : Subcommand.naming(scenarios.get(i), settings.get(i)::spec))
            .toList();
    overrides.keySet().forEach(path -> ScenarioSettings.requirePath(path, settings));
    results = new ScenarioResult[specs.size()];
    seconds = new double[specs.size()];
    double[] parts = new double[specs.size()];
    Progress progress = command.terminal().progress("Simulating");
    Parallel.run(
        specs.size(),
        Parallel.cores(),
        i -> {
          command
              .engine()
              .workload(specs.get(i).run().workload(), command.terminal().progress("Reading"));
          long before = System.nanoTime();
          IndexedSchedule schedule =
              command
                  .engine()
                  .simulate(
                      specs.get(i).run(),
                      part -> {
                        parts[i] = part;
                        progress.report(Arrays.stream(parts).average().orElse(0));
                      });
          seconds[i] = Math.round((System.nanoTime() - before) / 1e3) / 1e6;
          results[i] = ScenarioResults.of(command.engine(), specs.get(i), schedule);
        });
    repeats =
        RepeatPlan.of(command.plugins(), study, variation, overrides)
            .map(
                plan ->
                    plan.run(
                        command.engine(),
                        Parallel.cores(),
                        command.terminal().progress("Repeating")));
  }

  Optional<Repeats> repeats() {
    return repeats;
  }

  List<ScenarioResult> results() {
    return List.of(results);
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
        Stream.concat(table.columns().stream(), Stream.of(DoubleColumn.of(SECONDS, seconds)))
            .toList();
    command
        .terminal()
        .json(
            json -> {
              json.writeFieldName("scenarios");
              Json.rows(new DataTable(table.title(), table.clock(), columns), json);
              Json.strings("notes", notes, json);
              if (repeats.isPresent()) {
                json.writeFieldName("repeats");
                Json.rows(repeats.get().table(), json);
              }
              Explanations.write(sections, json);
            });
  }
}
