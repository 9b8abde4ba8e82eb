package org.schedwright.charts.internal.sweep;

import java.awt.geom.Ellipse2D;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.SweepTable;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Scale;
import org.schedwright.charts.ScaleAxis;
import org.schedwright.charts.Series;
import org.schedwright.charts.Style;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;

/** The points of a sweep as dots, for designs that are no grid. */
final class PointCharts {
  private PointCharts() {}

  private static Column values(SweepTable sweep, Metric metric) {
    List<Integer> points = List.copyOf(sweep.points().keySet());
    return DoubleColumn.of(
        metric.field(), points.size(), row -> sweep.value(points.get(row), metric));
  }

  static Figure bySetting(SweepTable sweep, int axis, Metric metric, int colour) {
    double[] xs =
        sweep.points().keySet().stream()
            .mapToDouble(point -> sweep.position(point, axis))
            .toArray();
    return dots(
        Metrics.longLabel(metric) + " by " + Unit.inSentence(sweep.labels().get(axis)),
        sweep,
        SweepCharts.axis(sweep, axis),
        xs,
        metric,
        colour);
  }

  /** In the order in which they were tried. */
  static Figure course(SweepTable sweep, Metric metric, int colour) {
    return dots(
        "Course of the search",
        sweep,
        ScaleAxis.of("Point", Scale.linear(Unit.COUNT), -1, sweep.total()),
        sweep.points().keySet().stream().mapToDouble(point -> point).toArray(),
        metric,
        colour);
  }

  static Figure front(String title, SweepTable sweep, Metric across, Metric up, int colour) {
    Column first = values(sweep, across);
    Series.requireValues(List.of(first));
    ScaleAxis axis = spread(Metrics.longLabel(across), first);
    return dots(
        title,
        sweep,
        axis,
        Rows.values(Rows.all(first.size()), row -> axis.position(first.number(row))),
        up,
        colour);
  }

  /** Logarithmic if a few bad points would flatten the rest. */
  private static ScaleAxis spread(String label, Column values) {
    DoubleSummaryStatistics range = Style.range(List.of(values));
    Unit unit = values.field().unit();
    if (unit != Unit.FRACTION && range.getMin() > 0 && range.getMax() > 20 * range.getMin()) {
      return ScaleAxis.of(
          label + " (log)", Scale.logarithmic(unit), range.getMin() / 1.5, 1.5 * range.getMax());
    }
    double margin =
        0.06
            * (range.getMax() > range.getMin()
                ? range.getMax() - range.getMin()
                : Math.abs(range.getMax()));
    return ScaleAxis.of(
        label,
        Scale.linear(unit),
        range.getMin() < 0 ? range.getMin() - margin : Math.max(0, range.getMin() - margin),
        range.getMax() + margin);
  }

  private static Figure dots(
      String title, SweepTable sweep, ScaleAxis across, double[] xs, Metric metric, int colour) {
    SweepCharts.requirePoints(sweep, metric);
    List<Integer> points = List.copyOf(sweep.points().keySet());
    Column values = values(sweep, metric);
    ScaleAxis up = spread(metric.field().label(), values);
    XYPlot plot = Style.plot(across, up);
    XYLineAndShapeRenderer dots =
        Series.lines(plot, xs, List.of(values), List.of(Palette.series(colour)));
    dots.setDefaultLinesVisible(false);
    dots.setDefaultShapesVisible(true);
    dots.setSeriesShape(0, new Ellipse2D.Double(-2.5, -2.5, 5, 5));
    List<Integer> chosen = sweep.chosen(metric);
    chosen.stream()
        .map(points::indexOf)
        .forEach(row -> SweepCharts.ring(plot, xs[row], values.select(new int[] {row})));
    return new Figure(
        Style.chart(
            title,
            chosen.size() > 1
                ? "Ringed: the front"
                : "Ringed: " + (sweep.statement().isEmpty() ? SweepCharts.best(sweep) : "the best"),
            plot),
        sweep::table,
        false,
        (x, y) ->
            IntStream.range(0, xs.length)
                .filter(row -> !values.isMissing(row) && !Double.isNaN(xs[row]))
                .boxed()
                .min(
                    Comparator.comparingDouble(
                        row ->
                            Math.abs(xs[row] - x) / across.getRange().getLength()
                                + Math.abs(up.position(values.number(row)) - y)
                                    / up.getRange().getLength()))
                .map(row -> SweepCharts.hit(sweep, metric, points.get(row))));
  }
}
