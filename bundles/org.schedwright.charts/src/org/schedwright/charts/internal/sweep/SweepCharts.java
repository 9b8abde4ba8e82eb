package org.schedwright.charts.internal.sweep;

import java.awt.Color;
import java.awt.geom.Ellipse2D;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.annotations.XYLineAnnotation;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.schedwright.analysis.Interval;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.SweepTable;
import org.schedwright.charts.Figure;
import org.schedwright.charts.HeatMaps;
import org.schedwright.charts.Hit;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Scale;
import org.schedwright.charts.ScaleAxis;
import org.schedwright.charts.Series;
import org.schedwright.charts.Style;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.Unit;

/** A metric across the points of a sweep. */
public final class SweepCharts {
  private static final int MOST_LINES = 9;

  private SweepCharts() {}

  /** Along the first axis, with a line for each combination of the others. */
  public static Figure lines(SweepTable sweep, Metric metric, int colour) {
    if (sweep.scattered()) {
      return PointCharts.bySetting(sweep, 0, metric, colour);
    }
    List<String> values = sweep.values().get(0);
    int all = sweep.total() / values.size();
    int count = Math.min(all, MOST_LINES);
    IntUnaryOperator combination = line -> count == 1 ? 0 : line * (all - 1) / (count - 1);
    List<Column> lines =
        IntStream.range(0, count)
            .map(combination)
            .mapToObj(first -> line(sweep, metric, first, 0))
            .toList();
    requirePoints(sweep, metric);
    double[] xs =
        IntStream.range(0, values.size())
            .mapToDouble(row -> sweep.position(row * all, 0))
            .toArray();
    XYPlot plot = Style.plot(axis(sweep, 0), valueAxis(metric, lines));
    List<Color> colours =
        IntStream.range(0, count)
            .mapToObj(line -> Palette.series(count == 1 ? colour : line + 1))
            .toList();
    IntStream.range(0, count)
        .forEach(
            line ->
                intervals(
                    plot, xs, sweep, metric, combination.applyAsInt(line), colours.get(line)));
    draw(plot, xs, lines, colours, sweep.isNumeric(0) || sweep.isDuration(0));
    String marks = mark(plot, xs, sweep, metric);
    IntStream.range(0, sweep.paths().size() > 1 ? count : 0)
        .forEach(line -> Style.legend(plot, lines.get(line).field().label(), colours.get(line)));
    String subtitle = subtitle(sweep, marks, count < all ? count + " of " + all + " lines" : "");
    return new Figure(
        Style.chart(
            Metrics.longLabel(metric)
                + (sweep.labels().get(0).length() > 30
                    ? ""
                    : " by " + Unit.inSentence(sweep.labels().get(0))),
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

  /** The metric along the first axis from one point, moved by so many margins. */
  private static Column line(SweepTable sweep, Metric metric, int first, int margins) {
    int size = sweep.values().get(0).size();
    return DoubleColumn.of(
        new Field("", sweep.describe(first, 1), metric.field().unit(), ""),
        size,
        row -> {
          SweepTable.Point point = sweep.point(row * (sweep.total() / size) + first);
          return point.value(metric) + (margins == 0 ? 0 : margins * point.margin(metric));
        });
  }

  private static void intervals(
      XYPlot plot, double[] xs, SweepTable sweep, Metric metric, int first, Color colour) {
    var axis = (ScaleAxis) plot.getRangeAxis();
    Column low = line(sweep, metric, first, -1);
    Column high = line(sweep, metric, first, 1);
    IntStream.range(0, xs.length)
        .filter(row -> !low.isMissing(row))
        .forEach(
            row ->
                plot.addAnnotation(
                    new XYLineAnnotation(
                        xs[row],
                        axis.position(low.number(row)),
                        xs[row],
                        axis.position(high.number(row)),
                        Style.line(1),
                        colour)));
  }

  /** Rings the answer or the best point, draws any bound, and says what they are. */
  private static String mark(XYPlot plot, double[] xs, SweepTable sweep, Metric metric) {
    SweepTable.Finding finding = sweep.finding();
    int sought = finding.bounds().isEmpty() ? -1 : finding.metrics().indexOf(metric);
    if (sought >= 0) {
      plot.addRangeMarker(
          new ValueMarker(
              ((ScaleAxis) plot.getRangeAxis()).position(finding.bounds().get(sought)),
              Palette.INK,
              Style.DASHED));
    }
    Optional<Integer> chosen = sweep.chosen(metric).stream().findFirst();
    chosen.ifPresent(
        point ->
            ring(
                plot,
                xs[sweep.place(point, 0)],
                DoubleColumn.of(metric.field(), new double[] {sweep.value(point, metric)})));
    String what = finding.statement().isEmpty() ? best(sweep) : "the answer";
    return chosen
            .map(
                point ->
                    "Ringed: "
                        + what
                        + ", at "
                        + (sweep.paths().size() == 1
                            ? sweep.valueAt(point, 0)
                            : sweep.describe(point, 0)))
            .orElse("")
        + (sweep.points().values().stream().anyMatch(point -> !point.margins().isEmpty())
            ? ". Bars: 95% intervals"
            : "");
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

  /** Logarithmic for a steep curve. */
  private static ScaleAxis valueAxis(Metric metric, List<Column> lines) {
    DoubleSummaryStatistics range = Style.range(lines);
    boolean steep = Style.isSteep(metric.field().unit(), range);
    if (range.getMin() < 0) {
      return ScaleAxis.of(
          Metrics.longLabel(metric),
          Scale.linear(metric.field().unit()),
          1.06 * range.getMin(),
          Math.max(0, 1.06 * range.getMax()));
    }
    return Style.valueAxis(
        Metrics.longLabel(metric),
        steep
            ? Stream.concat(
                    lines.stream(),
                    Stream.of(DoubleColumn.of(metric.field(), new double[] {range.getMin()})))
                .toList()
            : lines);
  }

  private static int nearest(double[] xs, double x) {
    return IntStream.range(0, xs.length)
        .boxed()
        .min(Comparator.comparingDouble(i -> Math.abs(xs[i] - x)))
        .orElseThrow();
  }

  static void ring(XYPlot plot, double x, Column value) {
    XYLineAndShapeRenderer ring =
        Series.lines(plot, new double[] {x}, List.of(value), List.of(Palette.INK));
    ring.setDefaultShapesVisible(true);
    ring.setDefaultShapesFilled(false);
    ring.setSeriesShape(0, new Ellipse2D.Double(-8, -8, 16, 16));
  }

  static ScaleAxis axis(SweepTable sweep, int axis) {
    String label = sweep.labels().get(axis);
    boolean durations = sweep.isDuration(axis);
    if (!sweep.isNumeric(axis) && !durations) {
      return ScaleAxis.categories(label, sweep.names(axis));
    }
    double[] xs =
        sweep.names(axis).stream()
            .mapToDouble(durations ? Durations::parse : Double::parseDouble)
            .toArray();
    DoubleSummaryStatistics range = Arrays.stream(xs).summaryStatistics();
    double margin = range.getMax() > range.getMin() ? (range.getMax() - range.getMin()) / 40 : 1;
    Unit unit = Arrays.stream(xs).allMatch(x -> x == Math.rint(x)) ? Unit.COUNT : Unit.NUMBER;
    return ScaleAxis.of(
        label,
        Scale.linear(durations ? Unit.DURATION : unit),
        range.getMin() - margin,
        range.getMax() + margin);
  }

  /** Over the first two axes, with any others at their first value. */
  public static Figure heatMap(SweepTable sweep, Metric metric) {
    if (sweep.paths().size() < 2 || sweep.scattered()) {
      throw new InputException("A heat map needs every combination of two settings or more.");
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

  static void requirePoints(SweepTable sweep, Metric metric) {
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

  static Hit hit(SweepTable sweep, Metric metric, int point) {
    return new Hit.OfPoint(
        sweep.describe(point, 0)
            + "\n"
            + Metrics.longLabel(metric)
            + ": "
            + new Interval(sweep.value(point, metric), sweep.point(point).margin(metric))
                .format(metric.field().unit()),
        point);
  }

  /** A point that drops more jobs than another is never the best, however it looks. */
  static String best(SweepTable sweep) {
    long counts =
        sweep.points().keySet().stream()
            .mapToDouble(point -> sweep.value(point, Metrics.DROPPED))
            .filter(dropped -> !Double.isNaN(dropped))
            .distinct()
            .count();
    return counts > 1 ? "the best of those that drop the fewest jobs" : "the best";
  }
}
