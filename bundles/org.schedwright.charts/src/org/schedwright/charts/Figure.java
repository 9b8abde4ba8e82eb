package org.schedwright.charts;

import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.util.Optional;
import java.util.function.Supplier;
import org.jfree.chart.ChartRenderingInfo;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.title.TextTitle;
import org.schedwright.charts.internal.drawing.Header;
import org.schedwright.model.table.DataTable;

/**
 * A chart, the data behind it, and what lies under the pointer.
 *
 * @param data worked out when asked for
 * @param overTime true if the horizontal axis is the results' time
 */
public record Figure(JFreeChart chart, Supplier<DataTable> data, boolean overTime, Probe probe) {
  /** Looks a point up by its positions on the domain and range axes. */
  @FunctionalInterface
  public interface Probe {
    Optional<Hit> at(double domain, double range);
  }

  /** Of a chart from {@code Style.chart}, or else JFreeChart's own. */
  public String title() {
    return chart.getSubtitleCount() > 0 && chart.getSubtitle(0) instanceof Header header
        ? header.title()
        : Optional.ofNullable(chart.getTitle()).map(TextTitle::getText).orElse("");
  }

  /**
   * Draws at 100% from the origin, and returns where the data lies. A figure is drawn by one thread
   * at a time.
   */
  public synchronized Rectangle2D draw(Graphics2D graphics, int width, int height) {
    var info = new ChartRenderingInfo(null);
    graphics.setRenderingHint(
        RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    chart.draw(graphics, new Rectangle2D.Double(0, 0, width, height), info);
    return info.getPlotInfo().getDataArea();
  }
}
