package org.schedwright.charts.internal;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Stroke;
import java.awt.geom.Rectangle2D;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.AxisSpace;
import org.jfree.chart.plot.DatasetRenderingOrder;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.DefaultXYDataset;
import org.jfree.data.xy.XYDataset;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.model.Durations;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.Unit;

/** The look that all charts share. Sizes are in pixels at 100%. */
final class Style {
  static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 13);
  static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 11);
  static final Font SMALL = new Font(Font.SANS_SERIF, Font.PLAIN, 10);
  static final int RIGHT_MARGIN = 18;
  static final Stroke LINE = line(1.6f);
  static final Stroke DASHED =
      new BasicStroke(1, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL, 1, new float[] {5, 3}, 0);

  private Style() {}

  static Stroke line(float width) {
    return new BasicStroke(width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL);
  }

  static XYPlot plot(ScaleAxis x, ScaleAxis y) {
    var plot = new XYPlot(new DefaultXYDataset(), x, y, new XYLineAndShapeRenderer());
    plot.setBackgroundPaint(Color.WHITE);
    plot.setOutlineVisible(false);
    plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
    plot.setInsets(new RectangleInsets(6, 4, 2, RIGHT_MARGIN));
    plot.setDomainGridlinePaint(Palette.GRID);
    plot.setRangeGridlinePaint(Palette.GRID);
    plot.setDomainGridlineStroke(line(1));
    plot.setRangeGridlineStroke(line(1));
    plot.setDatasetRenderingOrder(DatasetRenderingOrder.FORWARD);
    plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
    plot.setFixedLegendItems(new LegendItemCollection());
    return plot;
  }

  /** A plot over the scene's visible time. All have the same left margin, so that they line up. */
  static XYPlot timePlot(Scene scene, ScaleAxis y) {
    XYPlot plot = plot(ScaleAxis.time(scene.visible(), scene.clock()), y);
    var space = new AxisSpace();
    space.setLeft(68);
    plot.setFixedRangeAxisSpace(space);
    return plot;
  }

  /** Classes run down the left, where labels of any length have room. */
  static void layOnSide(XYPlot plot) {
    plot.setOrientation(PlotOrientation.HORIZONTAL);
    plot.getDomainAxis().setInverted(true);
    plot.setRangeAxisLocation(AxisLocation.BOTTOM_OR_LEFT);
  }

  /** Draws a dataset above those added before it. */
  static void add(XYPlot plot, XYDataset dataset, XYItemRenderer renderer) {
    int index = plot.getDatasetCount();
    plot.setDataset(index, dataset);
    plot.setRenderer(index, renderer);
  }

  static void legend(XYPlot plot, String label, Color colour) {
    plot.getFixedLegendItems()
        .add(
            new LegendItem(
                shorten(label, 40),
                null,
                null,
                null,
                new Rectangle2D.Double(-5, -4, 10, 8),
                colour));
  }

  static void legend(XYPlot plot, Scene scene) {
    scene.results().forEach(result -> legend(plot, result.name(), Palette.of(result)));
  }

  static void legend(XYPlot plot, List<Column> columns, List<Color> colours) {
    IntStream.range(0, columns.size())
        .forEach(i -> legend(plot, columns.get(i).field().label(), colours.get(i)));
  }

  static JFreeChart chart(String title, String subtitle, XYPlot plot) {
    var chart = new JFreeChart(null, TITLE, plot, false);
    chart.setBackgroundPaint(Color.WHITE);
    chart.setPadding(new RectangleInsets(4, 2, 0, 0));
    chart.setTextAntiAlias(true);
    chart.addSubtitle(new Header(title, subtitle, plot.getFixedLegendItems()));
    return chart;
  }

  /** Adds the scene's filter, and its window unless a time axis shows that. */
  static String subtitle(String text, Scene scene, boolean overTime) {
    String filter = scene.filter().isEmpty() ? "" : "filter: " + scene.filter();
    String focus = overTime ? filter : scene.describeFocus();
    return focus.isEmpty() || text.isEmpty() ? text + focus : text + "; " + focus;
  }

  static String shorten(String text, int most) {
    return text.length() <= most ? text : text.substring(0, most - 1) + "…";
  }

  /** The least and greatest values in the columns, missing ones aside. */
  static DoubleSummaryStatistics range(List<Column> columns) {
    return columns.stream()
        .flatMapToDouble(column -> IntStream.range(0, column.size()).mapToDouble(column::number))
        .filter(Double::isFinite)
        .summaryStatistics();
  }

  /**
   * From zero to the columns' greatest value. Logarithmic if one column dwarfs another, which would
   * otherwise lie flat on the axis.
   */
  static ScaleAxis valueAxis(String label, List<Column> columns) {
    Unit unit = columns.get(0).field().unit();
    double one = unit == Unit.DURATION ? Durations.SECOND : 1;
    DoubleSummaryStatistics all = range(columns);
    double top = all.getMax() > 0 ? all.getMax() : one;
    double lowestTop =
        columns.stream()
            .mapToDouble(column -> range(List.of(column)).getMax())
            .filter(Double::isFinite)
            .min()
            .orElse(top);
    if (top <= 6 * Math.max(lowestTop, 3 * one)) {
      return ScaleAxis.of(label, Scale.linear(unit), 0, 1.06 * top);
    }
    return ScaleAxis.of(label + " (log)", Scale.logarithmic(unit), all.getMin() / 2, 1.6 * top);
  }

  /** True if a linear scale would squeeze the small values together. */
  static boolean isSteep(Unit unit, DoubleSummaryStatistics range) {
    return unit != Unit.FRACTION && range.getMin() > 0 && range.getMax() > 30 * range.getMin();
  }
}
