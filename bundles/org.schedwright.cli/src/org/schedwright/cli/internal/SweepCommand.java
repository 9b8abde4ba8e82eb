package org.schedwright.cli.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.internal.Metrics;
import org.schedwright.analysis.internal.SweepTable;
import org.schedwright.analysis.internal.sla.ClassDesign;
import org.schedwright.export.internal.Json;
import org.schedwright.export.internal.StudyExport;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.internal.AtomicFiles;
import org.schedwright.model.internal.study.Sweep;
import org.schedwright.model.plugin.Metric;
import org.schedwright.study.internal.Parallel;
import org.schedwright.study.internal.SweepPlan;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs a study's sweeps. */
@Command(
    name = "sweep",
    description = "Run a study's sweeps on all cores, and write their tables and charts.")
final class SweepCommand extends StudyCommand {
  /** Where the points run. */
  enum Place {
    local
  }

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
    List<Sweep> sweeps = readStudy().getSweeps();
    if (sweeps.isEmpty()) {
      throw new InputException("The study has no sweep. Add one in the workbench's Sweep view.");
    }
    List<SweepPlan> plans =
        sweeps.stream().map(sweep -> new SweepPlan(plugins(), sweep, overrides.byPath)).toList();
    checkLogs(sweeps.stream().map(Sweep::getScenario).toList());
    AtomicFiles.createFolder(out);
    List<SweepTable> tables = new ArrayList<>();
    for (int i = 0; i < plans.size(); i++) {
      SweepTable table = runOn(place, plans.get(i));
      StudyExport.writeSweep(table, i, metric(table), sweeps.get(i).getScenario().getColour(), out);
      tables.add(table);
    }
    print(tables);
    tables.stream()
        .filter(table -> table.metrics().isEmpty())
        .findFirst()
        .ifPresent(
            table -> {
              throw new InputException("Every point of \"" + table.name() + "\" failed.");
            });
  }

  private SweepTable runOn(Place where, SweepPlan plan) {
    SweepTable table =
        switch (where) {
          case local ->
              plan.run(
                  engine(),
                  Parallel.cores(),
                  terminal().progress(plan.design().name()),
                  (index, point) -> {
                    if (!point.problem().isEmpty()) {
                      terminal().warn(plan.design().settings(index) + ": " + point.problem());
                    }
                  });
        };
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
                          + ClassDesign.of(table)
                              .map(design -> design.statement() + "\n")
                              .orElse("")));
      return;
    }
    terminal()
        .json(
            json -> {
              json.writeArrayFieldStart("sweeps");
              for (SweepTable table : tables) {
                json.writeStartObject();
                json.writeStringField("name", table.name());
                json.writeStringField(
                    "statement", ClassDesign.of(table).map(ClassDesign::statement).orElse(""));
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
            Metrics.COMPARED);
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
                                    metric
                                        .field()
                                        .unit()
                                        .format(sweep.value(point, metric), LogClock.UNDATED)))));
    return text;
  }
}
