package org.schedwright.cli.internal;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Interval;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.SweepTable;
import org.schedwright.analysis.internal.trust.ComparisonBasis;
import org.schedwright.cli.Terminal;
import org.schedwright.cli.TextTable;
import org.schedwright.export.Json;
import org.schedwright.export.internal.OutputFolder;
import org.schedwright.export.internal.StudyExport;
import org.schedwright.model.AtomicFiles;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.InputFiles;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.Sweep;
import org.schedwright.model.table.Unit;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.engine.ScenarioSpec;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.study.internal.sweep.Runs;
import org.schedwright.study.internal.sweep.SlurmSweep;
import org.schedwright.study.internal.sweep.SweepFolder;
import org.schedwright.study.internal.sweep.SweepPlan;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a study's sweeps. */
final class SweepCommand extends StudyCommand {
  /** Where the points run. */
  enum Place {
    local,
    slurm
  }

  @Mixin private final SlurmOptions slurm;

  @Option(names = "--task-list", hidden = true, description = "Be one task of a job array.")
  private Optional<Path> taskList = Optional.empty();

  @Option(
      names = "--on",
      paramLabel = "WHERE",
      description = "Where the points run: ${COMPLETION-CANDIDATES}.")
  private Place place;

  @Option(
      names = "--metric",
      paramLabel = "ID",
      description = "The metric to chart. By default meanWait; the tables hold all.")
  private String charted = Metrics.MEAN_WAIT.id();

  SweepCommand() {
    this(new SlurmOptions(), Place.local);
  }

  SweepCommand(SlurmOptions slurm, Place place) {
    this.slurm = slurm;
    this.place = place;
  }

  @Override
  void run(OpenStudy open, Terminal terminal) throws IOException {
    List<SweepTable> tables = sweep(open, terminal, (found, files) -> {});
    // A submitting host is no place to simulate.
    if (taskList.isEmpty() && place == Place.local) {
      open.model().getSweeps().stream()
          .map(Sweep::getScenario)
          .distinct()
          .forEach(scenario -> checkAgainstRecord(open.engine(), scenario, terminal));
    }
    if (taskList.isEmpty()) {
      print(tables, terminal);
      requireResults(tables);
    }
  }

  /**
   * Runs and writes them, with any files that the caller adds. A task of a job array only does its
   * part, and has no table.
   */
  List<SweepTable> sweep(
      OpenStudy open, Terminal terminal, BiConsumer<List<SweepTable>, OutputFolder> further)
      throws IOException {
    Study study = open.model();
    Engine engine = open.engine();
    List<Sweep> sweeps = study.getSweeps();
    if (sweeps.isEmpty()) {
      throw new InputException("The study has no sweep. Add one in the workbench's Sweep view.");
    }
    spareInputs(InputFiles.of(study));
    List<SweepPlan> plans =
        sweeps.stream()
            .map(
                sweep ->
                    naming(sweep, () -> new SweepPlan(engine.plugins(), sweep, overrides.byPath())))
            .toList();
    checkLogs(open, sweeps.stream().map(Sweep::getScenario).toList(), terminal);
    AtomicFiles.createFolder(out);
    List<SweepTable> tables = new ArrayList<>();
    Runs runs = Runs.keptIn(engine, out);
    if (taskList.isPresent()) {
      SlurmSweep.work(
          plans, runs, taskList.get(), Integer.parseInt(System.getenv("SLURM_ARRAY_TASK_ID")));
      return tables;
    }
    tellOfEarlier(runs, terminal);
    writeStudy(study, terminal);
    if (place == Place.slurm) {
      new SlurmSweep(plans, runs, out, slurm.submission(SweepFolder.STUDY), terminal::error)
          .run(terminal.progress("On Slurm"));
    }
    var files = new OutputFolder(out, formats());
    for (SweepPlan plan : plans) {
      SweepTable table =
          naming(
              sweeps.get(tables.size()),
              () -> gather(plan, place == Place.slurm ? runs.withoutMaking() : runs, terminal));
      StudyExport.addSweep(
          engine.plugins(),
          table,
          tables.size(),
          metric(table, terminal),
          sweeps.get(tables.size()).getScenario().getColour(),
          files);
      tables.add(table);
    }
    further.accept(tables, files);
    files.write(new InputFiles(open.inputs()), false, Progress.NONE).forEach(terminal::error);
    return tables;
  }

  private void tellOfEarlier(Runs runs, Terminal terminal) {
    if (runs.size() > 0) {
      terminal.error(
          out
              + " has "
              + Unit.count(runs.size(), "run")
              + " already. Those that still apply are not made again.");
    }
  }

  /** An error says which sweep it is about. */
  private static <T> T naming(Sweep part, Supplier<T> work) {
    try {
      return work.get();
    } catch (InputException e) {
      throw new InputException("In \"" + part.getName() + "\": " + e.getMessage(), e);
    }
  }

  static void requireResults(List<SweepTable> tables) {
    tables.stream()
        .filter(table -> table.metrics().isEmpty())
        .findFirst()
        .ifPresent(
            table -> {
              throw new InputException("Every point of \"" + table.name() + "\" failed.");
            });
  }

  private void spareInputs(InputFiles logs) {
    logs.spare(out, Runs.FOLDER + File.separator);
    logs.spare(out.resolve(Runs.FOLDER));
    logs.spare(out.resolve(SweepFolder.STUDY));
  }

  /** An answer is worth little if the scenario itself is far from the record. */
  private void checkAgainstRecord(Engine engine, Scenario scenario, Terminal terminal) {
    try {
      ScenarioSpec spec =
          new ScenarioSettings(engine.plugins(), scenario, overrides.byPath()).spec();
      if (spec.replaysLog()) {
        ComparisonBasis.of(FilteredResults.of(List.of(engine.result(spec, Progress.NONE)), 0))
            .warning()
            .ifPresent(terminal::warn);
      }
    } catch (InputException e) {
      terminal.warn("\"" + scenario.getName() + "\" has no result of its own. " + e.getMessage());
    }
  }

  /** With the overrides written in, for the tasks and for the workbench. */
  private void writeStudy(Study study, Terminal terminal) throws IOException {
    Path copy = out.resolve(SweepFolder.STUDY);
    boolean itself = Files.exists(copy) && Files.isSameFile(copy, file);
    if (itself && !overrides.byPath().isEmpty()) {
      throw new InputException("--set would change " + copy + ". Give another folder to write to.");
    }
    if (!itself) {
      study
          .getScenarios()
          .forEach(
              scenario ->
                  overrides
                      .byPath()
                      .forEach((path, value) -> Entries.put(scenario.getOverrides(), path, value)));
      terminal.tellKept(copy, StudyFiles.writeKeepingOld(study, copy));
    }
  }

  private static SweepTable gather(SweepPlan plan, Runs runs, Terminal terminal) {
    SweepTable table =
        plan.run(runs, Parallel.cores(), terminal.progress(plan.design().name()), partial -> {});
    table.points().entrySet().stream()
        .filter(point -> !point.getValue().problem().isEmpty())
        .collect(
            Collectors.groupingBy(
                point -> point.getValue().problem(),
                LinkedHashMap::new,
                Collectors.mapping(Map.Entry::getKey, Collectors.toList())))
        .forEach(
            (problem, points) ->
                terminal.warn(
                    "At "
                        + table.describe(points.get(0), 0)
                        + (points.size() > 1
                            ? " and " + Unit.count(points.size() - 1, "more point")
                            : "")
                        + ": "
                        + problem));
    if (!table.caveat().isEmpty()) {
      terminal.warn(table.caveat());
    }
    return table;
  }

  private Metric metric(SweepTable table, Terminal terminal) {
    Optional<Metric> metric =
        table.metrics().stream().filter(known -> known.id().equalsIgnoreCase(charted)).findFirst();
    if (metric.isEmpty() && !table.metrics().isEmpty()) {
      terminal.warn(
          "There is no metric \""
              + charted
              + "\", so the charts show the mean wait. There are: "
              + table.metrics().stream().map(Metric::id).collect(Collectors.joining(", "))
              + ".");
    }
    return metric.orElse(Metrics.MEAN_WAIT);
  }

  private void print(List<SweepTable> tables, Terminal terminal) throws IOException {
    if (!wantsJson()) {
      tables.forEach(
          table ->
              terminal.print(
                  table.name()
                      + "\n"
                      + brief(table)
                      + "\n"
                      + (table.statement().isEmpty() ? "" : table.statement() + "\n")));
      return;
    }
    terminal.json(
        json -> {
          json.writeArrayFieldStart("sweeps");
          for (SweepTable table : tables) {
            json.writeStartObject();
            json.writeStringField("name", table.name());
            json.writeStringField("statement", table.statement());
            json.writeFieldName("points");
            Json.rows(table.table(), json);
            json.writeEndObject();
          }
          json.writeEndArray();
        });
  }

  private static TextTable brief(SweepTable sweep) {
    List<Metric> metrics =
        Stream.concat(
                Stream.of(
                    Metrics.MEAN_WAIT,
                    Metrics.P95_WAIT,
                    Metrics.SLOWDOWN,
                    Metrics.UTILISATION,
                    Metrics.COMPARED,
                    Metrics.DROPPED),
                sweep.finding().metrics().stream())
            .distinct()
            .toList();
    var text = new TextTable(sweep.paths().size());
    text.add(
        Stream.concat(
            sweep.paths().stream(), metrics.stream().map(metric -> metric.field().label())));
    for (int point : sweep.points().keySet()) {
      Function<Metric, String> figure =
          metric ->
              new Interval(sweep.value(point, metric), sweep.point(point).margin(metric))
                  .format(metric.field().unit());
      Stream<String> axes =
          IntStream.range(0, sweep.paths().size()).mapToObj(axis -> sweep.valueAt(point, axis));
      text.add(Stream.concat(axes, metrics.stream().map(figure)));
    }
    return text;
  }
}
