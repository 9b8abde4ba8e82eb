package org.schedwright.charts;

import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.jfree.chart.annotations.XYLineAnnotation;
import org.jfree.chart.annotations.XYTextAnnotation;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.TextAnchor;
import org.schedwright.analysis.Grouping;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Rows;

/** Charts of a small table. Its first column names the rows. */
public final class Figures {
  private Figures() {}

  private static List<String> labels(DataTable table) {
    return IntStream.range(0, table.size())
        .mapToObj(row -> table.columns().get(0).format(row, table.clock()))
        .toList();
  }

  private static Figure byRow(DataTable table, String subtitle, XYPlot plot) {
    List<String> labels = labels(table);
    return new Figure(
        Style.chart(table.title(), subtitle, plot),
        () -> table,
        false,
        (place, level) ->
            Optional.of((int) Math.max(0, Math.min(labels.size() - 1, Math.round(place))))
                .map(
                    row ->
                        new Hit.OfValue(
                            Series.tooltip(labels.get(row), Series.values(table), row))));
  }

  /** Of the second column. If a row is marked, the others are pale; -1 marks none. */
  public static Figure bars(DataTable table, String subtitle, int marked) {
    return bars(
        table,
        subtitle,
        bar -> marked < 0 || bar == marked ? Palette.BLUE : Palette.tint(Palette.BLUE, 0.35));
  }

  static Figure bars(DataTable table, String subtitle, IntFunction<Color> colours) {
    List<Column> values = table.columns().subList(1, 2);
    Series.requireValues(values);
    DoubleSummaryStatistics range = Style.range(values);
    // The longest bar's value needs room beside it.
    double room = 0.3 * (Math.max(0, range.getMax()) - Math.min(0, range.getMin()));
    Field field = values.get(0).field();
    XYPlot plot =
        Style.plot(
            ScaleAxis.phrases(labels(table)),
            ScaleAxis.of(
                field.label(),
                Scale.linear(field.unit()),
                Math.min(0, range.getMin() - (range.getMin() < 0 ? room : 0)),
                Math.max(0, range.getMax()) + room));
    plot.setDomainGridlinesVisible(false);
    Style.layOnSide(plot);
    Series.bars(plot, values.get(0), colours);
    for (int row : Rows.where(Rows.all(table.size()), one -> !values.get(0).isMissing(one))) {
      double value = values.get(0).number(row);
      var label =
          new XYTextAnnotation(" " + values.get(0).format(row, table.clock()) + " ", row, value);
      label.setFont(Lettering.SMALL);
      label.setPaint(Palette.INK);
      label.setTextAnchor(value < 0 ? TextAnchor.CENTER_RIGHT : TextAnchor.CENTER_LEFT);
      plot.addAnnotation(label);
    }
    return byRow(table, subtitle, plot);
  }

  /** A dot for each further column, all of one unit. */
  public static Figure dots(DataTable table, String subtitle, String axis) {
    List<Column> values = Series.values(table);
    List<Color> colours =
        values.size() == 2 ? List.of(Palette.MUTED, Palette.BLUE) : Palette.classes(values.size());
    var rows =
        new Grouping(
            table.columns().get(0).field().label(),
            labels(table),
            (results, scenario) -> row -> -1);
    return byRow(table, subtitle, Series.dots(rows, axis, values, colours, false));
  }

  /**
   * Dots, a little apart within each row, with lines as far to either side as the like table of
   * margins says.
   */
  public static Figure intervals(DataTable table, DataTable margins, String axis) {
    List<Column> values = Series.values(table);
    Series.requireValues(values);
    List<Color> colours =
        values.size() == 1
            ? List.of(Palette.INK)
            : IntStream.rangeClosed(1, values.size()).mapToObj(Palette::series).toList();
    ScaleAxis across = intervalAxis(axis, values, Series.values(margins));
    XYPlot plot = Style.plot(ScaleAxis.phrases(labels(table)), across);
    Style.layOnSide(plot);
    plot.setDomainGridlinesVisible(values.size() == 1);
    IntStream.range(1, values.size() == 1 ? 0 : table.size())
        .forEach(
            row -> plot.addDomainMarker(new ValueMarker(row - 0.5, Palette.OTHERS, Style.line(1))));
    for (int i = 0; i < values.size(); i++) {
      double shift = 0.7 * ((i + 0.5) / values.size() - 0.5);
      XYLineAndShapeRenderer dots =
          Series.lines(
              plot,
              Rows.values(Rows.all(table.size()), row -> row + shift),
              values.subList(i, i + 1),
              colours.subList(i, i + 1));
      dots.setSeriesShape(0, Series.marker(i));
      dots.setDefaultShapesVisible(true);
      dots.setDefaultLinesVisible(false);
      Column margin = margins.columns().get(i + 1);
      for (int row : Rows.where(Rows.all(table.size()), one -> margin.number(one) > 0)) {
        plot.addAnnotation(
            new XYLineAnnotation(
                row + shift,
                across.position(Math.max(0, values.get(i).number(row) - margin.number(row))),
                row + shift,
                across.position(values.get(i).number(row) + margin.number(row)),
                Style.line(1),
                Palette.INK));
      }
    }
    for (int i = 0; values.size() > 1 && i < values.size(); i++) {
      Style.legend(plot, values.get(i).field().label(), colours.get(i));
      plot.getFixedLegendItems().get(i).setShape(Series.marker(i));
    }
    return byRow(
        table,
        Style.range(Series.values(margins)).getMax() > 0
            ? "95% intervals, where wider than a dot"
            : "",
        plot);
  }

  /** With room for the intervals. */
  private static ScaleAxis intervalAxis(String label, List<Column> values, List<Column> margins) {
    return Style.valueAxis(
        label,
        IntStream.range(0, values.size())
            .boxed()
            .<Column>flatMap(
                i ->
                    Stream.of(
                        values.get(i),
                        DoubleColumn.of(
                            values.get(i).field(),
                            values.get(i).size(),
                            row ->
                                values.get(i).number(row)
                                    + (margins.get(i).isMissing(row)
                                        ? 0
                                        : margins.get(i).number(row)))))
            .toList());
  }

  /** The further columns as the pieces of a bar. */
  public static Figure stacked(DataTable table, String subtitle, String axis) {
    List<Column> values = Series.values(table);
    return byRow(
        table,
        subtitle,
        Series.stackedBars(
            table.columns().get(0).field().label(),
            labels(table),
            axis,
            values,
            Palette.classes(values.size())));
  }

  /**
   * The second column against the first, which is numeric, with a dashed line at a bound unless
   * that is NaN.
   */
  public static Figure line(DataTable table, String subtitle, double bound) {
    return points(table, subtitle, bound, true);
  }

  /** The same with dots alone. A third column names them. */
  public static Figure scatter(DataTable table, String subtitle) {
    return points(table, subtitle, Double.NaN, false);
  }

  private static Figure points(DataTable table, String subtitle, double bound, boolean joined) {
    Column across = table.columns().get(0);
    List<Column> values = table.columns().subList(1, 2);
    Series.requireValues(values);
    double[] xs = Rows.values(Rows.all(table.size()), across::number);
    double margin =
        0.04 * Math.max(StatUtils.max(xs) - StatUtils.min(xs), 1e-3 * Math.abs(StatUtils.max(xs)));
    Field field = values.get(0).field();
    XYPlot plot =
        Style.plot(
            ScaleAxis.of(
                across.field().label(),
                Scale.linear(across.field().unit()),
                StatUtils.min(xs) - margin,
                StatUtils.max(xs) + margin),
            ScaleAxis.of(
                field.label(),
                Scale.linear(field.unit()),
                Math.min(0, 1.1 * Style.range(values).getMin()),
                1.1 * Math.max(Style.range(values).getMax(), Double.isNaN(bound) ? 0 : bound)));
    XYLineAndShapeRenderer renderer = Series.lines(plot, xs, values, List.of(Palette.BLUE));
    renderer.setDefaultShapesVisible(true);
    renderer.setDefaultLinesVisible(joined);
    if (!Double.isNaN(bound)) {
      plot.addRangeMarker(new ValueMarker(bound, Palette.VERMILION, Style.DASHED));
    }
    if (!joined) {
      name(plot, table, xs);
    }
    List<String> labels = labels(table);
    return new Figure(
        Style.chart(table.title(), subtitle, plot),
        () -> table,
        false,
        (x, y) ->
            IntStream.range(0, xs.length)
                .boxed()
                .min(Comparator.comparingDouble(row -> Math.abs(xs[row] - x)))
                .map(
                    row ->
                        new Hit.OfValue(
                            Series.tooltip(labels.get(row), Series.values(table), row))));
  }

  /**
   * A name stands above its dot, or below if another is in the way. With no room on either side it
   * shows only under the pointer.
   */
  private static void name(XYPlot plot, DataTable table, double[] xs) {
    Column ys = table.columns().get(1);
    double width = plot.getDomainAxis().getRange().getLength() / 6;
    double height = plot.getRangeAxis().getRange().getLength() / 20;
    List<Rectangle2D> taken = new ArrayList<>();
    for (int row = 0; row < xs.length && table.columns().size() > 2; row++) {
      boolean right = xs[row] < plot.getDomainAxis().getRange().getCentralValue();
      for (boolean above : List.of(true, false)) {
        var room =
            new Rectangle2D.Double(
                xs[row] - (right ? 0 : width),
                ys.number(row) - (above ? 0 : height),
                width,
                height);
        if (taken.stream().noneMatch(room::intersects)) {
          var label =
              new XYTextAnnotation(
                  "  "
                      + Lettering.shorten(table.columns().get(2).format(row, table.clock()), 24)
                      + "  ",
                  xs[row],
                  ys.number(row));
          label.setFont(Lettering.SMALL);
          label.setTextAnchor(
              above
                  ? right ? TextAnchor.BOTTOM_LEFT : TextAnchor.BOTTOM_RIGHT
                  : right ? TextAnchor.TOP_LEFT : TextAnchor.TOP_RIGHT);
          plot.addAnnotation(label);
          taken.add(room);
          break;
        }
      }
    }
  }
}
