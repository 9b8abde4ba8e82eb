package org.schedwright.charts;

import java.awt.Color;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.LookupPaintScale;
import org.jfree.chart.renderer.xy.XYBlockRenderer;
import org.jfree.chart.title.PaintScaleLegend;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.data.xy.DefaultXYZDataset;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;

/** A value over two sets of classes. */
public final class HeatMaps {
  private HeatMaps() {}

  public static int cell(double x, double y, int across, int cells) {
    return (int)
        (Math.max(0, Math.min(cells / across - 1, Math.round(y))) * across
            + Math.max(0, Math.min(across - 1, Math.round(x))));
  }

  /** The values fill the grid row by row. A missing one stays white. */
  public static JFreeChart chart(
      String title, String subtitle, ScaleAxis x, ScaleAxis y, int across, Column values) {
    Series.requireValues(List.of(values));
    DoubleSummaryStatistics range = Style.range(List.of(values));
    double low = range.getMin();
    double high = range.getMax() > low ? range.getMax() : low + Math.max(1e-3, Math.abs(low) / 100);
    Unit unit = values.field().unit();
    Scale scale = Style.isSteep(unit, range) ? Scale.logarithmic(unit) : Scale.linear(unit);
    int[] cells = Rows.where(Rows.all(values.size()), cell -> !values.isMissing(cell));
    XYPlot plot = Style.plot(x, y);
    plot.setDomainGridlinesVisible(false);
    plot.setRangeGridlinesVisible(false);
    JFreeChart chart = Style.chart(title, subtitle, plot);
    chart.addSubtitle(
        cells(
            plot,
            new double[][] {
              Rows.values(cells, cell -> cell % across),
              Rows.values(cells, cell -> cell / across),
              Rows.values(cells, cell -> scale.position(values.number(cell)))
            },
            1,
            1,
            ScaleAxis.of(values.field().label(), scale, low, high)));
    return chart;
  }

  /** Draws cells, given as x, y and a position on the axis, and returns their legend. */
  public static PaintScaleLegend cells(
      XYPlot plot, double[][] cells, double width, double height, ScaleAxis axis) {
    int shades = 64;
    var colours = new LookupPaintScale(axis.getLowerBound(), axis.getUpperBound(), Color.WHITE);
    IntStream.range(0, shades)
        .forEach(
            shade ->
                colours.add(
                    axis.getLowerBound() + axis.getRange().getLength() * shade / shades,
                    Palette.heat(shade / (shades - 1.0))));
    var dataset = new DefaultXYZDataset();
    dataset.addSeries("cells", cells);
    var renderer = new XYBlockRenderer();
    renderer.setPaintScale(colours);
    renderer.setBlockWidth(width);
    renderer.setBlockHeight(height);
    Style.add(plot, dataset, renderer);
    var legend = new PaintScaleLegend(colours, axis);
    legend.setPosition(RectangleEdge.RIGHT);
    legend.setAxisLocation(AxisLocation.BOTTOM_OR_RIGHT);
    legend.setStripWidth(10);
    legend.setMargin(10, 0, 38, 8);
    return legend;
  }
}
