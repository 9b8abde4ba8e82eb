package org.schedwright.charts.internal.standard;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import org.schedwright.charts.Palette;

/**
 * Boxes too small to see, averaged into cells. Runs of equal cells are drawn as rectangles, so the
 * result is still a vector drawing, and its size does not depend on the number of boxes.
 */
final class DensityGrid {
  private static final int SHADES = 12;

  private final Rectangle2D area;
  private final int across;
  private final int down;
  private final float[] ink;

  DensityGrid(Rectangle2D area) {
    this.area = area;
    across = Math.max(1, (int) area.getWidth());
    down = Math.max(1, (int) area.getHeight() / 3);
    ink = new float[across * down];
  }

  /** Adds ink to each cell by the share of it that the box covers. */
  void add(Rectangle2D box, double strength) {
    double left = (box.getMinX() - area.getX()) * across / area.getWidth();
    double right = Math.min(across, (box.getMaxX() - area.getX()) * across / area.getWidth());
    double top = Math.max(0, (box.getMinY() - area.getY()) * down / area.getHeight());
    double bottom = Math.min(down, (box.getMaxY() - area.getY()) * down / area.getHeight());
    for (int y = (int) top; y < bottom; y++) {
      double weight = strength * (Math.min(bottom, y + 1) - Math.max(top, y));
      for (int x = (int) left; x < right; x++) {
        ink[x * down + y] += (float) (weight * (Math.min(right, x + 1) - Math.max(left, x)));
      }
    }
  }

  /** A cell with any ink gets at least the faintest shade, so that no job vanishes. */
  private int shade(int x, int y) {
    return (int) Math.min(SHADES, Math.ceil(ink[x * down + y] * (SHADES - 1e-3)));
  }

  void draw(Graphics2D target, Color colour) {
    var graphics = (Graphics2D) target.create();
    // Smoothing would leave seams between the cells.
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_OFF);
    Path2D[] shades = new Path2D[SHADES + 1];
    Arrays.setAll(shades, shade -> new Path2D.Float());
    double width = area.getWidth() / across;
    double height = area.getHeight() / down;
    for (int x = 0; x < across; x++) {
      for (int from = 0, to = 1; to <= down; to++) {
        if (to == down || shade(x, to) != shade(x, from)) {
          shades[shade(x, from)].append(
              new Rectangle2D.Double(
                  area.getX() + x * width,
                  area.getY() + from * height,
                  width,
                  (to - from) * height),
              false);
          from = to;
        }
      }
    }
    for (int shade = 1; shade <= SHADES; shade++) {
      graphics.setPaint(Palette.tint(colour, (double) shade / SHADES));
      graphics.fill(shades[shade]);
    }
    graphics.dispose();
  }
}
