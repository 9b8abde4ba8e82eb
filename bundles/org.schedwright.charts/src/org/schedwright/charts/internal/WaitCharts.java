package org.schedwright.charts.internal;

import java.util.Arrays;
import java.util.List;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.internal.Breakdowns;
import org.schedwright.analysis.internal.Grouping;
import org.schedwright.analysis.internal.Pick;
import org.schedwright.analysis.internal.Rows;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.analysis.internal.WaitDistribution;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;

/** The waits of all scenarios, overlaid. */
final class WaitCharts {
  private WaitCharts() {}

  static Figure distribution(Viewport view) {
    Scene scene = view.scene();
    DataTable table = WaitDistribution.cumulative(scene);
    Column bounds = table.columns().get(0);
    List<Column> shares = Series.block(table, scene.size(), 0);
    Series.requireValues(shares);
    ScaleAxis waits =
        ScaleAxis.of(
            "Wait (log)", Scale.logarithmic(Unit.DURATION), 0, bounds.number(table.size() - 1));
    XYPlot plot =
        Style.plot(waits, ScaleAxis.of("Jobs started", Scale.linear(Unit.FRACTION), 0, 1.02));
    double[] positions =
        Rows.values(Rows.all(table.size()), row -> waits.position(bounds.number(row)));
    Series.lines(plot, positions, shares, Palette.of(scene));
    Style.legend(plot, scene);
    return new Figure(
        Style.chart(
            "Wait distribution",
            Style.subtitle("The share of jobs that started within each wait", scene, false),
            plot),
        () -> table,
        false,
        (position, share) -> {
          int row = Math.max(0, Math.abs(Arrays.binarySearch(positions, position) + 1) - 1);
          String bound = bounds.format(row, scene.clock());
          Pick.Rule longer =
              (shown, index) -> job -> shown.get(index).attempts().waited(job) > bounds.number(row);
          return Series.nearest(plot, shares, row, share).stream()
              .<Hit>mapToObj(
                  scenario ->
                      new Hit.OfJobs(
                          Series.tooltip("Started within " + bound, shares, row),
                          new Pick(
                              "Waited over " + bound,
                              scene.get(scenario).name(),
                              Scene.Scope.COMPARED,
                              longer)))
              .findFirst();
        });
  }

  static Figure byClass(String what, Viewport view, Grouping grouping) {
    return dots("Mean wait by " + what, "", view.scene(), grouping, true);
  }

  static Figure byName(Viewport view, Field field) {
    Grouping names = Grouping.byTopNames(view.scene(), field, view.rows(), false);
    return dots(
        "Mean wait by " + field.id(),
        "The largest by core time, from the top",
        view.scene(),
        names,
        false);
  }

  private static Figure dots(
      String title, String subtitle, Scene scene, Grouping grouping, boolean joined) {
    DataTable table = Breakdowns.meanWaits(scene, grouping);
    List<Column> waits = Series.block(table, scene.size(), 0);
    XYPlot plot = Series.dots(grouping, "Mean wait", waits, Palette.of(scene), joined);
    return new Figure(
        Style.chart(title, Style.subtitle(subtitle, scene, false), plot),
        () -> table,
        false,
        (position, level) -> {
          int group = (int) Math.round(position);
          return Series.nearest(plot, waits, group, level).stream()
              .mapToObj(
                  scenario ->
                      grouping.pick(group, scene.get(scenario).name(), Scene.Scope.COMPARED))
              .<Hit>map(
                  pick ->
                      new Hit.OfJobs(
                          Series.tooltip(
                              pick.label(), Series.block(table, scene.size() + 1, 0), group),
                          pick))
              .findFirst();
        });
  }
}
