package org.schedwright.export;

import java.awt.Dimension;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.schedwright.charts.Figure;
import org.schedwright.charts.internal.drawing.Picture;
import org.schedwright.export.internal.FileNames;
import org.schedwright.export.internal.PdfGraphics;
import org.schedwright.model.AtomicFiles;
import org.w3c.dom.Element;

/** The file formats for charts. SVG and PDF are vector drawings throughout. */
public enum FigureFormat {
  PNG,
  SVG,
  PDF;

  /** The size of an exported chart, in points. */
  public static final int WIDTH = 760;

  public static final int HEIGHT = 420;

  /** Pixels per point in a PNG: 300 dpi at a width of 19 cm. */
  public static final int PNG_ZOOM = 3;

  public String extension() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** In the format that the file's extension names. */
  public static void write(Figure figure, Path file) {
    FigureFormat format = FileNames.format(file, values(), FigureFormat::extension);
    AtomicFiles.write(file, out -> format.write(figure, out));
  }

  public void write(Figure figure, OutputStream out) throws IOException {
    switch (this) {
      case PNG -> {
        // Left to itself, ImageIO goes through a temporary file.
        try (var buffered = new MemoryCacheImageOutputStream(out)) {
          ImageIO.write(Picture.of(figure, WIDTH, HEIGHT, PNG_ZOOM).image(), "png", buffered);
        }
      }
      case SVG -> svg(figure, WIDTH, HEIGHT, out);
      case PDF -> pdf(figure, WIDTH, HEIGHT, out);
    }
  }

  /** At another size than the usual one, in points. */
  public static void svg(Figure figure, int width, int height, OutputStream out)
      throws IOException {
    try {
      var context =
          SVGGeneratorContext.createDefault(
              DocumentBuilderFactory.newDefaultNSInstance().newDocumentBuilder().newDocument());
      context.setComment(null);
      context.setPrecision(2);
      var graphics = new SVGGraphics2D(context, false);
      graphics.setSVGCanvasSize(new Dimension(width, height));
      figure.draw(graphics, width, height);
      Element root = graphics.getRoot();
      root.setAttribute("viewBox", "0 0 " + width + " " + height);
      // Batik's own writer adds a DOCTYPE, which makes XML tools fetch a DTD.
      TransformerFactory.newDefaultInstance()
          .newTransformer()
          .transform(new DOMSource(root), new StreamResult(out));
    } catch (ParserConfigurationException | TransformerException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** Text becomes outlines, so the file needs no font and shows any script. */
  public static void pdf(Figure figure, int width, int height, OutputStream out)
      throws IOException {
    try (var document = new PDDocument()) {
      var graphics = new PdfGraphics(document, width, height);
      figure.draw(graphics, width, height);
      graphics.dispose();
      var page = new PDPage(new PDRectangle(width, height));
      document.addPage(page);
      document.getDocumentInformation().setTitle(figure.title());
      // By default the id comes from the clock, and no two files would be equal.
      document.setDocumentId(0L);
      try (var content = new PDPageContentStream(document, page)) {
        content.drawForm(graphics.getXFormObject());
      }
      document.save(out);
    }
  }
}
