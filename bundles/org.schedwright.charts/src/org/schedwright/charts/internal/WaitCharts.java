package org.schedwright.charts.internal;

import java.awt.Color;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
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
    return cumulative(
        scene,
        WaitDistribution.cumulative(scene),
        IntStream.range(0, scene.size()).boxed().toList(),
        "Jobs started",
        "The share of jobs that started within each wait",
        bound ->
            (shown, index) ->
                job ->
                    shown.get(index).attempts().started(job)
                        && shown.get(index).attempts().waited(job) > bound);
  }

  /** A click leads to the jobs beyond a bound. */
  static Figure cumulative(
      Scene scene,
      DataTable table,
      List<Integer> scenarios,
      String axis,
      String remark,
      DoubleFunction<Pick.Rule> beyond) {
    Column bounds = table.columns().get(0);
    List<Column> shares = Series.values(table);
    List<Color> colours = scenarios.stream().map(scene::get).map(Palette::of).toList();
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
        Style.chart(table.title(), Style.subtitle(remark, scene, false), plot),
        () -> table,
        false,
        (position, share) -> {
          int row = Math.max(0, Math.abs(Arrays.binarySearch(positions, position) + 1) - 1);
          String bound = bounds.format(row, scene.clock());
          Pick.Rule longer = beyond.apply(bounds.number(row));
          return Series.nearest(plot, shares, row, share).stream()
              .<Hit>mapToObj(
                  scenario ->
                      new Hit.OfJobs(
                          Series.tooltip(what + " at most " + bound, shares, row),
                          new Pick(
                              what + " over " + bound,
                              scene.get(scenarios.get(scenario)).name(),
                              Scene.Scope.SUBMITTED,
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
