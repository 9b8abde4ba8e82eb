package org.schedwright.export.internal;

import java.awt.Color;
import java.awt.font.FontRenderContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.pdmodel.graphics.state.RenderingMode;
import org.apache.pdfbox.util.Matrix;
import org.schedwright.charts.Lettering;

/** Measures, breaks and draws lines of text in a PDF. Sizes are in points. */
final class PdfText {
  private static final String FONT = "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf";
  private static final FontRenderContext PLAIN = new FontRenderContext(null, true, true);
  private final PDDocument document;
  private final PDType0Font font;

  PdfText(PDDocument document) throws IOException {
    this.document = document;
    try (InputStream in = PDDocument.class.getResourceAsStream(FONT)) {
      font = PDType0Font.load(document, in);
    }
  }

  /** Empty if the embedded font lacks one of its characters. */
  private OptionalDouble embedded(String text, float size) {
    try {
      return OptionalDouble.of(font.getStringWidth(text) * size / 1000);
    } catch (IllegalArgumentException | IOException lacking) {
      return OptionalDouble.empty();
    }
  }

  float width(String text, float size) {
    return (float)
        embedded(text, size)
            .orElseGet(
                () ->
                    PdfGraphics.forText(Lettering.TEXT.deriveFont(size), text)
                        .getStringBounds(text, PLAIN)
                        .getWidth());
  }

  /** A word that is wider than a line is broken anywhere. */
  List<String> lines(String text, float size, float most) {
    List<String> lines = new ArrayList<>();
    for (String paragraph : text.split("\\R", -1)) {
      String line = "";
      for (String word : paragraph.replaceAll("\\p{Cc}", " ").split("(?<= )")) {
        for (String piece :
            width(word.strip(), size) > most ? word.split("\\b{g}") : new String[] {word}) {
          if (!line.isEmpty() && width((line + piece).stripTrailing(), size) > most) {
            lines.add(line.stripTrailing());
            line = "";
          }
          line += piece;
        }
      }
      lines.add(line.stripTrailing());
    }
    return lines;
  }

  /** A line in a script that the font lacks becomes outlines. */
  void draw(PDPageContentStream page, String text, float size, boolean bold, float x, float y)
      throws IOException {
    page.saveGraphicsState();
    if (embedded(text, size).isPresent()) {
      page.setLineWidth(size / 30);
      page.beginText();
      page.setRenderingMode(bold ? RenderingMode.FILL_STROKE : RenderingMode.FILL);
      page.setFont(font, size);
      page.newLineAtOffset(x, y);
      page.showText(text);
      page.endText();
    } else {
      var graphics = new PdfGraphics(document, width(text, size) + size, 2 * size);
      graphics.setColor(Color.BLACK);
      graphics.setFont(Lettering.TEXT.deriveFont(size));
      graphics.drawString(text, 0, size);
      graphics.dispose();
      page.transform(Matrix.getTranslateInstance(x, y - size));
      page.drawForm(graphics.getXFormObject());
    }
    page.restoreGraphicsState();
  }
}
