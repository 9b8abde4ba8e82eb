package org.schedwright.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.Font;
import java.awt.FontFormatException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.junit.jupiter.api.Test;
import org.schedwright.export.internal.PdfGraphics;

/** A machine with no font for Chinese or Japanese still gets such names into a PDF. */
class PdfGraphicsTest {
  /** With a font that has only Latin letters, and no fallback. */
  private static int[] pixels(String text) throws IOException, FontFormatException {
    try (var document = new PDDocument();
        InputStream latin =
            PDDocument.class.getResourceAsStream(
                "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf")) {
      var graphics = new PdfGraphics(document, 60, 30);
      graphics.setFont(Font.createFont(Font.TRUETYPE_FONT, latin).deriveFont(20f));
      graphics.setColor(Color.BLACK);
      graphics.drawString(text, 2, 24);
      assertThat(graphics.getFontMetrics().stringWidth(text)).isEqualTo(20 * text.length());
      graphics.dispose();
      var page = new PDPage(new PDRectangle(60, 30));
      document.addPage(page);
      try (var content = new PDPageContentStream(document, page)) {
        content.drawForm(graphics.getXFormObject());
      }
      return new PDFRenderer(document).renderImage(0).getRGB(0, 0, 60, 30, null, 0, 60);
    }
  }

  /** Boxes would all look alike. */
  @Test
  void differentNamesAreDrawnDifferently() throws IOException, FontFormatException {
    assertThat(pixels("张伟")).isNotEqualTo(pixels("李娜"));
    assertThat(pixels("さく")).isNotEqualTo(pixels("ゆき"));
  }
}
