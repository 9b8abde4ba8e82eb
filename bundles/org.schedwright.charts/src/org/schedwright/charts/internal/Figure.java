package org.schedwright.charts.internal;

import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.Optional;
import java.util.function.Supplier;
import org.jfree.chart.ChartRenderingInfo;
import org.jfree.chart.JFreeChart;
import org.schedwright.model.table.DataTable;

/**
 * A chart, the data behind it, and what lies under the pointer.
 *
 * @param data worked out when asked for
 * @param overTime true if the horizontal axis is the scene's time
 */
public record Figure(JFreeChart chart, Supplier<DataTable> data, boolean overTime, Probe probe) {
  /** Looks a point up by its positions on the domain and range axes. */
  @FunctionalInterface
  public interface Probe {
    Optional<Hit> at(double domain, double range);
  }

  public String title() {
    return ((Header) chart.getSubtitle(0)).title();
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

  /** Draws with {@code zoom} pixels per unit of size. */
  public Picture paint(int width, int height, double zoom) {
    var image =
        new BufferedImage(
            (int) Math.round(width * zoom),
            (int) Math.round(height * zoom),
            BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D graphics = image.createGraphics();
    try {
      graphics.scale(zoom, zoom);
      return new Picture(this, image, draw(graphics, width, height));
    } finally {
      graphics.dispose();
    }
  }
}
