package org.schedwright.export.internal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jfree.chart.imagemap.ImageMapUtils;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ResultTable;
import org.schedwright.analysis.internal.ResultTables;
import org.schedwright.analysis.internal.trust.ComparisonBasis;
import org.schedwright.analysis.internal.trust.Fidelity;
import org.schedwright.analysis.internal.trust.Repeats;
import org.schedwright.analysis.internal.trust.StudyFacts;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Palette;
import org.schedwright.export.FigureFormat;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.AtomicFiles;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Unit;

/** One HTML page that needs no other file, runs no script and loads nothing. */
final class Report {
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
      <style>
      body { font: 15px/1.5 system-ui, sans-serif; color: #222; max-width: 1180px; margin: 2em auto; padding: 0 1em }
      h2 { margin-top: 1.8em; border-bottom: 1px solid #ddd }
      table { border-collapse: collapse; margin: .6em 0 }
      th, td { padding: .25em .9em; border-bottom: 1px solid #eee; text-align: left; vertical-align: top }
      tbody th { font-weight: normal; color: #555 }
      .figures td, .figures thead th + th { text-align: right; white-space: nowrap }
      .best { font-weight: bold; background: #e6f3ee }
      small { color: #666; font-weight: normal }
      i { display: inline-block; width: .7em; height: .7em; margin-right: .4em }
      img { width: calc(50% - 16px); min-width: min(440px, 100%); margin: 0 12px 18px 0 }
      </style>
      """;

  private final StudyFacts facts;
  private final FilteredResults results;
  private final Collection<Figure> figures;
  private final StringBuilder html = new StringBuilder(HEAD);

  private final Optional<Repeats> repeats;

  Report(
      StudyFacts facts,
      FilteredResults results,
      Optional<Repeats> repeats,
      Collection<Figure> figures) {
    this.repeats = repeats;
    this.facts = facts;
    this.results = results;
    this.figures = figures;
  }

  void write(Path file) {
    AtomicFiles.write(
        file,
        out -> {
          html.append(tag("title", facts.title())).append(tag("h1", facts.title()));
          html.append(
              tag(
                  "p",
                  "A Schedwright study of "
                      + Unit.count(results.size(), "scenario")
                      + "."
                      + (facts.disguised()
                          ? " The names of users, groups, queues and jobs are disguised."
                          : "")));
          comparison();
          repeats.ifPresent(found -> table("How sure it is", found.note(), found.summary()));
          html.append(tag("h2", "Assumptions")).append("<ul>\n");
          ComparisonBasis.of(results).notes().forEach(note -> html.append(tag("li", note)));
          html.append("</ul>\n");
          for (ResultTable declared : ResultTables.reported(results.plugins())) {
            declared
                .of(results, Progress.NONE)
                .ifPresent(table -> table(declared.heading(), declared.remark(), table));
          }
          fidelity();
          charts();
          inputs();
          settings();
          html.append(tag("h2", "Definitions"));
          pairs(
              Comparison.of(results).metrics().stream()
                  .map(metric -> Map.entry(Metrics.longLabel(metric), metric.field().help()))
                  .toList());
          out.write(html.append("</html>\n").toString().getBytes(StandardCharsets.UTF_8));
        });
  }

  private void comparison() {
    Comparison comparison = Comparison.of(results);
    html.append(tag("h2", "Comparison"))
        .append(
            tag(
                "p",
                "Differences are from "
                    + results.get(results.baseline()).name()
                    + ". The best of each row is in bold."));
    scenarioHeader("figures");
    for (Metric metric : comparison.metrics()) {
      html.append("<tr><th title=\"")
          .append(escape(metric.field().help()))
          .append("\">")
          .append(escape(Metrics.longLabel(metric)))
          .append("</th>");
      for (int scenario = 0; scenario < results.size(); scenario++) {
        html.append(comparison.isBest(scenario, metric) ? "<td class=\"best\">" : "<td>")
            .append(escape(comparison.format(scenario, metric)))
            .append(" <small>")
            .append(escape(comparison.difference(scenario, metric)))
            .append("</small></td>");
      }
      html.append("</tr>\n");
    }
    html.append("</tbody></table>\n");
  }

  private void table(String heading, String remark, DataTable table) {
    html.append(tag("h2", heading)).append(tag("p", remark)).append("<table><thead><tr>");
    table.columns().forEach(column -> html.append(tag("th", column.field().label())));
    html.append("</tr></thead><tbody>\n");
    for (int row = 0; row < table.size(); row++) {
      html.append("<tr>");
      for (Column column : table.columns()) {
        html.append(tag("td", column.format(row, table.clock())));
      }
      html.append("</tr>\n");
    }
    html.append("</tbody></table>\n");
  }

  private void fidelity() {
    List<Fidelity> replays = Fidelity.whereRecorded(results);
    html.append(replays.isEmpty() ? "" : tag("h2", "Fidelity"));
    replays.forEach(replay -> html.append(tag("p", replay.statement())));
  }

  private void scenarioHeader(String style) {
    html.append("<table class=\"").append(style).append("\"><thead><tr><th></th>");
    results
        .all()
        .forEach(
            result ->
                html.append(
                    String.format(
                        "<th><i style=\"background:#%06x\"></i>%s</th>",
                        Palette.rgb(result.colour()), escape(result.name()))));
    html.append("</tr></thead><tbody>\n");
  }

  private void charts() throws IOException {
    html.append(tag("h2", "Charts"));
    for (Figure figure : figures) {
      var svg = new ByteArrayOutputStream();
      FigureFormat.SVG.write(figure, svg);
      html.append("<img alt=\"")
          .append(escape(figure.title()))
          .append("\" src=\"data:image/svg+xml;base64,")
          .append(Base64.getEncoder().encodeToString(svg.toByteArray()))
          .append("\">\n");
    }
  }

  private void inputs() {
    html.append(tag("h2", "Inputs"));
    facts
        .workloads()
        .forEach(
            (name, log) -> {
              html.append(tag("h3", name));
              pairs(log.entrySet());
            });
  }

  private void settings() {
    html.append(tag("h2", "Settings"));
    scenarioHeader("settings");
    facts.scenarios().values().stream()
        .flatMap(settings -> settings.keySet().stream())
        .distinct()
        .sorted()
        .forEach(
            path -> {
              html.append("<tr>").append(tag("th", path));
              results
                  .all()
                  .forEach(
                      result ->
                          html.append(
                              tag(
                                  "td",
                                  facts
                                      .scenarios()
                                      .getOrDefault(result.name(), Map.of())
                                      .getOrDefault(path, Unit.MISSING))));
              html.append("</tr>\n");
            });
    html.append("</tbody></table>\n");
  }

  private void pairs(Collection<Map.Entry<String, String>> pairs) {
    html.append("<table><tbody>\n");
    pairs.forEach(
        pair ->
            html.append("<tr>")
                .append(tag("th", pair.getKey()))
                .append(tag("td", pair.getValue()))
                .append("</tr>\n"));
    html.append("</tbody></table>\n");
  }

  private static String tag(String name, String text) {
    return "<" + name + ">" + escape(text) + "</" + name + ">\n";
  }

  private static String escape(String text) {
    return ImageMapUtils.htmlEscape(text);
  }
}
