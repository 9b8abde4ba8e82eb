package org.schedwright.charts.internal.drawing;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Paint;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.jfree.chart.LegendItem;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.schedwright.charts.Series;

/**
 * Tells the series of a legend apart without colour: lines by their dashes, dots by their shapes,
 * and areas by their shades.
 */
@NonNullByDefault({})
public final class Monochrome {
  private static final float[][] DASHES = {
    null, {6, 3}, {1.5f, 2.5f}, {8, 3, 1.5f, 3}, {12, 4}, {3, 3}
  };

  private final XYPlot plot;
  private final List<LegendItem> legend;
  private final List<Paint> colours;

  private Monochrome(XYPlot plot) {
    this.plot = plot;
    legend =
        Stream.ofNullable(plot.getFixedLegendItems())
            .flatMap(items -> IntStream.range(0, items.getItemCount()).mapToObj(items::get))
            .toList();
    colours = legend.stream().map(LegendItem::getFillPaint).toList();
  }

  /** It changes the plot and its legend. */
  public static void apply(XYPlot plot) {
    var style = new Monochrome(plot);
    style.legend.forEach(item -> item.setFillPaint(style.shade(item.getFillPaint())));
    IntStream.range(0, plot.getRendererCount()).forEach(style::restyle);
  }

  /** Neighbours in the legend lie far apart in lightness. */
  private Color shade(Paint colour) {
    int place = colours.indexOf(colour);
    int rank = place % 2 == 0 ? place / 2 : (colours.size() + 1) / 2 + place / 2;
    int level = 40 + 175 * rank / Math.max(1, colours.size() - 1);
    return place < 0 ? (Color) colour : new Color(level, level, level);
  }

  private void restyle(int index) {
    XYItemRenderer renderer = plot.getRenderer(index);
    if (renderer instanceof PaintedBars bars) {
      bars.recolour(this::shade);
      return;
    }
    for (int series = 0; series < plot.getDataset(index).getSeriesCount(); series++) {
      int place = colours.indexOf(renderer.getSeriesPaint(series));
      if (place >= 0 && renderer instanceof XYLineAndShapeRenderer lines) {
        restyle(lines, series, place);
      } else if (place >= 0) {
        renderer.setSeriesPaint(series, shade(colours.get(place)));
      }
    }
  }

  private void restyle(XYLineAndShapeRenderer renderer, int series, int place) {
    Color ink = place / DASHES.length % 2 == 0 ? Color.BLACK : Color.GRAY;
    var stroke =
        new BasicStroke(
            1.3f,
            BasicStroke.CAP_BUTT,
            BasicStroke.JOIN_BEVEL,
            1,
            DASHES[place % DASHES.length],
            0);
    renderer.setSeriesPaint(series, ink);
    renderer.setSeriesStroke(series, stroke);
    renderer.setSeriesShape(series, Series.marker(place));
    LegendItem item = legend.get(place);
    item.setFillPaint(ink);
    item.setShape(Series.marker(place));
    item.setShapeVisible(renderer.getDefaultShapesVisible());
    item.setLineStroke(stroke);
    item.setLineVisible(renderer.getDefaultLinesVisible());
  }
}
