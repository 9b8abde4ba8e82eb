package org.schedwright.export.internal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.function.IntPredicate;
import org.jfree.chart.imagemap.ImageMapUtils;
import org.schedwright.charts.Figure;
import org.schedwright.export.FigureFormat;
import org.schedwright.study.Answer;

/** One HTML page that needs no other file, runs no script and loads nothing. */
final class HtmlPages implements Pages {
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
      <style>
      body { font: 15px/1.5 system-ui, sans-serif; color: #222; max-width: 1080px; margin: 2em auto; padding: 0 1em }
      h2 { margin-top: 1.6em; border-bottom: 1px solid #ddd }
      p { white-space: pre-line }
      .statement { font-size: 17px }
      table { display: block; overflow-x: auto; border-collapse: collapse; margin: .6em 0 }
      th, td { padding: .25em .9em; border-bottom: 1px solid #eee; text-align: left; vertical-align: top }
      .right { text-align: right; white-space: nowrap }
      .best { font-weight: bold; background: #e6f3ee }
      .figures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(440px, 100%), 1fr)); gap: 18px }
      figure { margin: 0; break-inside: avoid }
      figcaption { color: #555; font-size: 13px }
      img { width: 100% }
      hr { border: 0; break-after: page }
      </style>
      """;

  private final StringBuilder html = new StringBuilder(HEAD);

  private static String escape(String text) {
    return ImageMapUtils.htmlEscape(text);
  }

  private void tag(String name, String style, String text) {
    html.append('<')
        .append(name)
        .append(style.isEmpty() ? "" : " class=\"" + style + "\"")
        .append('>')
        .append(escape(text))
        .append("</")
        .append(name)
        .append(">\n");
  }

  @Override
  public void title(String text) {
    tag("title", "", text);
    tag("h1", "", text);
  }

  @Override
  public void heading(int level, String text) {
    tag("h" + (level + 1), "", text);
  }

  @Override
  public void paragraph(String text) {
    tag("p", "", text);
  }

  @Override
  public void statement(String text) {
    tag("p", "statement", text);
  }

  @Override
  public void bullets(List<String> lines) {
    html.append("<ul>\n");
    lines.forEach(line -> tag("li", "", line));
    html.append("</ul>\n");
  }

  @Override
  public void table(List<List<Cell>> rows, IntPredicate isWords) {
    html.append("<table>\n");
    for (int row = 0; row < rows.size(); row++) {
      html.append("<tr>");
      for (int column = 0; column < rows.get(row).size(); column++) {
        Cell cell = rows.get(row).get(column);
        tag(
            row == 0 ? "th" : "td",
            ((isWords.test(column) ? "" : "right") + (cell.best() ? " best" : "")).strip(),
            cell.text());
      }
      html.append("</tr>\n");
    }
    html.append("</table>\n");
  }

  @Override
  public void figures(List<Answer.Exhibit> charts) throws IOException {
    html.append("<div class=\"figures\">\n");
    for (Answer.Exhibit chart : charts) {
      Figure figure = chart.figure().get();
      var svg = new ByteArrayOutputStream();
      FigureFormat.svg(figure, Report.CHART_WIDTH, Report.CHART_HEIGHT, svg);
      html.append("<figure><img alt=\"")
          .append(escape(figure.title()))
          .append("\" src=\"data:image/svg+xml;base64,")
          .append(Base64.getEncoder().encodeToString(svg.toByteArray()))
          .append("\">\n");
      tag("figcaption", "", chart.caption());
      html.append("</figure>\n");
    }
    html.append("</div>\n");
  }

  @Override
  public void newPage() {
    html.append("<hr>\n");
  }

  @Override
  public void write(OutputStream out) throws IOException {
    out.write(html.append("</html>\n").toString().getBytes(StandardCharsets.UTF_8));
  }
}
