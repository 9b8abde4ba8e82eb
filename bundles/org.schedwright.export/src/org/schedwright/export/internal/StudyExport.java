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
import org.schedwright.model.internal.AtomicFiles;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.DataTable;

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

  public void writeAll(Path folder, Progress progress) {
    AtomicFiles.createFolder(folder.resolve("charts"));
    AtomicFiles.createFolder(folder.resolve("jobs"));
    writeTable(scene.comparison().table(), folder, "comparison");
    attempt(() -> new Accuracy(scene, progress).summary())
        .ifPresent(table -> writeTable(table, folder, "predictors"));
    attempt(() -> new AuditTables(scene).objectives())
        .ifPresent(table -> writeTable(table, folder, "objectives"));
    attempt(() -> new GridTables(scene).sites())
        .ifPresent(table -> writeTable(table, folder, "sites"));
    repeats.ifPresent(found -> writeTable(found.table(), folder, "repeats"));
    Map<ChartKind, Figure> figures = figures();
    new Report(facts, scene, repeats, figures.values()).write(folder.resolve("report.html"));
    double steps = figures.size() + scene.size();
    int done = 0;
    for (Map.Entry<ChartKind, Figure> figure : figures.entrySet()) {
      progress.report(done++ / steps);
      writeFigure(figure.getValue(), folder.resolve("charts"), figure.getKey().id());
      // The data behind the schedule is in the jobs folder.
      if (figure.getKey() != ChartKind.SCHEDULE) {
        TableFormat.write(
            figure.getValue().data().get(),
            folder.resolve("charts").resolve(figure.getKey().id() + ".csv"));
      }
    }
    for (int scenario = 0; scenario < scene.size(); scenario++) {
      progress.report(done++ / steps);
      writeJobs(
          scene.get(scenario),
          folder.resolve("jobs"),
          FileNames.numbered(scenario, scene.get(scenario).name()));
    }
  }

  private static void writeJobs(ScenarioResult result, Path folder, String name) {
    TableFormat.write(result.index().table(), folder.resolve(name + ".csv"));
    SwfWriter.writeSchedule(result, folder.resolve(name + ".swf"));
    result
        .schedule()
        .results()
        .tables()
        .forEach(
            table ->
                TableFormat.write(
                    table, folder.resolve(name + "." + FileNames.slug(table.title()) + ".csv")));
  }

  /** The table, and the charts of one metric. */
  public static void writeSweep(
      SweepTable sweep, int index, Metric metric, int colour, Path folder) {
    AtomicFiles.createFolder(folder);
    String name = FileNames.numbered(index, sweep.name());
    writeTable(sweep.table(), folder, name);
    attempt(() -> SweepCharts.lines(sweep, metric, colour))
        .ifPresent(figure -> writeFigure(figure, folder, name + "-lines"));
    Findings.of(sweep, colour)
        .forEach(
            maker ->
                attempt(maker)
                    .ifPresent(
                        figure ->
                            writeFigure(
                                figure, folder, name + "-" + FileNames.slug(figure.title()))));
    attempt(() -> SweepCharts.heatMap(sweep, metric))
        .ifPresent(figure -> writeFigure(figure, folder, name + "-heat-map"));
  }

  private static void writeTable(DataTable table, Path folder, String name) {
    for (TableFormat format : TableFormat.values()) {
      TableFormat.write(table, folder.resolve(name + "." + format.extension()));
    }
  }

  private static void writeFigure(Figure figure, Path folder, String name) {
    for (FigureFormat format : FigureFormat.values()) {
      FigureFormat.write(figure, folder.resolve(name + "." + format.extension()));
    }
  }
}
