package org.schedwright.prediction.internal;

import java.awt.Color;
import java.awt.geom.Ellipse2D;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Pick;
import org.schedwright.analysis.Place;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.TimeBins;
import org.schedwright.charts.Chart;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Hit;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Scale;
import org.schedwright.charts.ScaleAxis;
import org.schedwright.charts.Scatter;
import org.schedwright.charts.Series;
import org.schedwright.charts.Style;
import org.schedwright.charts.TimePlots;
import org.schedwright.charts.Viewport;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.PluginGroup;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Estimates;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.prediction.internal.accuracy.Accuracy;
import org.schedwright.prediction.internal.accuracy.BoundedWaits;
import org.schedwright.prediction.internal.accuracy.Forecasts;

/** How well run times and waits are predicted. */
public final class PredictionCharts extends PluginGroup {
  private static final String VIEW = "Prediction";

  public PredictionCharts() {
    super(Chart.class, 10);
  }

  @Override
  protected List<Chart> create() {
    var errors = new Place(VIEW, "Errors", 1);
    var classes = new Place(VIEW, "User and Run Time", 3);
    return List.of(
        Chart.of(
            "predicted-against-actual",
            "Predicted against actual",
            "Each job's predicted run time against its real one. On the line, they agree.",
            errors,
            PredictionCharts::againstActual),
        Chart.of(
            "error-distribution",
            "Error distribution",
            "How often predictions were too short or too long, and by what factor.",
            errors,
            PredictionCharts::distribution),
        Chart.of(
            "error-over-time",
            "Prediction error over time",
            "Whether the predictors improve as they see more jobs.",
            new Place(VIEW, "Over Time", 2),
            PredictionCharts::overTime),
        Chart.of(
            "error-by-user",
            "Error by user",
            "Whose jobs are hard to predict.",
            classes,
            PredictionCharts::byUser),
        Chart.of(
            "error-by-run-time",
            "Error by run time",
            "How far predictions are off for short and for long jobs.",
            classes,
            PredictionCharts::byRunTime),
        Chart.of(
            "interval-coverage",
            "Interval coverage",
            "How many jobs ended within their predicted interval, over time.",
            new Place(VIEW, "Intervals", 4),
            PredictionCharts::coverage),
        Chart.of(
            "error-against-slowdown",
            "Error against slowdown",
            "Whether better predictions make a better schedule.",
            new Place(VIEW, "Against Slowdown", 5),
            PredictionCharts::againstSlowdown),
        Chart.of(
            "wait-bound",
            "Wait bound",
            "The wait that jobs could have been promised on arrival, beside the waits that followed.",
            new Place(VIEW, "Wait Bound", 6),
            PredictionCharts::waitBound));
  }

  private static Accuracy accuracy(Viewport view) {
    return new Accuracy(view.results(), view.progress());
  }

  private static List<Color> colours(FilteredResults results, Accuracy accuracy) {
    return accuracy.scenarios().stream().map(results::get).map(Palette::of).toList();
  }

  static Figure againstActual(Viewport view) {
    Accuracy accuracy = accuracy(view);
    ScenarioResult lead = view.results().get(accuracy.lead());
    int[] rows = accuracy.rows(accuracy.lead());
    return Scatter.of(
        accuracy.jobs(accuracy.lead()),
        Style.subtitle(lead.name() + "; below the line, too short", view.results(), false),
        lead,
        row -> lead.index().key(rows[row]));
  }

  static Figure distribution(Viewport view) {
    Accuracy accuracy = accuracy(view);
    return dots(
        "Error distribution",
        "Jobs",
        view.results(),
        accuracy,
        accuracy.byRatio(),
        accuracy.distribution(),
        true);
  }

  static Figure byUser(Viewport view) {
    return by(view, Grouping.byTopNames(view.results(), JobFields.USER, view.rows(), false), false);
  }

  static Figure byRunTime(Viewport view) {
    return by(view, Grouping.byRunTime(), true);
  }

  private static Figure by(Viewport view, Grouping grouping, boolean joined) {
    Accuracy accuracy = accuracy(view);
    return dots(
        "Error by " + grouping.name().toLowerCase(Locale.ROOT),
        Accuracy.ERROR.label(),
        view.results(),
        accuracy,
        grouping,
        accuracy.errorBy(grouping),
        joined);
  }

  private static Figure dots(
      String title,
      String axis,
      FilteredResults results,
      Accuracy accuracy,
      Grouping grouping,
      DataTable table,
      boolean joined) {
    List<Column> values = Series.block(table, accuracy.scenarios().size(), 0);
    XYPlot plot = Series.dots(grouping, axis, values, colours(results, accuracy), joined);
    return new Figure(
        Style.chart(title, Style.subtitle("", results, false), plot),
        () -> table,
        false,
        Series.byClass(
            grouping,
            results.get(accuracy.lead()).name(),
            FilteredResults.Scope.SUBMITTED,
            values));
  }

  static Figure overTime(Viewport view) {
    Accuracy accuracy = accuracy(view);
    TimeBins bins = view.bins(8);
    DataTable table = accuracy.errorOverTime(bins);
    List<Column> errors = Series.block(table, accuracy.scenarios().size(), 0);
    return TimePlots.steps(
        view,
        bins,
        table,
        Style.valueAxis(Accuracy.ERROR.label(), errors),
        errors,
        colours(view.results(), accuracy),
        "By submission" + TimePlots.per(bins),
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
        TimePlots.steps(
            view,
            bins,
            table,
            ScaleAxis.of("Jobs in the interval", Scale.linear(Unit.FRACTION), 0, 1.03),
            given.stream().map(all::get).toList(),
            given.stream().map(colours(view.results(), accuracy)::get).toList(),
            "By submission" + TimePlots.per(bins) + "; dashed: the aim",
            accuracy.lead());
    figure
        .chart()
        .getXYPlot()
        .addRangeMarker(new ValueMarker(Estimates.COVERAGE, Palette.INK, Style.DASHED));
    return figure;
  }

  static Figure waitBound(Viewport view) {
    FilteredResults results = view.results();
    ScenarioResult lead = results.get(results.lead());
    var bounded =
        BoundedWaits.of(
            lead.attempts(),
            Forecasts.waits(lead, view.progress()),
            results.rows(results.lead(), FilteredResults.Scope.SUBMITTED));
    TimeBins bins = view.bins(6);
    DataTable table = bounded.overTime(results, bins);
    List<Column> both = Series.block(table, 2, 0);
    return TimePlots.steps(
        view,
        bins,
        table,
        Style.valueAxis("Wait", both),
        both,
        List.of(Palette.INK, Palette.of(lead)),
        "In " + lead.name() + ", " + bounded.statement(),
        results.lead());
  }

  static Figure againstSlowdown(Viewport view) {
    FilteredResults results = view.results();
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
      Color colour = Palette.of(results.get(results.indexOf(names.get(row))));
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
    ToDoubleBiFunction<Integer, Double> across =
        (row, x) ->
            Math.abs(errors.position(both.get(0).number(row)) - x) / errors.getRange().getLength();
    ToDoubleBiFunction<Integer, Double> up =
        (row, y) ->
            Math.abs(slowdowns.position(both.get(1).number(row)) - y)
                / slowdowns.getRange().getLength();
    Function<String, Pick> compared =
        name ->
            new Pick(
                "Compared", name, FilteredResults.Scope.COMPARED, (shown, index) -> job -> true);
    Function<Integer, Hit> hit =
        row ->
            new Hit.OfJobs(
                Series.tooltip(names.get(row), both, row), compared.apply(names.get(row)));
    List<Integer> rows = IntStream.range(0, table.size()).boxed().toList();
    return new Figure(
        Style.chart(table.title(), Style.subtitle("Lower left is better", results, false), plot),
        () -> table,
        false,
        (x, y) ->
            rows.stream()
                .min(
                    Comparator.comparingDouble(
                        row -> across.applyAsDouble(row, x) + up.applyAsDouble(row, y)))
                .map(hit));
  }
}
