package org.schedwright.charts;

import java.awt.geom.Ellipse2D;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.annotations.XYLineAnnotation;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.title.PaintScaleLegend;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;

/**
 * Two durations of each job against each other, on log axes: dots if they are few, or else their
 * density.
 */
public final class Scatter {
  private static final int MOST_DOTS = 2000;
  private static final int CELLS = 64;

  private Scatter() {}

  /** The table has the jobs' ids, then the durations across and up. */
  public static Figure of(
      DataTable table, String subtitle, ScenarioResult result, IntToLongFunction keys) {
    List<Column> both = Series.block(table, 2, 0);
    Series.requireValues(both);
    Scale scale = Scale.logarithmic(Unit.DURATION);
    double top = 1.5 * Math.max(10 * Durations.SECOND, Style.range(both).getMax());
    double[] xs =
        Rows.values(Rows.all(table.size()), row -> scale.position(both.get(0).number(row)));
    double[] ys =
        Rows.values(Rows.all(table.size()), row -> scale.position(both.get(1).number(row)));
    double bottom = -Durations.SECOND / 8.0;
    XYPlot plot =
        Style.plot(
            ScaleAxis.of(both.get(0).field().label() + " (log)", scale, bottom, top),
            ScaleAxis.of(both.get(1).field().label() + " (log)", scale, bottom, top));
    Optional<PaintScaleLegend> legend = Optional.empty();
    if (table.size() <= MOST_DOTS) {
      var renderer = Series.lines(plot, xs, both.subList(1, 2), List.of(Palette.of(result)));
      renderer.setDefaultLinesVisible(false);
      renderer.setDefaultShapesVisible(true);
      renderer.setSeriesShape(0, new Ellipse2D.Double(-2.2, -2.2, 4.4, 4.4));
    } else {
      legend = Optional.of(density(plot, xs, ys, scale.position(top) / CELLS));
    }
    plot.addAnnotation(
        new XYLineAnnotation(
            0, 0, scale.position(top), scale.position(top), Style.DASHED, Palette.INK));
    JFreeChart chart = Style.chart(table.title(), subtitle, plot);
    legend.ifPresent(chart::addSubtitle);
    return new Figure(
        chart,
        () -> table,
        false,
        (x, y) -> {
          int row = nearest(xs, ys, x, y);
          return Optional.of(
              new Hit.OfJob(
                  Series.tooltip(
                      "Job " + table.columns().get(0).format(row, table.clock()), both, row),
                  result.name(),
                  keys.applyAsLong(row)));
        });
  }

  private static int nearest(double[] xs, double[] ys, double x, double y) {
    int nearest = 0;
    double least = Double.MAX_VALUE;
    for (int row = 0; row < xs.length; row++) {
      double distance = Math.abs(xs[row] - x) + Math.abs(ys[row] - y);
      if (distance < least) {
        least = distance;
        nearest = row;
      }
    }
    return nearest;
  }

  private static PaintScaleLegend density(XYPlot plot, double[] xs, double[] ys, double cell) {
    int side = CELLS + 1;
    int[] counts = new int[side * side];
    IntStream.range(0, xs.length)
        .forEach(
            row ->
                counts[
                    (int) Math.round(ys[row] / cell) * side + (int) Math.round(xs[row] / cell)]++);
    int[] filled = Rows.where(Rows.all(counts.length), place -> counts[place] > 0);
    Scale jobs = Scale.logarithmic(Unit.COUNT);
    ScaleAxis axis =
        ScaleAxis.of("Jobs", jobs, 1, Math.max(2, Arrays.stream(counts).max().orElse(1)));
    return HeatMaps.cells(
        plot,
        new double[][] {
          Rows.values(filled, place -> place % side * cell),
          Rows.values(filled, place -> place / side * cell),
          Rows.values(filled, place -> jobs.position(counts[place]))
        },
        cell,
        cell,
        axis);
  }
}
