package org.schedwright.export.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.util.Matrix;
import org.schedwright.study.Answer;

/**
 * A4 pages. What is to be drawn is laid out first, so that a heading stays with what follows it.
 * Sizes are in points.
 */
final class PdfPages implements Pages {
  private static final PDRectangle SHEET = PDRectangle.A4;
  private static final float MARGIN = 46;
  private static final float WIDTH = SHEET.getWidth() - 2 * MARGIN;
  private static final float LEADING = 1.35f;
  private static final float SMALL = 8;
  private static final float GAP = 10;

  /** Draws with its top at a height. */
  @FunctionalInterface
  private interface Drawing {
    void draw(PDPageContentStream page, float top) throws IOException;
  }

  /** A strip across the page, which is never split. */
  private record Strip(float height, boolean staysWithNext, Drawing drawing) {}

  private static final Strip BREAK = new Strip(0, false, (page, top) -> {});

  private final PDDocument document;
  private final PdfText text;
  private final List<Strip> strips = new ArrayList<>();

  PdfPages(PDDocument document) throws IOException {
    this.document = document;
    text = new PdfText(document);
  }

  private void space(float height, boolean staysWithNext) {
    strips.add(new Strip(height, staysWithNext, (page, top) -> {}));
  }

  private void lines(String words, float size, boolean heading) {
    text.lines(words, size, WIDTH)
        .forEach(
            line ->
                strips.add(
                    new Strip(
                        LEADING * size,
                        heading,
                        (page, top) -> text.draw(page, line, size, heading, MARGIN, top - size))));
    space(size / 2, heading);
  }

  @Override
  public void title(String words) {
    document.getDocumentInformation().setTitle(words);
    lines(words, 19, true);
  }

  @Override
  public void heading(int level, String words) {
    space(GAP, false);
    lines(words, level == 1 ? 13 : 10.5f, true);
  }

  @Override
  public void paragraph(String words) {
    lines(words, 9.5f, false);
  }

  @Override
  public void statement(String words) {
    lines(words, 10.5f, false);
  }

  @Override
  public void bullets(List<String> lines) {
    lines.forEach(
        line ->
            row(
                Cell.row(Stream.of("•", line)),
                new float[] {GAP + 4, WIDTH - GAP - 4},
                column -> true,
                9.5f,
                false));
  }

  /** One with too many columns for a page comes in several parts, each with the first column. */
  @Override
  public void table(List<List<Cell>> rows, IntPredicate isWords) {
    int count = rows.get(0).size();
    int most = 7;
    for (int from = 1; from < Math.max(2, count); from += most) {
      int[] columns =
          IntStream.concat(IntStream.of(0), IntStream.range(from, Math.min(count, from + most)))
              .toArray();
      List<List<Cell>> part =
          rows.stream().map(row -> Arrays.stream(columns).mapToObj(row::get).toList()).toList();
      float[] widths = widths(part);
      IntStream.range(0, part.size())
          .forEach(
              row ->
                  row(
                      part.get(row),
                      widths,
                      place -> isWords.test(columns[place]),
                      SMALL,
                      row == 0));
      space(GAP, false);
    }
  }

  /** The widest columns give way first. */
  private float[] widths(List<List<Cell>> rows) {
    double[] wanted =
        IntStream.range(0, rows.get(0).size())
            .mapToDouble(
                column ->
                    GAP
                        + 1
                        + rows.stream()
                            .mapToDouble(row -> text.width(row.get(column).text(), SMALL))
                            .max()
                            .orElse(0))
            .toArray();
    double cap =
        IntStream.iterate((int) WIDTH, width -> width - 2)
            .filter(width -> Arrays.stream(wanted).map(own -> Math.min(own, width)).sum() <= WIDTH)
            .findFirst()
            .orElseThrow();
    float[] widths = new float[wanted.length];
    IntStream.range(0, widths.length)
        .forEach(column -> widths[column] = (float) Math.min(wanted[column], cap));
    return widths;
  }

  private void row(
      List<Cell> cells, float[] widths, IntPredicate isWords, float size, boolean header) {
    List<List<String>> lines =
        IntStream.range(0, cells.size())
            .mapToObj(column -> text.lines(cells.get(column).text(), size, widths[column] - GAP))
            .toList();
    int height = lines.stream().mapToInt(List::size).max().orElse(1);
    IntStream.range(0, height)
        .forEach(
            line ->
                strips.add(
                    new Strip(
                        LEADING * size + (line == height - 1 ? 2 : 0),
                        header,
                        (page, top) -> {
                          float x = MARGIN;
                          for (int column = 0; column < cells.size(); column++) {
                            String words =
                                line < lines.get(column).size() ? lines.get(column).get(line) : "";
                            text.draw(
                                page,
                                words,
                                size,
                                header || cells.get(column).best(),
                                isWords.test(column)
                                    ? x
                                    : x + widths[column] - text.width(words, size),
                                top - size);
                            x += widths[column];
                          }
                        })));
  }

  @Override
  public void figures(List<Answer.Exhibit> charts) {
    float width = (WIDTH - GAP) / 2;
    float scale = width / Report.CHART_WIDTH;
    for (int first = 0; first < charts.size(); first += 2) {
      List<Answer.Exhibit> pair = charts.subList(first, Math.min(charts.size(), first + 2));
      strips.add(
          new Strip(
              scale * Report.CHART_HEIGHT + 2,
              true,
              (page, top) -> {
                for (int i = 0; i < pair.size(); i++) {
                  var graphics = new PdfGraphics(document, Report.CHART_WIDTH, Report.CHART_HEIGHT);
                  pair.get(i)
                      .figure()
                      .get()
                      .draw(graphics, Report.CHART_WIDTH, Report.CHART_HEIGHT);
                  graphics.dispose();
                  page.saveGraphicsState();
                  page.transform(
                      new Matrix(
                          scale,
                          0,
                          0,
                          scale,
                          MARGIN + i * (width + GAP),
                          top - scale * Report.CHART_HEIGHT));
                  page.drawForm(graphics.getXFormObject());
                  page.restoreGraphicsState();
                }
              }));
      row(
          Cell.row(pair.stream().map(Answer.Exhibit::caption)),
          new float[] {width + GAP, width + GAP},
          column -> true,
          SMALL,
          false);
      space(GAP, false);
    }
  }

  @Override
  public void newPage() {
    strips.add(BREAK);
  }

  /** The height of a strip with all that it must stay with. */
  private float needed(int strip) {
    return strips.get(strip).height
        + (strips.get(strip).staysWithNext && strip + 1 < strips.size() ? needed(strip + 1) : 0);
  }

  @Override
  public void write(OutputStream out) throws IOException {
    for (int next = 0; next < strips.size(); ) {
      var sheet = new PDPage(SHEET);
      document.addPage(sheet);
      try (var page = new PDPageContentStream(document, sheet)) {
        float top = SHEET.getHeight() - MARGIN;
        do {
          strips.get(next).drawing.draw(page, top);
          top -= strips.get(next++).height;
        } while (next < strips.size() && strips.get(next) != BREAK && top - needed(next) >= MARGIN);
        text.draw(
            page,
            Integer.toString(document.getNumberOfPages()),
            SMALL,
            false,
            SHEET.getWidth() / 2,
            MARGIN / 2);
      }
    }
    // By default the id comes from the clock, and no two files would be equal.
    document.setDocumentId(0L);
    document.save(out);
  }
}
