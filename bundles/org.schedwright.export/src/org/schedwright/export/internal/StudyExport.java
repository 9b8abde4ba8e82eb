package org.schedwright.export.internal;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.schedwright.analysis.internal.Accuracy;
import org.schedwright.analysis.internal.Repeats;
import org.schedwright.analysis.internal.ScenarioResult;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.analysis.internal.StudyFacts;
import org.schedwright.analysis.internal.SweepTable;
import org.schedwright.analysis.internal.grid.GridTables;
import org.schedwright.analysis.internal.sla.AuditTables;
import org.schedwright.charts.internal.ChartKind;
import org.schedwright.charts.internal.Figure;
import org.schedwright.charts.internal.Findings;
import org.schedwright.charts.internal.SweepCharts;
import org.schedwright.charts.internal.Viewport;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.InputFiles;
import org.schedwright.model.plugin.Metric;

/**
 * The tables, charts and report of a study. The window and {@code run} both write them through
 * this.
 */
public final class StudyExport {
  private final StudyFacts facts;
  private final Scene scene;
  private final Optional<Repeats> repeats;

  public StudyExport(
      StudyFacts facts, List<ScenarioResult> results, int baseline, Optional<Repeats> repeats) {
    this.repeats = repeats;
    this.facts = facts;
    var disguise = new Disguise();
    scene =
        Scene.of(
            facts.disguised() ? results.stream().map(disguise::of).toList() : results, baseline);
  }

  public Scene scene() {
    return scene;
  }

  /** The charts for which the study has data. */
  private Map<ChartKind, Figure> figures() {
    Map<ChartKind, Figure> figures = new EnumMap<>(ChartKind.class);
    var view = new Viewport(scene, FigureFormat.WIDTH, FigureFormat.HEIGHT, OptionalLong.empty());
    for (ChartKind kind : ChartKind.values()) {
      attempt(() -> kind.make(view)).ifPresent(figure -> figures.put(kind, figure));
    }
    return figures;
  }

  private static <T> Optional<T> attempt(Supplier<T> maker) {
    try {
      return Optional.of(maker.get());
    } catch (InputException nothingToShow) {
      return Optional.empty();
    }
  }

  public void writeReport(Path file) {
    new Report(facts, scene, repeats, figures().values()).write(file);
  }

  /** It writes nothing if any of its files would spoil an input. */
  public void writeAll(Path folder, InputFiles inputs, Progress progress) {
    var files = new OutputFolder(folder);
    files.table("comparison", scene.comparison().table());
    attempt(() -> new Accuracy(scene, progress).summary())
        .ifPresent(table -> files.table("predictors", table));
    attempt(() -> new AuditTables(scene).objectives())
        .ifPresent(table -> files.table("objectives", table));
    attempt(() -> new GridTables(scene).sites()).ifPresent(table -> files.table("sites", table));
    repeats.ifPresent(found -> files.table("repeats", found.table()));
    Map<ChartKind, Figure> figures = figures();
    files.add("report.html", new Report(facts, scene, repeats, figures.values())::write);
    figures.forEach(
        (kind, figure) -> {
          files.figure("charts/" + kind.id(), figure);
          // The data behind the schedule is in the jobs folder.
          if (kind != ChartKind.SCHEDULE) {
            files.csv("charts/" + kind.id(), figure.data());
          }
        });
    for (int scenario = 0; scenario < scene.size(); scenario++) {
      addJobs(
          scene.get(scenario),
          files,
          "jobs/" + FileNames.numbered(scenario, scene.get(scenario).name()));
    }
    files.write(inputs, progress);
  }

  private static void addJobs(ScenarioResult result, OutputFolder files, String name) {
    files.csv(name, result.index()::table);
    files.add(name + ".swf", file -> SwfWriter.writeSchedule(result, file));
    result
        .schedule()
        .results()
        .tables()
        .forEach(table -> files.csv(name + "." + FileNames.slug(table.title()), () -> table));
  }

  /** The table, and the charts of one metric. */
  public static void writeSweep(
      SweepTable sweep, int index, Metric metric, int colour, Path folder, InputFiles inputs) {
    var files = new OutputFolder(folder);
    String name = FileNames.numbered(index, sweep.name());
    files.table(name, sweep.table());
    attempt(() -> SweepCharts.lines(sweep, metric, colour))
        .ifPresent(figure -> files.figure(name + "-lines", figure));
    Findings.of(sweep, colour)
        .forEach(
            maker ->
                attempt(maker)
                    .ifPresent(
                        figure ->
                            files.figure(name + "-" + FileNames.slug(figure.title()), figure)));
    attempt(() -> SweepCharts.heatMap(sweep, metric))
        .ifPresent(figure -> files.figure(name + "-heat-map", figure));
    files.write(inputs, Progress.NONE);
  }
}
