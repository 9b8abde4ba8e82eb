package org.schedwright.charts.internal.standard;

import java.awt.Color;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Pick;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.TimeBins;
import org.schedwright.analysis.internal.time.TimeSeries;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Hit;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Scale;
import org.schedwright.charts.ScaleAxis;
import org.schedwright.charts.Series;
import org.schedwright.charts.Style;
import org.schedwright.charts.TimePlots;
import org.schedwright.charts.Viewport;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;

/** Charts over the shared time axis. */
public final class TimeCharts {
  /** A peak of so many times the 90th percentile leaves the rest a few pixels. */
  private static final double TOWERING = 15;

  private static final int STACKED_NAMES = 8;

  static Figure coresInUse(Viewport view) {
    FilteredResults results = view.results();
    TimeBins bins = view.bins(results.size() > 2 ? 6 : 3);
    DataTable table = TimeSeries.coresInUse(results, bins);
    List<Column> means = Series.block(table, results.size(), 0);
    double top = Math.max(1, Style.range(Series.block(table, 3 * results.size(), 0)).getMax());
    XYPlot plot =
        Style.timePlot(results, ScaleAxis.of("Cores", Scale.linear(Unit.COUNT), 0, 1.06 * top));
    List<Color> colours = dress(plot, bins, means, results);
    Series.steps(
        plot,
        bins,
        Series.block(table, results.size(), 1),
        colours.stream().map(colour -> Palette.tint(colour, 0.35)).toList(),
        Style.line(1));
    boolean oneMachine =
        results.all().stream().map(result -> result.schedule().use().machine()).distinct().count()
            == 1;
    Series.steps(
        plot,
        bins,
        Series.block(table, results.size(), 2),
        oneMachine ? Collections.nCopies(results.size(), Palette.INK) : colours,
        Style.DASHED);
    Series.steps(plot, bins, means, colours, Style.line(1.3f));
    return TimePlots.figure(
        view,
        "Cores in use",
        "Mean" + TimePlots.per(bins) + "; faint: peak; dashed: capacity",
        plot,
        table,
        TimePlots.overlay(
            results,
            plot,
            bins,
            means,
            FilteredResults.Scope.FILTERED,
            TimePlots.Belonging.RUNNING));
  }

  /**
   * Several scenarios get a legend, and a single one a shade below its line. Returns their colours.
   */
  private static List<Color> dress(
      XYPlot plot, TimeBins bins, List<Column> values, FilteredResults results) {
    List<Color> colours = Palette.of(results);
    if (results.size() == 1) {
      Series.stack(plot, bins, values, List.of(Palette.tint(colours.get(0), 0.2)));
    } else {
      Style.legend(plot, results);
    }
    return colours;
  }

  static Figure queueLength(Viewport view) {
    TimeBins bins = view.bins(view.results().size() > 2 ? 6 : 2);
    return lines(
        view,
        bins,
        TimeSeries.queueLength(view.results(), bins),
        "Jobs",
        "Peak" + TimePlots.per(bins),
        (plot, peaks) ->
            TimePlots.overlay(
                view.results(),
                plot,
                bins,
                peaks,
                FilteredResults.Scope.FILTERED,
                TimePlots.Belonging.WAITING));
  }

  static Figure waits(Viewport view) {
    TimeBins bins = view.bins(6);
    return lines(
        view,
        bins,
        TimeSeries.meanWaits(view.results(), bins),
        "Wait",
        "Mean of the jobs submitted" + TimePlots.per(bins),
        (plot, means) ->
            TimePlots.overlay(
                view.results(),
                plot,
                bins,
                means,
                FilteredResults.Scope.COMPARED,
                TimePlots.Belonging.SUBMITTED));
  }

  private static Figure lines(
      Viewport view,
      TimeBins bins,
      DataTable table,
      String axis,
      String subtitle,
      BiFunction<XYPlot, List<Column>, Figure.Probe> probe) {
    List<Column> values = Series.block(table, view.results().size(), 0);
    XYPlot plot = Style.timePlot(view.results(), axisFor(axis, values));
    Series.steps(plot, bins, values, dress(plot, bins, values, view.results()), Style.line(1.2f));
    return TimePlots.figure(view, table.title(), subtitle, plot, table, probe.apply(plot, values));
  }

  /** Logarithmic where a few peaks would press all other values flat. */
  private static ScaleAxis axisFor(String label, List<Column> values) {
    double[] all =
        values.stream()
            .flatMapToDouble(
                column -> IntStream.range(0, column.size()).mapToDouble(column::number))
            .filter(value -> value > 0)
            .toArray();
    double peak = StatUtils.max(all);
    return peak > TOWERING * StatUtils.percentile(all, 90)
        ? Style.logAxis(label, values.get(0).field().unit(), StatUtils.min(all), peak)
        : Style.valueAxis(label, values);
  }

  static Figure arrivals(Viewport view) {
    FilteredResults results = view.results();
    ScenarioResult lead = results.get(results.lead());
    TimeBins bins = view.bins(2);
    DataTable table = TimeSeries.arrivals(results, bins);
    List<Column> counts = Series.block(table, 1, 0);
    XYPlot plot = Style.timePlot(results, Style.valueAxis("Jobs", counts));
    Series.stack(plot, bins, counts, List.of(Palette.of(lead)));
    return TimePlots.figure(
        view,
        "Arrivals",
        "Jobs submitted" + TimePlots.per(bins) + " in " + lead.name(),
        plot,
        table,
        TimePlots.submitted(results, results.lead(), bins, counts));
  }

  public static Figure coresBy(Viewport view, Field field) {
    FilteredResults results = view.results();
    ScenarioResult lead = results.get(results.lead());
    TimeBins bins = view.bins(3);
    Grouping grouping = Grouping.byTopNames(results, field, STACKED_NAMES, true);
    DataTable table = TimeSeries.coresByClass(results, bins, grouping);
    List<Column> classes = Series.block(table, grouping.labels().size(), 0);
    int capacity = lead.schedule().capacity();
    double peak =
        IntStream.range(0, bins.count())
            .mapToDouble(bin -> classes.stream().mapToDouble(column -> column.number(bin)).sum())
            .max()
            .orElse(0);
    XYPlot plot =
        Style.timePlot(
            results,
            ScaleAxis.of("Cores", Scale.linear(Unit.COUNT), 0, 1.06 * Math.max(capacity, peak)));
    List<Color> colours =
        IntStream.range(0, classes.size())
            .mapToObj(i -> i == classes.size() - 1 ? Palette.OTHERS : Palette.series(i + 1))
            .toList();
    Series.stack(plot, bins, classes, colours);
    plot.addRangeMarker(new ValueMarker(capacity, Palette.INK, Style.DASHED));
    IntStream.range(0, classes.size())
        .filter(i -> Style.range(List.of(classes.get(i))).getMax() > 0)
        .forEach(i -> Style.legend(plot, grouping.labels().get(i), colours.get(i)));
    return TimePlots.figure(
        view,
        "Cores in use by " + field.id(),
        lead.name() + "; mean" + TimePlots.per(bins) + "; dashed: capacity",
        plot,
        table,
        stacked(results, bins, grouping, classes));
  }

  private static Figure.Probe stacked(
      FilteredResults results, TimeBins bins, Grouping grouping, List<Column> classes) {
    return (time, level) -> {
      int bin = bins.indexOf((long) time);
      double top = 0;
      for (int group = 0; bin >= 0 && group < classes.size(); group++) {
        top += classes.get(group).number(bin);
        if (level < top) {
          Pick all =
              grouping.pick(
                  group, results.get(results.lead()).name(), FilteredResults.Scope.FILTERED);
          String label = all.label() + ", running " + bins.get(bin).format(results.clock());
          return Optional.of(
              new Hit.OfJobs(
                  label + "\nMean cores: " + classes.get(group).format(bin, results.clock()),
                  new Pick(
                      label,
                      all.scenario(),
                      all.scope(),
                      (shown, index) ->
                          all.rule()
                              .on(shown, index)
                              .and(
                                  TimePlots.Belonging.RUNNING
                                      .during(bins.get(bin))
                                      .on(shown, index)))));
        }
      }
      return Optional.empty();
    };
  }
}
