package org.schedwright.cli.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.internal.ResultTables;
import org.schedwright.analysis.internal.trust.ComparisonBasis;
import org.schedwright.analysis.internal.trust.Repeats;
import org.schedwright.cli.Terminal;
import org.schedwright.cli.TextTable;
import org.schedwright.export.Json;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Scenario;
import org.schedwright.study.Study;
import org.schedwright.study.internal.api.OpenScenario;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.SimulationTime;
import org.schedwright.study.internal.sweep.RepeatPlan;
import org.schedwright.study.internal.sweep.Variation;

/** The ticked scenarios of a study, simulated on all cores. */
final class StudyRun {
  private static final Field SECONDS =
      new Field("simulationSeconds", "Simulation", Unit.NUMBER, "How long the simulation took.");

  private final Terminal terminal;
  private final SortedMap<Integer, ScenarioResult> results = new ConcurrentSkipListMap<>();

  private final SortedMap<Integer, InputException> failures = new ConcurrentSkipListMap<>();
  private final int baseline;
  private final List<Answered> answers = new ArrayList<>();

  private final Optional<Repeats> repeats;

  /** If it is tolerant, a scenario that fails is unticked, and spoils no other. */
  StudyRun(Study study, RepeatOptions options, Terminal terminal, boolean tolerant) {
    this.terminal = terminal;
    OpenStudy open = OpenStudy.of(study);
    Variation variation = options.of(Entries.toMap(open.model().getRepeats()));
    List<Scenario> scenarios = study.scenarios();
    if (scenarios.isEmpty()) {
      throw new InputException("The study has no ticked scenario.");
    }
    double[] parts = new double[scenarios.size()];
    Progress progress = terminal.progress("Simulating");
    Parallel.run(
        scenarios.size(),
        Parallel.cores(),
        i -> {
          try {
            scenarios.get(i).workload(terminal.progress("Reading"));
            results.put(
                i,
                scenarios
                    .get(i)
                    .run(
                        part -> {
                          parts[i] = part;
                          progress.report(Arrays.stream(parts).average().orElse(0));
                        }));
          } catch (InputException e) {
            failures.put(
                i,
                scenarios.size() == 1
                    ? e
                    : new InputException(
                        "In \"" + scenarios.get(i).name() + "\": " + e.getMessage(), e));
          }
        });
    if (!tolerant || results.isEmpty()) {
      requireWhole();
    }
    failures.forEach(
        (i, failure) -> {
          ((OpenScenario) scenarios.get(i)).model().setShown(false);
          results.replaceAll(
              (place, result) ->
                  result.assuming("A scenario is left out. " + failure.getMessage()));
        });
    baseline = Studies.shown(open.model()).indexOf(Studies.baseline(open.model()).orElseThrow());
    repeats =
        RepeatPlan.of(open.engine().plugins(), open.model(), variation, Map.of())
            .map(plan -> plan.run(open.engine(), Parallel.cores(), terminal.progress("Repeating")));
  }

  /** Fails if any scenario did. */
  void requireWhole() {
    if (!failures.isEmpty()) {
      throw Objects.requireNonNull(failures.get(failures.firstKey()));
    }
  }

  void add(List<Answered> more) {
    answers.addAll(more);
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

  void print(FilteredResults compared, List<Explanations.Section> sections, boolean asJson)
      throws IOException {
    List<String> notes =
        Stream.concat(
                ComparisonBasis.of(compared).notes().stream(), repeats.map(Repeats::note).stream())
            .toList();
    if (!asJson) {
      answers.forEach(one -> terminal.print(Answers.text(one, false, terminal.width()) + "\n"));
      terminal.print(TextTable.of(compared) + "\n\n" + String.join("\n", notes));
      ResultTables.reported(compared.plugins())
          .forEach(
              declared ->
                  declared
                      .of(compared, Progress.NONE)
                      .ifPresent(table -> terminal.print("\n" + TextTable.of(table))));
      repeats.ifPresent(found -> terminal.print("\n" + TextTable.of(found.summary())));
      sections.forEach(section -> terminal.print("\n" + section));
      return;
    }
    DataTable table = Comparison.of(compared).table();
    List<Column> columns = new ArrayList<>(table.columns());
    ToDoubleFunction<Schedule> seconds =
        schedule ->
            schedule.attachment(SimulationTime.class).map(SimulationTime::seconds).orElse(0.0);
    columns.add(
        DoubleColumn.of(
            SECONDS,
            results().stream().map(ScenarioResult::schedule).mapToDouble(seconds).toArray()));
    terminal.json(
        json -> {
          json.writeFieldName("scenarios");
          Json.rows(new DataTable(table.title(), table.clock(), columns), json);
          json.writeFieldName("differences");
          Json.rows(Comparison.of(compared).differences(), json);
          Json.strings("notes", notes, json);
          if (repeats.isPresent()) {
            json.writeFieldName("repeats");
            Json.rows(repeats.get().table(), json);
          }
          Explanations.write(sections, json);
          Answers.write(answers, json);
        });
  }
}
