package org.schedwright.ui.internal.charts;

import java.awt.geom.Rectangle2D;
import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageDataProvider;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.graphics.TextLayout;
import org.eclipse.swt.widgets.Canvas;
import org.schedwright.charts.internal.drawing.Picture;
import org.schedwright.model.Span;
import org.schedwright.ui.Ui;

/**
 * Puts the latest picture on the screen, with what changes faster than pictures: the pan, the
 * tooltip, the stale mark.
 */
final class ChartPainter {
  private static final int PADDING = 6;

  private final Canvas canvas;
  private Optional<Picture> picture = Optional.empty();
  private Optional<Image> image = Optional.empty();
  private String message = "";
  private String tooltip = "";
  private Point pointer = new Point(0, 0);
  private Optional<Point> band = Optional.empty();

  ChartPainter(Canvas canvas) {
    this.canvas = canvas;
    canvas.addListener(SWT.Dispose, event -> image.ifPresent(Image::dispose));
  }

  Optional<Picture> picture() {
    return picture;
  }

  void show(Picture painted, ImageData pixels, int zoom) {
    showMessage("");
    picture = Optional.of(painted);
    ImageDataProvider provider =
        wanted ->
            wanted == zoom
                ? pixels
                : pixels.scaledTo(pixels.width * wanted / zoom, pixels.height * wanted / zoom);
    image = Optional.of(new Image(canvas.getDisplay(), provider));
  }

  void showMessage(String text) {
    image.ifPresent(Image::dispose);
    image = Optional.empty();
    picture = Optional.empty();
    message = text;
    tooltip = "";
  }

  void setTooltip(String text, Point at) {
    if (!text.isEmpty() || !tooltip.isEmpty()) {
      canvas.redraw();
    }
    tooltip = text;
    pointer = at;
  }

  /** Shades the stretch between two horizontal positions, while the user drags one out. */
  void setBand(Optional<Point> ends) {
    band = ends;
    canvas.redraw();
  }

  /**
   * If the time that should be in view is not the picture's, the picture is shifted to it until a
   * new one comes.
   */
  void paint(GC gc, Optional<Span> target, boolean outdated) {
    Rectangle client = canvas.getClientArea();
    gc.setBackground(Ui.WHITE);
    gc.fillRectangle(client);
    image.ifPresentOrElse(
        shown -> {
          gc.drawImage(shown, 0, 0);
          target.ifPresent(span -> shift(gc, shown, picture.orElseThrow(), span));
        },
        () -> drawMessage(gc, client));
    band.ifPresent(
        ends ->
            wash(
                gc,
                Ui.BETTER,
                50,
                new Rectangle(
                    Math.min(ends.x, ends.y), 0, Math.abs(ends.x - ends.y), client.height)));
    if (outdated && image.isPresent()) {
      wash(gc, Ui.WHITE, 150, client);
      drawBox(gc, "Updating…", new Point(client.width, -PADDING));
    } else if (!tooltip.isEmpty()) {
      drawBox(gc, tooltip, pointer);
    }
    if (canvas.isFocusControl()) {
      gc.setForeground(Ui.FADED);
      gc.drawRectangle(0, 0, client.width - 1, client.height - 1);
    }
  }

  private static void shift(GC gc, Image shown, Picture painted, Span target) {
    Span drawn = painted.time().orElse(target);
    Span both = drawn.intersect(target);
    if (drawn.equals(target)) {
      return;
    }
    Rectangle2D area = painted.area();
    int top = (int) area.getY();
    int height = (int) area.getHeight();
    gc.fillRectangle((int) area.getX() + 1, top, (int) area.getWidth() + 1, height);
    int from = x(both.from(), drawn, area);
    int to = x(both.from(), target, area);
    int width = x(both.to(), drawn, area) - from;
    if (width > 0) {
      gc.drawImage(
          shown,
          from,
          top,
          width,
          height,
          to,
          top,
          Math.max(1, x(both.to(), target, area) - to),
          height);
    }
  }

  private static int x(long time, Span span, Rectangle2D area) {
    return (int)
        (area.getX()
            + area.getWidth()
                * Math.max(0, Math.min(1, (double) (time - span.from()) / span.length())));
  }

  private static void wash(GC gc, Color colour, int alpha, Rectangle area) {
    gc.setBackground(colour);
    gc.setAlpha(alpha);
    gc.fillRectangle(area);
    gc.setAlpha(255);
  }

  private void drawMessage(GC gc, Rectangle client) {
    var layout = new TextLayout(canvas.getDisplay());
    layout.setFont(canvas.getFont());
    layout.setAlignment(SWT.CENTER);
    layout.setWidth(Math.max(40, client.width - 8 * PADDING));
    layout.setText(message);
    gc.setForeground(Ui.MUTED);
    layout.draw(gc, 4 * PADDING, Math.max(0, (client.height - layout.getBounds().height) / 2));
    layout.dispose();
  }

  /** Beside the point, on whichever side has room. */
  private void drawBox(GC gc, String text, Point at) {
    Point size = gc.textExtent(text, SWT.DRAW_DELIMITER);
    Rectangle client = canvas.getClientArea();
    int width = size.x + 2 * PADDING;
    int height = size.y + PADDING;
    int x = Math.max(0, at.x + 14 + width < client.width ? at.x + 14 : at.x - 8 - width);
    int y = Math.max(0, Math.min(at.y + 10, client.height - height - 1));
    wash(gc, Ui.INK, 225, new Rectangle(x, y, width, height));
    gc.setForeground(Ui.WHITE);
    gc.drawText(text, x + PADDING, y + PADDING / 2, SWT.DRAW_DELIMITER | SWT.DRAW_TRANSPARENT);
  }
}
