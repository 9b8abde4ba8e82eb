package org.schedwright.export.internal;

import com.openhtmltopdf.outputdevice.helper.ExternalResourceControlPriority;
import com.openhtmltopdf.pdfboxout.PdfBoxRenderer;
import com.openhtmltopdf.pdfboxout.PdfRendererBuilder;
import com.openhtmltopdf.util.XRLog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.schedwright.charts.Figure;
import org.schedwright.export.Texts;
import org.schedwright.model.AtomicFiles;
import org.schedwright.model.Progress;
import org.schedwright.study.Answer;
import org.schedwright.study.internal.ask.Tile;

/**
 * Headings, text, tables and charts, in their order. They are written as one HTML page that loads
 * nothing, or as the PDF of that page. Every text is plain.
 */
final class Document {
  /** Smaller than an exported chart, so that its text is still legible at half a page's width. */
  static final int CHART_WIDTH = 480;

  static final int CHART_HEIGHT = 300;

  /** Of a chart across the whole page. Two of them leave room for the rest of the brief. */
  static final int BANNER_WIDTH = 760;

  static final int BANNER_HEIGHT = 250;

  /**
   * More columns do not fit on paper, so a wider table comes in parts that each have its first
   * column.
   */
  private static final int MOST_COLUMNS = 7;

  private static final String SANS = "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf";
  private static final Pattern BEYOND_SANS = Pattern.compile("[^\\x00-\\u26FF]");

  /** One of a table. The best of its row stands out. */
  record Cell(String text, boolean best) {
    static List<Cell> row(Stream<String> texts) {
      return texts.map(text -> new Cell(text, false)).toList();
    }
  }

  private final String title;

  /** Each is told whether it goes on paper. */
  private final List<Function<Boolean, Stream<Map<String, ?>>>> blocks = new ArrayList<>();

  private final List<Map<String, ?>> sections = new ArrayList<>();

  Document(String title) {
    this.title = title;
  }

  private void add(String kind, Object content) {
    blocks.add(paged -> Stream.of(Map.of(kind, content)));
  }

  /** Level 1 is the highest, and is listed in the contents. */
  void heading(int level, String text) {
    Map<String, ?> heading = Map.of("level", level + 1, "text", text, "id", "s" + blocks.size());
    add("heading", heading);
    sections.addAll(level == 1 ? List.of(heading) : List.of());
  }

  private void text(String style, String text) {
    if (!text.isBlank()) {
      add("paragraph", Map.of("style", style, "text", text.strip()));
    }
  }

  void paragraph(String text) {
    text("", text);
  }

  void headline(String text) {
    text("headline", text);
  }

  void remark(String text) {
    text("remark", text);
  }

  void bullets(List<String> lines) {
    add("bullets", Map.of("lines", lines));
  }

  void tiles(List<Tile> tiles) {
    blocks.add(
        paged ->
            Stream.of(
                Map.of("tiles", tiles), Map.of("paragraph", Map.of("style", "", "text", ""))));
  }

  /** Lists all sections, on a screen. */
  void contents() {
    add("contents", Map.of("sections", sections));
  }

  void newPage() {
    add("newPage", true);
  }

  /** What is added within stays on one page, if it fits one. */
  void together(Runnable content) {
    add("open", true);
    content.run();
    add("close", true);
  }

  /** Lines for a shell. */
  void code(List<String> lines) {
    text("code", String.join("\n", lines));
  }

  /**
   * The first row is the header. Columns of words are aligned to the left, and the others to the
   * right.
   */
  void table(List<List<Cell>> rows, IntPredicate isWords) {
    int count = rows.get(0).size();
    blocks.add(
        paged -> {
          int most = paged ? MOST_COLUMNS : count;
          return IntStream.iterate(1, from -> from < Math.max(2, count), from -> from + most)
              .mapToObj(from -> part(rows, isWords, from, Math.min(count, from + most)));
        });
  }

  private static Map<String, ?> part(
      List<List<Cell>> rows, IntPredicate isWords, int from, int to) {
    List<Integer> columns =
        IntStream.concat(IntStream.of(0), IntStream.range(from, to)).boxed().toList();
    List<List<Map<String, String>>> cells =
        rows.stream()
            .map(
                row ->
                    columns.stream()
                        .map(column -> cell(row.get(column), isWords.test(column)))
                        .toList())
            .toList();
    return Map.of("table", Map.of("head", cells.get(0), "rows", cells.subList(1, cells.size())));
  }

  private static Map<String, String> cell(Cell cell, boolean isWords) {
    return Map.of(
        "text",
        cell.text,
        "style",
        ((isWords ? "" : "right") + (cell.best ? " best" : "")).strip());
  }

  /** Two to a row. */
  void charts(List<Answer.Exhibit> charts) {
    blocks.add(
        paged ->
            Stream.of(
                Map.of(
                    "charts",
                    charts.stream()
                        .map(chart -> picture(chart, paged, CHART_WIDTH, CHART_HEIGHT))
                        .toList())));
  }

  /** Each across the whole page. */
  void banners(List<Answer.Exhibit> charts) {
    blocks.add(
        paged ->
            Stream.of(
                Map.of(
                    "banners",
                    charts.stream()
                        .map(chart -> picture(chart, paged, BANNER_WIDTH, BANNER_HEIGHT))
                        .toList())));
  }

  private static Map<String, String> picture(
      Answer.Exhibit chart, boolean paged, int width, int height) {
    Figure figure = chart.figure().get();
    var bytes = new ByteArrayOutputStream();
    try {
      if (paged) {
        FigureFiles.pdf(figure, width, height, 1, bytes);
      } else {
        FigureFiles.svg(figure, width, height, 1, bytes);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String source =
        "data:"
            + (paged ? "application/pdf" : "image/svg+xml")
            + ";base64,"
            + Base64.getEncoder().encodeToString(bytes.toByteArray());
    return Map.of("alt", figure.title(), "source", source, "caption", chart.caption());
  }

  /** As a PDF if the name ends so, and otherwise as HTML. */
  void write(Path file, Progress progress) {
    boolean paged = file.toString().toLowerCase(Locale.ROOT).endsWith(".pdf");
    List<Map<String, ?>> filled = new ArrayList<>();
    for (int i = 0; i < blocks.size(); i++) {
      progress.report(0.7 * i / blocks.size());
      blocks.get(i).apply(paged).forEach(filled::add);
    }
    String html =
        Texts.html(
            Document.class,
            "document.html",
            Map.of("title", title, "paged", paged, "font", "Sans, Ideographs", "blocks", filled));
    AtomicFiles.write(
        file,
        out -> {
          if (paged) {
            print(html, out, progress);
          } else {
            out.write(html.getBytes(StandardCharsets.UTF_8));
          }
        });
  }

  private static void print(String html, OutputStream out, Progress progress) throws IOException {
    XRLog.setLoggingEnabled(false);
    var builder =
        new PdfRendererBuilder()
            .withHtmlContent(html, null)
            .withProducer("Schedwright")
            .useFont(() -> PDDocument.class.getResourceAsStream(SANS), "Sans");
    // It asks before each chart, which is the only chance to cancel.
    builder.useExternalResourceAccessControl(
        (uri, type) -> {
          progress.report(0.75);
          return uri.startsWith("data:");
        },
        ExternalResourceControlPriority.RUN_BEFORE_RESOLVING_URI);
    // That font is large, so it is read only for a text that needs it.
    if (BEYOND_SANS.matcher(html).find()) {
      builder.useFont(() -> Document.class.getResourceAsStream(PdfGraphics.FONT), "Ideographs");
    }
    try (PdfBoxRenderer renderer = builder.buildPdfRenderer();
        PDDocument document = renderer.getPdfDocument()) {
      renderer.layout();
      progress.report(0.8);
      renderer.createPDFWithoutClosing();
      progress.report(0.9);
      // The date and the id come from the clock, so no two files would be equal.
      document.getDocumentInformation().setCreationDate(null);
      document.setDocumentId(0L);
      document.save(out);
    }
  }
}
