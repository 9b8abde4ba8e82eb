package org.schedwright.export.internal;

import java.awt.Dimension;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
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
import org.apache.pdfbox.util.Matrix;
import org.schedwright.charts.Figure;
import org.schedwright.charts.internal.drawing.Picture;
import org.schedwright.export.FigureFormat;
import org.schedwright.model.AtomicFiles;
import org.w3c.dom.Element;

/** Draws figures into files. Sizes are in the units in which a chart is laid out. */
public final class FigureFiles {
  private FigureFiles() {}

  /** In the format that the file's extension names. The style has been applied to the figure. */
  public static void write(Figure figure, FigureStyle style, Path file) {
    FigureFormat format = FileNames.format(file, FigureFormat.values(), FigureFormat::extension);
    AtomicFiles.write(file, out -> write(figure, style, format, out));
  }

  public static void write(Figure figure, FigureStyle style, FigureFormat format, OutputStream out)
      throws IOException {
    switch (format) {
      case PNG ->
          png(
              Picture.of(figure, style.width(), style.height(), style.zoom()).image(),
              style.dpi(),
              out);
      case SVG -> svg(figure, style.width(), style.height(), style.scale(), out);
      case PDF -> pdf(figure, style.width(), style.height(), style.scale(), out);
    }
  }

  /** It states its resolution, so that a word processor places it at its size. */
  private static void png(BufferedImage image, int dpi, OutputStream out) throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
    IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
    var density = new IIOMetadataNode("pHYs");
    Stream.of("pixelsPerUnitXAxis", "pixelsPerUnitYAxis")
        .forEach(axis -> density.setAttribute(axis, Long.toString(Math.round(dpi / 0.0254))));
    density.setAttribute("unitSpecifier", "meter");
    var root = new IIOMetadataNode(metadata.getNativeMetadataFormatName());
    root.appendChild(density);
    metadata.mergeTree(root.getNodeName(), root);
    // Left to itself, ImageIO goes through a temporary file.
    try (var buffered = new MemoryCacheImageOutputStream(out)) {
      writer.setOutput(buffered);
      writer.write(new IIOImage(image, null, metadata));
    } finally {
      writer.dispose();
    }
  }

  /**
   * @param scale points for each unit
   */
  public static void svg(Figure figure, int width, int height, double scale, OutputStream out)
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
      if (scale != 1) {
        root.setAttribute("width", Math.round(width * scale) + "pt");
        root.setAttribute("height", Math.round(height * scale) + "pt");
      }
      // Batik's own writer adds a DOCTYPE, which makes XML tools fetch a DTD.
      TransformerFactory.newDefaultInstance()
          .newTransformer()
          .transform(new DOMSource(root), new StreamResult(out));
    } catch (ParserConfigurationException | TransformerException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** Text becomes outlines, so the file needs no font and shows any script. */
  public static void pdf(Figure figure, int width, int height, double scale, OutputStream out)
      throws IOException {
    try (var document = new PDDocument()) {
      var graphics = new PdfGraphics(document, width, height);
      figure.draw(graphics, width, height);
      graphics.dispose();
      var page = new PDPage(new PDRectangle((float) (width * scale), (float) (height * scale)));
      document.addPage(page);
      document.getDocumentInformation().setTitle(figure.title());
      // By default the id comes from the clock, and no two files would be equal.
      document.setDocumentId(0L);
      try (var content = new PDPageContentStream(document, page)) {
        content.transform(Matrix.getScaleInstance((float) scale, (float) scale));
        content.drawForm(graphics.getXFormObject());
      }
      document.save(out);
    }
  }
}
