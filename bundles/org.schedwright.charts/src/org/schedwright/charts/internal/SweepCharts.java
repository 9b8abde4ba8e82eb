package org.schedwright.charts.internal;

import java.awt.Color;
import java.awt.geom.Ellipse2D;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.schedwright.analysis.internal.Metrics;
import org.schedwright.analysis.internal.Rows;
import org.schedwright.analysis.internal.SweepTable;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.internal.Sorting;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;

/** A metric across the points of a sweep. */
public final class SweepCharts {
  private static final int MOST_LINES = 9;

  private SweepCharts() {}

  /** Along the first axis, with a line for each combination of the others. */
  public static Figure lines(SweepTable sweep, Metric metric, int colour) {
    List<String> values = sweep.values().get(0);
    int all = sweep.total() / values.size();
    int count = Math.min(all, MOST_LINES);
    IntUnaryOperator combination = line -> count == 1 ? 0 : line * (all - 1) / (count - 1);
    List<Column> lines =
        IntStream.range(0, count)
            .map(combination)
            .<Column>mapToObj(
                first ->
                    DoubleColumn.of(
                        new Field("", sweep.describe(first, 1), metric.field().unit(), ""),
                        values.size(),
                        row -> sweep.value(row * all + first, metric)))
            .toList();
    requirePoints(sweep, metric);
    double[] xs =
        sweep.isNumeric(0)
            ? values.stream().mapToDouble(Double::parseDouble).toArray()
            : Series.positions(values.size());
    XYPlot plot =
        Style.plot(firstAxis(sweep, xs), Style.valueAxis(Metrics.longLabel(metric), lines));
    List<Color> colours =
        IntStream.range(0, count)
            .mapToObj(line -> Palette.series(count == 1 ? colour : line + 1))
            .toList();
    draw(plot, xs, lines, colours, sweep.isNumeric(0));
    Optional<Integer> best = sweep.best(metric);
    best.ifPresent(
        point ->
            ring(
                plot,
                xs[sweep.place(point, 0)],
                DoubleColumn.of(metric.field(), new double[] {sweep.value(point, metric)})));
    IntStream.range(0, sweep.paths().size() > 1 ? count : 0)
        .forEach(line -> Style.legend(plot, lines.get(line).field().label(), colours.get(line)));
    String subtitle =
        subtitle(
            sweep,
            best.map(point -> "Ringed: the best, at " + sweep.describe(point, 0)).orElse(""),
            count < all ? count + " of " + all + " lines" : "");
    return new Figure(
        Style.chart(
            Metrics.longLabel(metric)
                + (sweep.labels().get(0).length() > 30
                    ? ""
                    : " by " + sweep.labels().get(0).toLowerCase(Locale.ROOT)),
            subtitle,
            plot),
        sweep::table,
        false,
        (x, y) -> {
          int row = nearest(xs, x);
          return Series.nearest(plot, lines, row, y).stream()
              .mapToObj(line -> hit(sweep, metric, row * all + combination.applyAsInt(line)))
              .findFirst();
        });
  }

  /** Names run down the left, and are not joined. */
  private static void draw(
      XYPlot plot, double[] xs, List<Column> lines, List<Color> colours, boolean numeric) {
    int[] order = Sorting.sorted(Rows.all(xs.length), row -> Sorting.key(xs[row]));
    XYLineAndShapeRenderer renderer =
        Series.lines(
            plot,
            Rows.values(order, row -> xs[row]),
            lines.stream().map(line -> line.select(order)).toList(),
            colours);
    renderer.setDefaultShapesVisible(xs.length <= 60 || !numeric);
    renderer.setDefaultLinesVisible(numeric);
    if (!numeric) {
      Style.layOnSide(plot);
    }
  }

  private static int nearest(double[] xs, double x) {
    return IntStream.range(0, xs.length)
        .boxed()
        .min(Comparator.comparingDouble(i -> Math.abs(xs[i] - x)))
        .orElseThrow();
  }

  private static void ring(XYPlot plot, double x, Column value) {
    XYLineAndShapeRenderer ring =
        Series.lines(plot, new double[] {x}, List.of(value), List.of(Palette.INK));
    ring.setDefaultShapesVisible(true);
    ring.setDefaultShapesFilled(false);
    ring.setSeriesShape(0, new Ellipse2D.Double(-8, -8, 16, 16));
  }

  private static ScaleAxis firstAxis(SweepTable sweep, double[] xs) {
    if (!sweep.isNumeric(0)) {
      return ScaleAxis.categories(sweep.labels().get(0), sweep.values().get(0));
    }
    DoubleSummaryStatistics range = Arrays.stream(xs).summaryStatistics();
    double margin = range.getMax() > range.getMin() ? (range.getMax() - range.getMin()) / 40 : 1;
    Unit unit = Arrays.stream(xs).allMatch(x -> x == Math.rint(x)) ? Unit.COUNT : Unit.NUMBER;
    return ScaleAxis.of(
        sweep.labels().get(0),
        Scale.linear(unit),
        range.getMin() - margin,
        range.getMax() + margin);
  }

  /** Over the first two axes, with any others at their first value. */
  public static Figure heatMap(SweepTable sweep, Metric metric) {
    if (sweep.paths().size() < 2) {
      throw new InputException("A heat map needs two swept settings. Add another.");
    }
    requirePoints(sweep, metric);
    int across = sweep.values().get(0).size();
    int up = sweep.values().get(1).size();
    IntUnaryOperator point =
        cell -> (cell % across * up + cell / across) * (sweep.total() / across / up);
    Column values =
        DoubleColumn.of(
            new Field(metric.id(), Metrics.longLabel(metric), metric.field().unit(), ""),
            across * up,
            cell -> sweep.value(point.applyAsInt(cell), metric));
    String fixed = sweep.paths().size() > 2 ? "At " + sweep.describe(0, 2) : "";
    JFreeChart chart =
        HeatMaps.chart(
            Metrics.longLabel(metric),
            subtitle(sweep, fixed),
            ScaleAxis.categories(sweep.labels().get(0), sweep.values().get(0)),
            ScaleAxis.categories(sweep.labels().get(1), sweep.values().get(1)),
            across,
            values);
    return new Figure(
        chart,
        sweep::table,
        false,
        (x, y) ->
            Optional.of(
                hit(sweep, metric, point.applyAsInt(HeatMaps.cell(x, y, across, values.size())))));
  }

  private static void requirePoints(SweepTable sweep, Metric metric) {
    if (sweep.points().keySet().stream()
        .allMatch(point -> Double.isNaN(sweep.value(point, metric)))) {
      throw new InputException(
          sweep.points().values().stream()
              .map(SweepTable.Point::problem)
              .filter(problem -> !problem.isEmpty())
              .findFirst()
              .orElse("No point has this figure yet."));
    }
  }

  private static String subtitle(SweepTable sweep, String... remarks) {
    return Stream.of(Stream.of(sweep.name()), Stream.of(remarks), Stream.of(sweep.caveat()))
        .flatMap(parts -> parts)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(". "));
  }

  private static Hit hit(SweepTable sweep, Metric metric, int point) {
    return new Hit.OfPoint(
        sweep.describe(point, 0)
            + "\n"
            + Metrics.longLabel(metric)
            + ": "
            + metric.field().unit().format(sweep.value(point, metric), LogClock.UNDATED),
        point);
  }
}
