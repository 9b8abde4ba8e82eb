package org.schedwright.charts;

import java.awt.Color;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Pick;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;

/** The share of jobs within each bound, a line for each scenario. */
public final class Distributions {
  private Distributions() {}

  /** Of a table from {@link WaitDistribution}. A click leads to the jobs beyond a bound. */
  public static Figure cumulative(
      FilteredResults results,
      DataTable table,
      List<Integer> scenarios,
      String axis,
      String remark,
      DoubleFunction<Pick.Rule> beyond) {
    Column bounds = table.columns().get(0);
    List<Column> shares = Series.values(table);
    List<Color> colours = scenarios.stream().map(results::get).map(Palette::of).toList();
    String what = bounds.field().label();
    Series.requireValues(shares);
    ScaleAxis waits =
        ScaleAxis.of(
            what + " (log)", Scale.logarithmic(Unit.DURATION), 0, bounds.number(table.size() - 1));
    XYPlot plot = Style.plot(waits, ScaleAxis.of(axis, Scale.linear(Unit.FRACTION), 0, 1.02));
    double[] positions =
        Rows.values(Rows.all(table.size()), row -> waits.position(bounds.number(row)));
    Series.lines(plot, positions, shares, colours);
    Style.legend(plot, shares, colours);
    return new Figure(
        Style.chart(table.title(), Style.subtitle(remark, results, false), plot),
        () -> table,
        false,
        (position, share) -> {
          int row = Math.max(0, Math.abs(Arrays.binarySearch(positions, position) + 1) - 1);
          String bound = bounds.format(row, results.clock());
          Pick.Rule longer = beyond.apply(bounds.number(row));
          return Series.nearest(plot, shares, row, share).stream()
              .<Hit>mapToObj(
                  scenario ->
                      new Hit.OfJobs(
                          Series.tooltip(what + " at most " + bound, shares, row),
                          new Pick(
                              what + " over " + bound,
                              results.get(scenarios.get(scenario)).name(),
                              FilteredResults.Scope.SUBMITTED,
                              longer)))
              .findFirst();
        });
  }
}
