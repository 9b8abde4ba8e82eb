package org.schedwright.charts.internal.drawing;

import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Paint;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.block.RectangleConstraint;
import org.jfree.chart.title.Title;
import org.jfree.chart.ui.Size2D;
import org.schedwright.charts.Lettering;
import org.schedwright.charts.Palette;

/**
 * A chart's title, remark and legend. They flow like words, so they take one line where there is
 * room.
 */
@NonNullByDefault({})
public final class Header extends Title {
  private static final long serialVersionUID = 1L;
  private static final int LINE = 16;
  private static final int INDENT = 6;
  private static final int SWATCH = 13;

  /** A word, or a legend entry if it has a swatch. */
  private record Piece(String text, Font font, Paint colour, LegendItem swatch, int gap) {}

  private final transient List<Piece> pieces = new ArrayList<>();
  private final String title;
  private final String remark;

  public Header(String title, String remark, LegendItemCollection legend) {
    this.title = title;
    this.remark = remark;
    words(title, Lettering.TITLE, Palette.INK);
    words(remark, Lettering.SMALL, Palette.MUTED);
    for (int i = 0; i < legend.getItemCount(); i++) {
      pieces.add(
          new Piece(legend.get(i).getLabel(), Lettering.TEXT, Palette.INK, legend.get(i), 10));
    }
  }

  private void words(String text, Font font, Paint colour) {
    String[] words = text.isBlank() ? new String[0] : text.split(" +");
    for (int i = 0; i < words.length; i++) {
      pieces.add(
          new Piece(
              words[i], font, colour, null, i == words.length - 1 ? 12 : font.getSize() / 3 + 1));
    }
  }

  public String title() {
    return title;
  }

  public String remark() {
    return remark;
  }

  private static int room(LegendItem swatch) {
    return swatch.isLineVisible() ? 2 * SWATCH : SWATCH;
  }

  /** As the series is drawn, with its middle at the origin. */
  private static void draw(Graphics2D graphics, LegendItem swatch) {
    graphics.setPaint(swatch.getFillPaint());
    if (swatch.isShapeVisible()) {
      graphics.fill(swatch.getShape());
    }
    if (swatch.isLineVisible()) {
      graphics.setStroke(swatch.getLineStroke());
      graphics.draw(new Line2D.Double(2 - SWATCH, 0, SWATCH - 2, 0));
    }
  }

  private static double width(Graphics2D graphics, Piece piece) {
    return piece.font.getStringBounds(piece.text, graphics.getFontRenderContext()).getWidth()
        + (piece.swatch == null ? 0 : room(piece.swatch));
  }

  /**
   * The left end of each piece's baseline. A remark or legend that does not fit begins a new line.
   */
  private List<Point2D> flow(Graphics2D graphics, double width) {
    List<Point2D> places = new ArrayList<>();
    double x = INDENT;
    double y = LINE - 3;
    for (int i = 0; i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      boolean opens = i == 0 || pieces.get(i - 1).font != piece.font;
      double needed =
          opens
              ? pieces.stream()
                      .filter(other -> other.font == piece.font)
                      .mapToDouble(other -> width(graphics, other) + other.gap)
                      .sum()
                  - piece.gap
              : width(graphics, piece);
      if (x > INDENT && x + needed > width - INDENT) {
        x = INDENT;
        y += LINE;
      }
      places.add(new Point2D.Double(x, y));
      x += width(graphics, piece) + piece.gap;
    }
    return places;
  }

  @Override
  public Size2D arrange(Graphics2D graphics, RectangleConstraint constraint) {
    double width = constraint.getWidthRange().getUpperBound();
    return new Size2D(
        width, flow(graphics, width).stream().mapToDouble(Point2D::getY).max().orElse(0) + 3);
  }

  @Override
  public void draw(Graphics2D graphics, Rectangle2D area) {
    List<Point2D> places = flow(graphics, area.getWidth());
    for (int i = 0; i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      double x = area.getX() + places.get(i).getX();
      double y = area.getY() + places.get(i).getY();
      if (piece.swatch != null) {
        double middle = x + (room(piece.swatch) - 3) / 2.0;
        graphics.translate(middle, y - 4);
        draw(graphics, piece.swatch);
        graphics.translate(-middle, 4 - y);
        x += room(piece.swatch);
      }
      graphics.setFont(piece.font);
      graphics.setPaint(piece.colour);
      graphics.drawString(piece.text, (float) x, (float) y);
    }
  }

  @Override
  public Object draw(Graphics2D graphics, Rectangle2D area, Object parameters) {
    draw(graphics, area);
    return null;
  }
}
