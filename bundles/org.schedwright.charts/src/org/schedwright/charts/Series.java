package org.schedwright.charts;

import java.awt.Color;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYAreaRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.util.ShapeUtils;
import org.jfree.data.xy.DefaultXYDataset;
import org.jfree.data.xy.XYBarDataset;
import org.jfree.data.xy.XYDataset;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Pick;
import org.schedwright.analysis.TimeBins;
import org.schedwright.charts.internal.drawing.PaintedBars;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Unit;

/** Draws columns as lines, steps, dots or bars. */
public final class Series {
  private Series() {}

  private static DefaultXYDataset dataset(
      XYPlot plot, double[] xs, List<Column> columns, IntUnaryOperator rowOf) {
    var axis = (ScaleAxis) plot.getRangeAxis();
    var dataset = new DefaultXYDataset();
    for (Column column : columns) {
      double[] ys = new double[xs.length];
      Arrays.setAll(ys, i -> axis.position(column.number(rowOf.applyAsInt(i))));
      dataset.addSeries(dataset.getSeriesCount(), new double[][] {xs, ys});
    }
    return dataset;
  }

  private static XYLineAndShapeRenderer draw(
      XYPlot plot, XYDataset dataset, List<Color> colours, Stroke stroke) {
    var renderer = new XYLineAndShapeRenderer(true, false);
    renderer.setDrawSeriesLineAsPath(true);
    for (int i = 0; i < dataset.getSeriesCount(); i++) {
      renderer.setSeriesPaint(i, colours.get(i));
      renderer.setSeriesStroke(i, stroke);
      renderer.setSeriesShape(i, marker(i));
    }
    Style.add(plot, dataset, renderer);
    return renderer;
  }

  /** Shapes differ as well as colours, for print in grey and for dots that coincide. */
  public static Shape marker(int series) {
    return switch (series % 6) {
      case 4 -> ShapeUtils.createDiagonalCross(3, 0.8f);
      case 5 -> ShapeUtils.createDownTriangle(3.8f);
      case 0 -> new Ellipse2D.Double(-3.5, -3.5, 7, 7);
      case 1 -> new Rectangle2D.Double(-3, -3, 6, 6);
      case 2 -> ShapeUtils.createDiamond(4.5f);
      default -> ShapeUtils.createUpTriangle(3.8f);
    };
  }

  public static XYLineAndShapeRenderer lines(
      XYPlot plot, double[] xs, List<Column> columns, List<Color> colours) {
    return draw(plot, dataset(plot, xs, columns, row -> row), colours, Style.LINE);
  }

  /** Each value holds for its whole bin. */
  public static void steps(
      XYPlot plot, TimeBins bins, List<Column> columns, List<Color> colours, Stroke stroke) {
    draw(plot, dataset(plot, edges(bins), columns, point -> point / 2), colours, stroke);
  }

  private static double[] edges(TimeBins bins) {
    return IntStream.range(0, 2 * bins.count())
        .mapToDouble(point -> bins.from() + (point + 1) / 2 * bins.width())
        .toArray();
  }

  /** Filled steps, each column on top of the one before. */
  public static void stack(XYPlot plot, TimeBins bins, List<Column> columns, List<Color> colours) {
    List<Column> tops = new ArrayList<>(cumulative(columns));
    Collections.reverse(tops);
    var renderer = new XYAreaRenderer(XYAreaRenderer.AREA);
    IntStream.range(0, tops.size())
        .forEach(i -> renderer.setSeriesPaint(tops.size() - 1 - i, colours.get(i)));
    Style.add(plot, dataset(plot, edges(bins), tops, point -> point / 2), renderer);
  }

  /** A plot on its side, with a row for each class, a dot for each column, and a legend. */
  public static XYPlot dots(
      Grouping grouping, String axis, List<Column> columns, List<Color> colours, boolean joined) {
    requireValues(columns);
    XYPlot plot =
        Style.plot(
            ScaleAxis.rows(grouping.name(), grouping.labels()), Style.valueAxis(axis, columns));
    Style.layOnSide(plot);
    markers(plot, columns, colours, joined);
    Style.legend(plot, columns, colours);
    return plot;
  }

  /** A dot at each whole position. */
  public static void markers(
      XYPlot plot, List<Column> columns, List<Color> colours, boolean joined) {
    XYLineAndShapeRenderer renderer =
        lines(plot, positions(columns.get(0).size()), columns, colours);
    renderer.setDefaultShapesVisible(true);
    renderer.setDefaultLinesVisible(joined);
  }

  /** For a chart with a position for each class. A click leads to its jobs in one scenario. */
  public static Figure.Probe byClass(
      Grouping grouping, String scenario, FilteredResults.Scope scope, List<Column> values) {
    return (position, level) -> {
      int group = (int) Math.max(0, Math.min(grouping.labels().size() - 1, Math.round(position)));
      Pick pick = grouping.pick(group, scenario, scope);
      return Optional.of(new Hit.OfJobs(tooltip(pick.label(), values, group), pick));
    };
  }

  /** Each column added to those before it. */
  public static List<Column> cumulative(List<Column> columns) {
    double[] level = new double[columns.get(0).size()];
    return columns.stream()
        .<Column>map(
            column ->
                DoubleColumn.of(
                    column.field(), level.length, row -> level[row] += column.number(row)))
        .toList();
  }

  /** A bar at each whole position. */
  public static void bars(XYPlot plot, Column column, IntFunction<Color> colour) {
    var renderer = new PaintedBars(colour);
    Style.add(
        plot,
        new XYBarDataset(
            dataset(plot, positions(column.size()), List.of(column), row -> row), 0.74),
        renderer);
  }

  static double[] positions(int count) {
    return IntStream.range(0, count).asDoubleStream().toArray();
  }

  /** The column whose value in the row lies nearest to a position on the range axis. */
  public static OptionalInt nearest(XYPlot plot, List<Column> columns, int row, double position) {
    var axis = (ScaleAxis) plot.getRangeAxis();
    return IntStream.range(0, columns.size())
        .filter(i -> row >= 0 && row < columns.get(i).size() && !columns.get(i).isMissing(row))
        .boxed()
        .min(
            Comparator.comparingDouble(
                i -> Math.abs(axis.position(columns.get(i).number(row)) - position)))
        .stream()
        .mapToInt(i -> i)
        .findFirst();
  }

  /** A heading, then each column's label and value in the row. */
  public static String tooltip(String heading, List<Column> columns, int row) {
    return columns.stream()
        .map(column -> "\n" + column.field().label() + ": " + column.format(row, LogClock.UNDATED))
        .collect(Collectors.joining("", heading, ""));
  }

  /** The columns after the first. */
  public static List<Column> values(DataTable table) {
    return block(table, table.columns().size() - 1, 0);
  }

  /**
   * A plot on its side, with a bar for each label made of a piece for each column. The legend
   * leaves out the empty ones.
   */
  public static XYPlot stackedBars(
      String name, List<String> labels, String axis, List<Column> pieces, List<Color> colours) {
    requireValues(pieces);
    List<Column> tops = cumulative(pieces);
    Unit unit = pieces.get(0).field().unit();
    XYPlot plot =
        Style.plot(
            ScaleAxis.rows(name, labels),
            ScaleAxis.of(
                axis,
                Scale.linear(unit),
                0,
                Math.max(
                    unit == Unit.DURATION ? Durations.SECOND : 1,
                    1.04 * Style.range(tops).getMax())));
    Style.layOnSide(plot);
    plot.setDomainGridlinesVisible(false);
    for (int i = pieces.size() - 1; i >= 0; i--) {
      Color colour = colours.get(i);
      bars(plot, tops.get(i), bar -> colour);
    }
    IntStream.range(0, pieces.size())
        .filter(i -> Style.range(pieces.subList(i, i + 1)).getMax() > 0)
        .forEach(i -> Style.legend(plot, pieces.get(i).field().label(), colours.get(i)));
    return plot;
  }

  /** For a chart with a position for each named scenario. A click leads to some of its jobs. */
  public static Figure.Probe byScenario(
      List<String> names, String remark, List<Column> values, String label, Pick.Rule rule) {
    return (position, level) -> {
      int bar = (int) Math.max(0, Math.min(names.size() - 1, Math.round(position)));
      return Optional.of(
          new Hit.OfJobs(
              tooltip(names.get(bar) + remark, values, bar),
              new Pick(label, names.get(bar), FilteredResults.Scope.SUBMITTED, rule)));
    };
  }

  /** The columns after the first, in blocks of a given length. */
  public static List<Column> block(DataTable table, int length, int index) {
    return table.columns().subList(1 + index * length, 1 + (index + 1) * length);
  }

  public static void requireValues(List<Column> columns) {
    if (Style.range(columns).getCount() == 0) {
      throw new InputException(
          "No job is left to show. Widen the time window or clear the filter.");
    }
  }
}
