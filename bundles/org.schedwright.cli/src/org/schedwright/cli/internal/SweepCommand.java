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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.internal.Interval;
import org.schedwright.analysis.internal.Metrics;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.analysis.internal.SweepTable;
import org.schedwright.export.internal.Json;
import org.schedwright.export.internal.StudyExport;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.AtomicFiles;
import org.schedwright.model.internal.Entries;
import org.schedwright.model.internal.InputFiles;
import org.schedwright.model.internal.StudyFiles;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.internal.study.Sweep;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Unit;
import org.schedwright.study.internal.Parallel;
import org.schedwright.study.internal.ScenarioSettings;
import org.schedwright.study.internal.ScenarioSpec;
import org.schedwright.study.internal.sweep.Runs;
import org.schedwright.study.internal.sweep.SlurmSweep;
import org.schedwright.study.internal.sweep.SweepFolder;
import org.schedwright.study.internal.sweep.SweepPlan;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a study's sweeps. */
@Command(
    name = "sweep",
    description =
        "Run a study's sweeps, on all cores or on Slurm, and write their tables and charts. With the same folder, it goes on where it was interrupted.")
final class SweepCommand extends StudyCommand {
  /** Where the points run. */
  enum Place {
    local,
    slurm
  }

  @Mixin private final SlurmOptions slurm = new SlurmOptions();

  @Option(names = "--task-list", hidden = true, description = "Be one task of a job array.")
  private Optional<Path> taskList = Optional.empty();

  @Option(
      names = "--on",
      paramLabel = "WHERE",
      description = "Where the points run: ${COMPLETION-CANDIDATES}.")
  private Place place = Place.local;

  @Option(
      names = "--metric",
      paramLabel = "ID",
      description = "The metric to chart. By default meanWait; the tables hold all.")
  private String charted = Metrics.MEAN_WAIT.id();

  @Override
  void run() throws IOException {
    Study study = readStudy();
    List<Sweep> sweeps = study.getSweeps();
    if (sweeps.isEmpty()) {
      throw new InputException("The study has no sweep. Add one in the workbench's Sweep view.");
    }
    InputFiles inputs = inputs(study);
    spareInputs(InputFiles.of(study));
    List<SweepPlan> plans =
        sweeps.stream()
            .map(sweep -> naming(sweep, () -> new SweepPlan(plugins(), sweep, overrides.byPath)))
            .toList();
    checkLogs(sweeps.stream().map(Sweep::getScenario).toList());
    AtomicFiles.createFolder(out);
    List<SweepTable> tables = new ArrayList<>();
    Runs runs = Runs.keptIn(engine(), out);
    if (taskList.isPresent()) {
      SlurmSweep.work(
          plans, runs, taskList.get(), Integer.parseInt(System.getenv("SLURM_ARRAY_TASK_ID")));
      return;
    }
    if (runs.size() > 0) {
      terminal()
          .error(
              out
                  + " has "
                  + Unit.count(runs.size(), "run")
                  + " already. Those that still apply are not made again.");
    }
    writeStudy(study);
    if (place == Place.slurm) {
      new SlurmSweep(plans, runs, out, slurm.submission(SweepFolder.STUDY), terminal()::error)
          .run(terminal().progress("On Slurm"));
    }
    for (SweepPlan plan : plans) {
      SweepTable table =
          naming(
              sweeps.get(tables.size()),
              () -> gather(plan, place == Place.slurm ? runs.withoutMaking() : runs));
      StudyExport.writeSweep(
          table,
          tables.size(),
          metric(table),
          sweeps.get(tables.size()).getScenario().getColour(),
          out,
          inputs);
      tables.add(table);
    }
    // A submitting host is no place to simulate.
    if (place == Place.local) {
      sweeps.stream().map(Sweep::getScenario).distinct().forEach(this::checkAgainstRecord);
    }
    print(tables);
    requireResults(tables);
  }

  private static void requireResults(List<SweepTable> tables) {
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
  private void checkAgainstRecord(Scenario scenario) {
    try {
      ScenarioSpec spec = new ScenarioSettings(plugins(), scenario, overrides.byPath).spec();
      if (spec.replaysLog()) {
        Scene.of(List.of(engine().result(spec, Progress.NONE)), 0)
            .comparison()
            .warning()
            .ifPresent(terminal()::warn);
      }
    } catch (InputException e) {
      terminal().warn("\"" + scenario.getName() + "\" has no result of its own. " + e.getMessage());
    }
  }

  /** With the overrides written in, for the tasks and for the workbench. */
  private void writeStudy(Study study) throws IOException {
    Path copy = out.resolve(SweepFolder.STUDY);
    boolean itself = Files.exists(copy) && Files.isSameFile(copy, file);
    if (itself && !overrides.byPath.isEmpty()) {
      throw new InputException("--set would change " + copy + ". Give another folder to write to.");
    }
    if (!itself) {
      study
          .getScenarios()
          .forEach(
              scenario ->
                  overrides.byPath.forEach(
                      (path, value) -> Entries.put(scenario.getOverrides(), path, value)));
      StudyFiles.write(study, copy);
    }
  }

  private SweepTable gather(SweepPlan plan, Runs runs) {
    SweepTable table =
        plan.run(runs, Parallel.cores(), terminal().progress(plan.design().name()), partial -> {});
    table.points().entrySet().stream()
        .filter(point -> !point.getValue().problem().isEmpty())
        .collect(
            Collectors.groupingBy(
                point -> point.getValue().problem(),
                LinkedHashMap::new,
                Collectors.mapping(Map.Entry::getKey, Collectors.toList())))
        .forEach(
            (problem, points) ->
                terminal()
                    .warn(
                        "At "
                            + table.describe(points.get(0), 0)
                            + (points.size() > 1
                                ? " and " + Unit.count(points.size() - 1, "more point")
                                : "")
                            + ": "
                            + problem));
    if (!table.caveat().isEmpty()) {
      terminal().warn(table.caveat());
    }
    return table;
  }

  private Metric metric(SweepTable table) {
    Optional<Metric> metric =
        table.metrics().stream().filter(known -> known.id().equalsIgnoreCase(charted)).findFirst();
    if (metric.isEmpty() && !table.metrics().isEmpty()) {
      terminal()
          .warn(
              "There is no metric \""
                  + charted
                  + "\", so the charts show the mean wait. There are: "
                  + table.metrics().stream().map(Metric::id).collect(Collectors.joining(", "))
                  + ".");
    }
    return metric.orElse(Metrics.MEAN_WAIT);
  }

  private void print(List<SweepTable> tables) throws IOException {
    if (!json) {
      tables.forEach(
          table ->
              terminal()
                  .print(
                      table.name()
                          + "\n"
                          + brief(table)
                          + "\n"
                          + (table.statement().isEmpty() ? "" : table.statement() + "\n")));
      return;
    }
    terminal()
        .json(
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
        List.of(
            Metrics.MEAN_WAIT,
            Metrics.P95_WAIT,
            Metrics.SLOWDOWN,
            Metrics.UTILISATION,
            Metrics.COMPARED,
            Metrics.DROPPED);
    var text = new TextTable(sweep.paths().size());
    text.add(
        Stream.concat(
            sweep.paths().stream(), metrics.stream().map(metric -> metric.field().label())));
    sweep
        .points()
        .keySet()
        .forEach(
            point ->
                text.add(
                    Stream.concat(
                        IntStream.range(0, sweep.paths().size())
                            .mapToObj(axis -> sweep.valueAt(point, axis)),
                        metrics.stream()
                            .map(
                                metric ->
                                    new Interval(
                                            sweep.value(point, metric),
                                            sweep.point(point).margin(metric))
                                        .format(metric.field().unit())))));
    return text;
  }
}
