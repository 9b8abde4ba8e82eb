package org.schedwright.charts.internal.drawing;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.Optional;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Hit;
import org.schedwright.model.Span;

/**
 * A figure as it was painted.
 *
 * @param area where the data lies, at 100%
 */
public record Picture(Figure figure, BufferedImage image, Rectangle2D area) {
  /** Draws with {@code zoom} pixels per unit of size. */
  public static Picture of(Figure figure, int width, int height, double zoom) {
    var image =
        new BufferedImage(
            (int) Math.round(width * zoom),
            (int) Math.round(height * zoom),
            BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D graphics = image.createGraphics();
    try {
      graphics.scale(zoom, zoom);
      return new Picture(figure, image, figure.draw(graphics, width, height));
    } finally {
      graphics.dispose();
    }
  }

  /** The time that the plot covers, if it is a chart over time. */
  public Optional<Span> time() {
    return Optional.of(figure)
        .filter(Figure::overTime)
        .map(timed -> timed.chart().getXYPlot().getDomainAxis())
        .map(axis -> new Span((long) axis.getLowerBound(), (long) axis.getUpperBound()));
  }

  /** What lies at a point, given at 100%. */
  public Optional<Hit> at(double x, double y) {
    if (!area.contains(x, y) || !(figure.chart().getPlot() instanceof XYPlot plot)) {
      return Optional.empty();
    }
    boolean upright = plot.getOrientation() == PlotOrientation.VERTICAL;
    return figure
        .probe()
        .at(
            plot.getDomainAxis().java2DToValue(upright ? x : y, area, plot.getDomainAxisEdge()),
            plot.getRangeAxis().java2DToValue(upright ? y : x, area, plot.getRangeAxisEdge()));
  }
}
