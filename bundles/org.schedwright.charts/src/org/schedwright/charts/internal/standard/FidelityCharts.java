package org.schedwright.charts.internal.standard;

import java.awt.Color;
import java.util.List;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.TimeBins;
import org.schedwright.analysis.internal.time.TimeSeries;
import org.schedwright.analysis.internal.trust.Fidelity;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Scatter;
import org.schedwright.charts.Series;
import org.schedwright.charts.Style;
import org.schedwright.charts.TimePlots;
import org.schedwright.charts.Viewport;
import org.schedwright.model.InputException;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;

/** A scenario beside the log's record. */
public final class FidelityCharts {
  private FidelityCharts() {}

  private static List<Color> colours(FilteredResults results, Fidelity fidelity) {
    return List.of(Palette.series(0), Palette.of(results.get(fidelity.scenario())));
  }

  static Figure bySize(Viewport view) {
    return by("size", view.results(), Grouping.bySize(view.results()), true);
  }

  static Figure byQueue(Viewport view) {
    return by(
        "queue",
        view.results(),
        Fidelity.byQueue(view.results())
            .orElseThrow(() -> new InputException("This log does not record queues.")),
        false);
  }

  private static Figure by(
      String what, FilteredResults results, Grouping grouping, boolean joined) {
    Fidelity fidelity = Fidelity.of(results);
    DataTable table = fidelity.by(grouping);
    XYPlot plot =
        Series.dots(
            grouping, "Mean wait", Series.block(table, 2, 0), colours(results, fidelity), joined);
    return new Figure(
        Style.chart("Fidelity by " + what, Style.subtitle("", results, false), plot),
        () -> table,
        false,
        Series.byClass(
            grouping,
            results.get(fidelity.scenario()).name(),
            FilteredResults.Scope.COMPARED,
            Series.values(table)));
  }

  static Figure use(Viewport view) {
    FilteredResults results = view.results();
    Fidelity fidelity = Fidelity.of(results);
    TimeBins bins = view.bins(5);
    DataTable table = TimeSeries.recordedCores(results, fidelity.scenario(), bins);
    List<Column> cores = Series.block(table, 2, 0);
    XYPlot plot = Style.timePlot(results, Style.valueAxis("Cores", cores));
    Series.steps(plot, bins, cores, colours(results, fidelity), Style.line(1.3f));
    Style.legend(plot, cores, colours(results, fidelity));
    return TimePlots.figure(
        view,
        table.title(),
        "Mean" + TimePlots.per(bins),
        plot,
        table,
        TimePlots.running(results, fidelity.scenario(), bins, cores));
  }

  static Figure jobs(Viewport view) {
    Fidelity fidelity = Fidelity.of(view.results());
    ScenarioResult result = view.results().get(fidelity.scenario());
    return Scatter.of(
        fidelity.jobs(),
        Style.subtitle("On the line, the replay agrees with the record", view.results(), false),
        result,
        fidelity::key);
  }
}
