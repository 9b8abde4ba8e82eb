package org.schedwright.charts.internal;

import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.Optional;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.internal.Span;

/**
 * A figure as it was painted.
 *
 * @param area where the data lies, at 100%
 */
public record Picture(Figure figure, BufferedImage image, Rectangle2D area) {
  /** The time that the plot covers, if it is a chart over time. */
  public Optional<Span> time() {
    ValueAxis axis = figure.chart().getXYPlot().getDomainAxis();
    return figure.overTime()
        ? Optional.of(new Span((long) axis.getLowerBound(), (long) axis.getUpperBound()))
        : Optional.empty();
  }

  /** What lies at a point, given at 100%. */
  public Optional<Hit> at(double x, double y) {
    if (!area.contains(x, y)) {
      return Optional.empty();
    }
    XYPlot plot = figure.chart().getXYPlot();
    boolean upright = plot.getOrientation() == PlotOrientation.VERTICAL;
    return figure
        .probe()
        .at(
            plot.getDomainAxis().java2DToValue(upright ? x : y, area, plot.getDomainAxisEdge()),
            plot.getRangeAxis().java2DToValue(upright ? y : x, area, plot.getRangeAxisEdge()));
  }
}
