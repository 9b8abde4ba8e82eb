package org.schedwright.charts.internal.standard;

import java.util.List;
import java.util.stream.IntStream;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.WaitDistribution;
import org.schedwright.analysis.internal.groups.Breakdowns;
import org.schedwright.charts.Distributions;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Hit;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Series;
import org.schedwright.charts.Style;
import org.schedwright.charts.Viewport;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;

/** The waits of all scenarios, overlaid. */
public final class WaitCharts {
  private WaitCharts() {}

  static Figure distribution(Viewport view) {
    FilteredResults results = view.results();
    return Distributions.cumulative(
        results,
        WaitDistribution.cumulative(results),
        IntStream.range(0, results.size()).boxed().toList(),
        "Jobs started",
        "The share of jobs that started within each wait",
        bound ->
            (shown, index) ->
                job ->
                    shown.get(index).attempts().started(job)
                        && shown.get(index).attempts().waited(job) > bound);
  }

  public static Figure byClass(String what, Viewport view, Grouping grouping) {
    return dots("Mean wait by " + what, "", view.results(), grouping, true);
  }

  public static Figure byName(Viewport view, Field field) {
    Grouping names = Grouping.byTopNames(view.results(), field, view.rows(), false);
    return dots(
        "Mean wait by " + field.id(),
        "The largest by core time, from the top",
        view.results(),
        names,
        false);
  }

  private static Figure dots(
      String title, String subtitle, FilteredResults results, Grouping grouping, boolean joined) {
    DataTable table = Breakdowns.meanWaits(results, grouping);
    List<Column> waits = Series.block(table, results.size(), 0);
    XYPlot plot = Series.dots(grouping, "Mean wait", waits, Palette.of(results), joined);
    return new Figure(
        Style.chart(title, Style.subtitle(subtitle, results, false), plot),
        () -> table,
        false,
        (position, level) -> {
          int group = (int) Math.round(position);
          return Series.nearest(plot, waits, group, level).stream()
              .mapToObj(
                  scenario ->
                      grouping.pick(
                          group, results.get(scenario).name(), FilteredResults.Scope.COMPARED))
              .<Hit>map(
                  pick ->
                      new Hit.OfJobs(
                          Series.tooltip(
                              pick.label(), Series.block(table, results.size() + 1, 0), group),
                          pick))
              .findFirst();
        });
  }
}
