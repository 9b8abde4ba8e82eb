package org.schedwright.charts;

import java.awt.BasicStroke;
import java.awt.Color;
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
import org.jfree.chart.plot.IntervalMarker;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.Layer;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.xy.DefaultXYDataset;
import org.jfree.data.xy.XYDataset;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.charts.internal.drawing.Header;
import org.schedwright.model.Durations;
import org.schedwright.model.Span;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.Unit;

/** The look that all charts share. Sizes are in pixels at 100%. */
public final class Style {

  public static final Stroke LINE = line(1.6f);
  public static final Stroke DASHED =
      new BasicStroke(1, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL, 1, new float[] {5, 3}, 0);

  private Style() {}

  public static Stroke line(float width) {
    return new BasicStroke(width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL);
  }

  public static XYPlot plot(ScaleAxis x, ScaleAxis y) {
    var plot = new XYPlot(new DefaultXYDataset(), x, y, new XYLineAndShapeRenderer());
    plot.setBackgroundPaint(Color.WHITE);
    plot.setOutlineVisible(false);
    plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
    plot.setInsets(new RectangleInsets(6, 4, 2, Lettering.RIGHT_MARGIN));
    plot.setDomainGridlinePaint(Palette.GRID);
    plot.setRangeGridlinePaint(Palette.GRID);
    plot.setDomainGridlineStroke(line(1));
    plot.setRangeGridlineStroke(line(1));
    plot.setDatasetRenderingOrder(DatasetRenderingOrder.FORWARD);
    plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
    plot.setFixedLegendItems(new LegendItemCollection());
    return plot;
  }

  /** A plot over the results' visible time. All have the same left margin, so that they line up. */
  public static XYPlot timePlot(FilteredResults results, ScaleAxis y) {
    XYPlot plot = plot(ScaleAxis.time(results.visible(), results.clock()), y);
    var space = new AxisSpace();
    space.setLeft(68);
    plot.setFixedRangeAxisSpace(space);
    results
        .get(results.baseline())
        .origin()
        .joins()
        .forEach(join -> mark(plot, join, "joined", Palette.MUTED));
    return plot;
  }

  /** A line at an instant, with a few words at its top. */
  public static void mark(XYPlot plot, long instant, String text, Color colour) {
    var marker = new ValueMarker(instant, colour, DASHED);
    marker.setLabel(text);
    marker.setLabelFont(Lettering.SMALL);
    marker.setLabelPaint(colour);
    marker.setLabelBackgroundColor(Color.WHITE);
    marker.setLabelTextAnchor(TextAnchor.TOP_RIGHT);
    plot.addDomainMarker(marker);
  }

  /** Classes run down the left, where labels of any length have room. */
  public static void layOnSide(XYPlot plot) {
    plot.setOrientation(PlotOrientation.HORIZONTAL);
    plot.getDomainAxis().setInverted(true);
    plot.setRangeAxisLocation(AxisLocation.BOTTOM_OR_LEFT);
  }

  /** Draws a dataset above those added before it. */
  public static void add(XYPlot plot, XYDataset dataset, XYItemRenderer renderer) {
    int index = plot.getDatasetCount();
    plot.setDataset(index, dataset);
    plot.setRenderer(index, renderer);
  }

  public static void legend(XYPlot plot, String label, Color colour) {
    plot.getFixedLegendItems()
        .add(
            new LegendItem(
                Lettering.shorten(label, 52),
                null,
                null,
                null,
                new Rectangle2D.Double(-5, -4, 10, 8),
                colour));
  }

  public static void legend(XYPlot plot, FilteredResults results) {
    results.all().forEach(result -> legend(plot, result.name(), Palette.of(result)));
  }

  public static void legend(XYPlot plot, List<Column> columns, List<Color> colours) {
    IntStream.range(0, columns.size())
        .forEach(i -> legend(plot, columns.get(i).field().label(), colours.get(i)));
  }

  public static JFreeChart chart(String title, String subtitle, XYPlot plot) {
    var chart = new JFreeChart(null, Lettering.TITLE, plot, false);
    chart.setBackgroundPaint(Color.WHITE);
    chart.setPadding(new RectangleInsets(4, 2, 0, 0));
    chart.setTextAntiAlias(true);
    chart.addSubtitle(new Header(title, subtitle, plot.getFixedLegendItems()));
    return chart;
  }

  /** Sets a stretch of a chart over time apart from the rest. */
  public static void shade(Figure figure, Span span) {
    figure
        .chart()
        .getXYPlot()
        .addDomainMarker(
            new IntervalMarker(span.from(), span.to(), Palette.tint(Palette.BLUE, 0.12)),
            Layer.BACKGROUND);
  }

  /** Adds the results' filter, and its window unless a time axis shows that. */
  public static String subtitle(String text, FilteredResults results, boolean overTime) {
    String filter = results.filter().isEmpty() ? "" : "filter: " + results.filter();
    String focus = overTime ? filter : results.describeFocus();
    return focus.isEmpty() || text.isEmpty() ? text + focus : text + "; " + focus;
  }

  /** The least and greatest values in the columns, missing ones aside. */
  public static DoubleSummaryStatistics range(List<Column> columns) {
    return columns.stream()
        .flatMapToDouble(column -> IntStream.range(0, column.size()).mapToDouble(column::number))
        .filter(Double::isFinite)
        .summaryStatistics();
  }

  /**
   * From zero to the columns' greatest value. Logarithmic if one column dwarfs another, which would
   * otherwise lie flat on the axis.
   */
  public static ScaleAxis valueAxis(String label, List<Column> columns) {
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
    return logAxis(label, unit, all.getMin(), top);
  }

  /** With some room beyond the least value and the most. */
  public static ScaleAxis logAxis(String label, Unit unit, double least, double most) {
    return ScaleAxis.of(label + " (log)", Scale.logarithmic(unit), least / 2, 1.6 * most);
  }

  /** True if a linear scale would squeeze the small values together. */
  public static boolean isSteep(Unit unit, DoubleSummaryStatistics range) {
    return unit != Unit.FRACTION && range.getMin() > 0 && range.getMax() > 30 * range.getMin();
  }
}
