package org.schedwright.charts.internal;

import java.awt.Color;
import java.awt.geom.Ellipse2D;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.schedwright.analysis.internal.Accuracy;
import org.schedwright.analysis.internal.BoundedWaits;
import org.schedwright.analysis.internal.Grouping;
import org.schedwright.analysis.internal.Metrics;
import org.schedwright.analysis.internal.Pick;
import org.schedwright.analysis.internal.ScenarioResult;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.analysis.internal.TimeBins;
import org.schedwright.model.InputException;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Estimates;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** How well run times and waits are predicted. */
final class PredictionCharts {
  private PredictionCharts() {}

  private static Accuracy accuracy(Viewport view) {
    return new Accuracy(view.scene(), view.progress());
  }

  private static List<Color> colours(Scene scene, Accuracy accuracy) {
    return accuracy.scenarios().stream().map(scene::get).map(Palette::of).toList();
  }

  static Figure againstActual(Viewport view) {
    Accuracy accuracy = accuracy(view);
    ScenarioResult lead = view.scene().get(accuracy.lead());
    int[] rows = accuracy.rows(accuracy.lead());
    return Scatter.of(
        accuracy.jobs(accuracy.lead()),
        Style.subtitle(lead.name() + "; below the line, too short", view.scene(), false),
        lead,
        row -> lead.index().key(rows[row]));
  }

  static Figure distribution(Viewport view) {
    Accuracy accuracy = accuracy(view);
    return dots(
        "Error distribution",
        "Jobs",
        view.scene(),
        accuracy,
        accuracy.byRatio(),
        accuracy.distribution(),
        true);
  }

  static Figure byUser(Viewport view) {
    return by(view, Grouping.byTopNames(view.scene(), JobFields.USER, view.rows(), false), false);
  }

  static Figure byRunTime(Viewport view) {
    return by(view, Grouping.byRunTime(), true);
  }

  private static Figure by(Viewport view, Grouping grouping, boolean joined) {
    Accuracy accuracy = accuracy(view);
    return dots(
        "Error by " + grouping.name().toLowerCase(Locale.ROOT),
        Accuracy.ERROR.label(),
        view.scene(),
        accuracy,
        grouping,
        accuracy.errorBy(grouping),
        joined);
  }

  private static Figure dots(
      String title,
      String axis,
      Scene scene,
      Accuracy accuracy,
      Grouping grouping,
      DataTable table,
      boolean joined) {
    List<Column> values = Series.block(table, accuracy.scenarios().size(), 0);
    XYPlot plot = Series.dots(grouping, axis, values, colours(scene, accuracy), joined);
    return new Figure(
        Style.chart(title, Style.subtitle("", scene, false), plot),
        () -> table,
        false,
        Series.byClass(grouping, scene.get(accuracy.lead()).name(), Scene.Scope.SUBMITTED, values));
  }

  static Figure overTime(Viewport view) {
    Accuracy accuracy = accuracy(view);
    TimeBins bins = view.bins(8);
    DataTable table = accuracy.errorOverTime(bins);
    List<Column> errors = Series.block(table, accuracy.scenarios().size(), 0);
    return TimeCharts.steps(
        view,
        bins,
        table,
        Style.valueAxis(Accuracy.ERROR.label(), errors),
        errors,
        colours(view.scene(), accuracy),
        "By submission" + TimeCharts.per(bins),
        accuracy.lead());
  }

  static Figure coverage(Viewport view) {
    Accuracy accuracy = accuracy(view);
    TimeBins bins = view.bins(14);
    DataTable table = accuracy.coverageOverTime(bins);
    List<Column> all = Series.block(table, accuracy.scenarios().size(), 0);
    List<Integer> given =
        IntStream.range(0, all.size())
            .filter(i -> Style.range(List.of(all.get(i))).getCount() > 0)
            .boxed()
            .toList();
    if (given.isEmpty()) {
      throw new InputException("None of these predictors gives an interval. Add cbr, which does.");
    }
    Figure figure =
        TimeCharts.steps(
            view,
            bins,
            table,
            ScaleAxis.of("Jobs in the interval", Scale.linear(Unit.FRACTION), 0, 1.03),
            given.stream().map(all::get).toList(),
            given.stream().map(colours(view.scene(), accuracy)::get).toList(),
            "By submission" + TimeCharts.per(bins) + "; dashed: the aim",
            accuracy.lead());
    figure
        .chart()
        .getXYPlot()
        .addRangeMarker(new ValueMarker(Estimates.COVERAGE, Palette.INK, Style.DASHED));
    return figure;
  }

  static Figure waitBound(Viewport view) {
    Scene scene = view.scene();
    ScenarioResult lead = scene.get(scene.lead());
    var bounded =
        BoundedWaits.of(
            lead.attempts(),
            lead.forecasts().waits(view.progress()),
            scene.rows(scene.lead(), Scene.Scope.SUBMITTED));
    TimeBins bins = view.bins(6);
    DataTable table = bounded.overTime(scene, bins);
    List<Column> both = Series.block(table, 2, 0);
    return TimeCharts.steps(
        view,
        bins,
        table,
        Style.valueAxis("Wait", both),
        both,
        List.of(Palette.INK, Palette.of(lead)),
        "In " + lead.name() + ", " + bounded.statement(),
        scene.lead());
  }

  static Figure againstSlowdown(Viewport view) {
    Scene scene = view.scene();
    DataTable table = accuracy(view).againstSlowdown();
    List<Column> both = Series.block(table, 2, 0);
    Series.requireValues(both);
    List<String> names = ((TextColumn) table.columns().get(0)).names();
    // Each scenario is a series of its own, so that an outlier switches its axis to a logarithmic
    // one.
    IntFunction<List<Column>> points =
        axis ->
            IntStream.range(0, table.size())
                .mapToObj(row -> both.get(axis).select(new int[] {row}))
                .toList();
    ScaleAxis errors = Style.valueAxis(Accuracy.ERROR.label(), points.apply(0));
    ScaleAxis slowdowns = Style.valueAxis(Metrics.longLabel(Metrics.SLOWDOWN), points.apply(1));
    XYPlot plot = Style.plot(errors, slowdowns);
    for (int row = 0; row < table.size(); row++) {
      Color colour = Palette.of(scene.get(scene.indexOf(names.get(row))));
      XYLineAndShapeRenderer dot =
          Series.lines(
              plot,
              new double[] {errors.position(both.get(0).number(row))},
              List.of(points.apply(1).get(row)),
              List.of(colour));
      dot.setDefaultShapesVisible(true);
      dot.setSeriesShape(0, new Ellipse2D.Double(-5.5, -5.5, 11, 11));
      Style.legend(plot, names.get(row), colour);
    }
    return new Figure(
        Style.chart(table.title(), Style.subtitle("Lower left is better", scene, false), plot),
        () -> table,
        false,
        (x, y) ->
            IntStream.range(0, table.size())
                .boxed()
                .min(
                    Comparator.comparingDouble(
                        row ->
                            Math.abs(errors.position(both.get(0).number(row)) - x)
                                    / errors.getRange().getLength()
                                + Math.abs(slowdowns.position(both.get(1).number(row)) - y)
                                    / slowdowns.getRange().getLength()))
                .map(
                    row ->
                        new Hit.OfJobs(
                            Series.tooltip(names.get(row), both, row),
                            new Pick(
                                "Compared",
                                names.get(row),
                                Scene.Scope.COMPARED,
                                (shown, index) -> job -> true))));
  }
}
