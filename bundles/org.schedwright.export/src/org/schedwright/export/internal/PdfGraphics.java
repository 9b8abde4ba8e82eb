package org.schedwright.export.internal;

import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2D;
import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.font.FontRenderContext;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.InputStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.schedwright.model.Lazy;

/**
 * Draws into a PDF, with text as outlines. A server often has no font for Chinese or Japanese, so
 * we bring one.
 */
@NonNullByDefault({})
public final class PdfGraphics extends PdfBoxGraphics2D {
  static final String FONT = "/fonts/ttf/NotoSansSC/NotoSansSC-Regular.ttf";
  private static final Lazy<Font> IDEOGRAPHS = new Lazy<>(PdfGraphics::load);
  private static final FontRenderContext PLAIN = new FontRenderContext(null, true, true);

  public PdfGraphics(PDDocument document, float width, float height) throws IOException {
    super(document, width, height);
  }

  private static Font load() {
    try (InputStream in = PdfGraphics.class.getResourceAsStream(FONT)) {
      return Font.createFont(Font.TRUETYPE_FONT, in);
    } catch (IOException | FontFormatException e) {
      throw new IllegalStateException("The product lacks " + FONT, e);
    }
  }

  /** The font itself, unless it lacks a character that ours has. */
  private static Font forText(Font font, String text) {
    int lacking = font.canDisplayUpTo(text);
    return lacking < 0 || !IDEOGRAPHS.get().canDisplay(text.codePointAt(lacking))
        ? font
        : IDEOGRAPHS.get().deriveFont(font.getStyle(), font.getSize2D());
  }

  @Override
  public void drawString(String text, int x, int y) {
    drawString(text, (float) x, (float) y);
  }

  @Override
  public void drawString(String text, float x, float y) {
    Font chosen = getFont();
    setFont(forText(chosen, text));
    super.drawString(text, x, y);
    setFont(chosen);
  }

  /** Charts are laid out by these. */
  @Override
  public FontMetrics getFontMetrics() {
    return getFontMetrics(getFont());
  }

  @Override
  public FontMetrics getFontMetrics(Font font) {
    return new Widths(super.getFontMetrics(font));
  }

  /** A font's measures, with the widths of whichever font will draw a text. */
  private static final class Widths extends FontMetrics {
    private static final long serialVersionUID = 1L;

    private final FontMetrics own;

    Widths(FontMetrics own) {
      super(own.getFont());
      this.own = own;
    }

    @Override
    public int stringWidth(String text) {
      Font drawing = forText(font, text);
      return drawing == font
          ? own.stringWidth(text)
          : (int) Math.ceil(drawing.getStringBounds(text, PLAIN).getWidth());
    }

    @Override
    public Rectangle2D getStringBounds(String text, Graphics graphics) {
      Font drawing = forText(font, text);
      return drawing == font
          ? own.getStringBounds(text, graphics)
          : drawing.getStringBounds(text, PLAIN);
    }

    @Override
    public int charsWidth(char[] text, int offset, int length) {
      return stringWidth(new String(text, offset, length));
    }

    @Override
    public int getAscent() {
      return own.getAscent();
    }

    @Override
    public int getDescent() {
      return own.getDescent();
    }

    @Override
    public int getLeading() {
      return own.getLeading();
    }
  }
}
