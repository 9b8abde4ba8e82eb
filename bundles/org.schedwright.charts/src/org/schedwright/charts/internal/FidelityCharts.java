package org.schedwright.charts.internal;

import java.awt.Color;
import java.util.List;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.internal.Fidelity;
import org.schedwright.analysis.internal.Grouping;
import org.schedwright.analysis.internal.ScenarioResult;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.analysis.internal.TimeBins;
import org.schedwright.analysis.internal.TimeSeries;
import org.schedwright.model.InputException;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;

/** A scenario beside the log's record. */
final class FidelityCharts {
  private FidelityCharts() {}

  private static List<Color> colours(Scene scene, Fidelity fidelity) {
    return List.of(Palette.series(0), Palette.of(scene.get(fidelity.scenario())));
  }

  static Figure bySize(Viewport view) {
    return by("size", view.scene(), Grouping.bySize(view.scene()), true);
  }

  static Figure byQueue(Viewport view) {
    return by(
        "queue",
        view.scene(),
        Fidelity.byQueue(view.scene())
            .orElseThrow(() -> new InputException("This log does not record queues.")),
        false);
  }

  private static Figure by(String what, Scene scene, Grouping grouping, boolean joined) {
    Fidelity fidelity = Fidelity.of(scene);
    DataTable table = fidelity.by(grouping);
    XYPlot plot =
        Series.dots(
            grouping, "Mean wait", Series.block(table, 2, 0), colours(scene, fidelity), joined);
    return new Figure(
        Style.chart("Fidelity by " + what, Style.subtitle("", scene, false), plot),
        () -> table,
        false,
        Series.byClass(
            grouping,
            scene.get(fidelity.scenario()).name(),
            Scene.Scope.COMPARED,
            Series.values(table)));
  }

  static Figure use(Viewport view) {
    Scene scene = view.scene();
    Fidelity fidelity = Fidelity.of(scene);
    TimeBins bins = view.bins(5);
    DataTable table = TimeSeries.recordedCores(scene, fidelity.scenario(), bins);
    List<Column> cores = Series.block(table, 2, 0);
    XYPlot plot = Style.timePlot(scene, Style.valueAxis("Cores", cores));
    Series.steps(plot, bins, cores, colours(scene, fidelity), Style.line(1.3f));
    Style.legend(plot, cores, colours(scene, fidelity));
    return TimeCharts.figure(
        view,
        table.title(),
        "Mean" + TimeCharts.per(bins),
        plot,
        table,
        TimeCharts.running(scene, fidelity.scenario(), bins, cores));
  }

  static Figure jobs(Viewport view) {
    Fidelity fidelity = Fidelity.of(view.scene());
    ScenarioResult result = view.scene().get(fidelity.scenario());
    return Scatter.of(
        fidelity.jobs(),
        Style.subtitle("On the line, the replay agrees with the record", view.scene(), false),
        result,
        fidelity::key);
  }
}
