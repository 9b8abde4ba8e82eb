package org.schedwright.export.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Groups;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ResultTable;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.SweepTable;
import org.schedwright.analysis.internal.ResultTables;
import org.schedwright.analysis.internal.trust.ComparisonBasis;
import org.schedwright.analysis.internal.trust.Fidelity;
import org.schedwright.analysis.internal.trust.Repeats;
import org.schedwright.analysis.internal.trust.StudyFacts;
import org.schedwright.charts.Chart;
import org.schedwright.charts.Figure;
import org.schedwright.charts.internal.sweep.Findings;
import org.schedwright.charts.internal.sweep.SweepCharts;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.Words;
import org.schedwright.model.internal.files.AtomicFiles;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Question;
import org.schedwright.study.Wording;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.study.internal.ask.Digest;

/** The answers and their caveats first, then the figures behind them, then the method. */
record Report(
    StudyFacts facts,
    FilteredResults results,
    Optional<Repeats> repeats,
    Digest digest,
    Map<Chart, Figure> figures) {
  /** Smaller than an exported chart, so that its text is still legible at half a page's width. */
  static final int CHART_WIDTH = 480;

  static final int CHART_HEIGHT = 300;
  private static final int MOST_ROWS = 40;

  /** As a paged PDF if the name ends so, and otherwise as HTML. */
  void write(Path file) {
    AtomicFiles.write(
        file,
        out -> {
          if (file.toString().toLowerCase(Locale.ROOT).endsWith(".pdf")) {
            try (var document = new PDDocument()) {
              write(new PdfPages(document), out);
            }
          } else {
            write(new HtmlPages(), out);
          }
        });
  }

  private void write(Pages pages, OutputStream out) throws IOException {
    summary(pages);
    pages.newPage();
    comparison(pages);
    repeats.ifPresent(found -> table(pages, 1, "How sure it is", found.note(), found.summary()));
    for (SweepTable sweep : digest.sweeps()) {
      sweep(pages, sweep);
    }
    for (ResultTable declared : ResultTables.reported(results.plugins())) {
      declared
          .of(results, Progress.NONE)
          .ifPresent(table -> table(pages, 1, declared.heading(), declared.remark(), table));
    }
    pages.heading(1, "Charts");
    pages.figures(
        figures.entrySet().stream()
            .map(chart -> new Answer.Exhibit(chart.getKey().help(), chart::getValue))
            .toList());
    pages.newPage();
    appendix(pages);
    pages.write(out);
  }

  private void summary(Pages pages) throws IOException {
    pages.title(facts.title());
    JobTable jobs = results.get(0).jobs();
    pages.paragraph(
        Unit.count(jobs.size(), "job")
            + ", submitted from "
            + new Span(jobs.firstSubmit(), jobs.lastSubmit()).format(results.clock())
            + ".");
    if (!facts.notes().isBlank()) {
      pages.statement(facts.notes().strip());
    }
    for (Answered one : digest.answers()) {
      pages.heading(1, one.name());
      pages.statement(
          one.answer().headline()
              + (one.failed() ? "" : " (" + one.answer().trust().label() + ".)"));
      figures(pages, one.answer().figures());
      one.answer().sentences().forEach(sentence -> pages.paragraph(sentence.text()));
      one.answer().grounds().forEach(pages::paragraph);
      one.answer().caveats().forEach(pages::paragraph);
      pages.figures(one.answer().charts());
    }
    if (digest.answers().isEmpty()) {
      pages.heading(1, "In short");
      IntStream.range(0, results.size()).forEach(scenario -> pages.statement(gist(scenario)));
    }
    pages.heading(1, "Caveats");
    pages.bullets(caveats());
  }

  private static void figures(Pages pages, List<KeyFigure> figures) {
    if (!figures.isEmpty()) {
      Stream<Function<KeyFigure, String>> lines =
          Stream.of(figure -> Metrics.longLabel(figure.metric()), Wording::values, Wording::range);
      pages.table(
          lines.map(line -> Pages.Cell.row(figures.stream().map(line))).toList(), column -> true);
    }
  }

  /** Without those that an answer has given. */
  private List<String> caveats() {
    Set<String> told =
        digest.answers().stream()
            .flatMap(one -> one.answer().caveats().stream())
            .collect(Collectors.toSet());
    Stream<String> fidelity =
        Fidelity.whereRecorded(results).stream()
            .map(one -> "How well we replay the log: " + one.statement());
    return Stream.of(
            fidelity, ComparisonBasis.of(results).notes(told).stream(), digest.leftOut().stream())
        .flatMap(some -> some)
        .distinct()
        .toList();
  }

  private String gist(int scenario) {
    Comparison comparison = Comparison.of(results);
    String difference = comparison.difference(scenario, Metrics.MEAN_WAIT);
    return "In “"
        + results.get(scenario).name()
        + "”, jobs wait "
        + comparison.format(scenario, Metrics.MEAN_WAIT)
        + " on average"
        + (difference.isEmpty() ? "" : " (" + difference + ")")
        + ", and the machine is "
        + comparison.format(scenario, Metrics.UTILISATION)
        + " used.";
  }

  private List<Pages.Cell> scenarioHeader() {
    return Pages.Cell.row(
        Stream.concat(Stream.of(""), results.all().stream().map(ScenarioResult::name)));
  }

  private void comparison(Pages pages) {
    Comparison comparison = Comparison.of(results);
    pages.heading(1, "Comparison");
    pages.paragraph(
        "Differences are from "
            + results.get(results.baseline()).name()
            + ". The best of each row is in bold.");
    pages.table(
        Stream.concat(
                Stream.of(scenarioHeader()),
                comparison.metrics().stream()
                    .map(
                        metric ->
                            Stream.concat(
                                    Stream.of(new Pages.Cell(Metrics.longLabel(metric), false)),
                                    IntStream.range(0, results.size())
                                        .mapToObj(
                                            scenario -> {
                                              String difference =
                                                  comparison.difference(scenario, metric);
                                              return new Pages.Cell(
                                                  comparison.format(scenario, metric)
                                                      + (difference.isEmpty()
                                                          ? ""
                                                          : " (" + difference + ")"),
                                                  comparison.isBest(scenario, metric));
                                            }))
                                .toList()))
            .toList(),
        column -> column == 0);
    List<Field> kinds = Groups.kinds(results);
    IntStream.range(0, kinds.isEmpty() ? 0 : results.size())
        .filter(
            scenario ->
                scenario != results.baseline() && !results.get(scenario).schedule().recorded())
        .forEach(
            scenario -> {
              String name = results.get(scenario).name();
              boolean replay =
                  results.get(results.baseline()).schedule().recorded()
                      && results.get(scenario).replaysLog();
              pages.heading(2, "Who gains in " + name + (replay ? ", against the record" : ""));
              if (replay) {
                pages.paragraph(
                    "If this is the site's own policy, these are errors of the replay.");
              }
              pages.bullets(
                  kinds.stream()
                      .map(
                          kind ->
                              Words.sentence(
                                  Groups.of(results, kind)
                                      .winners(scenario, Judge.yardstick(results, scenario))))
                      .toList());
            });
  }

  private void sweep(Pages pages, SweepTable sweep) throws IOException {
    pages.heading(1, sweep.name());
    pages.paragraph(
        (Unit.count(sweep.total(), "point") + ". " + sweep.statement() + " " + sweep.caveat())
            .strip());
    List<Supplier<Figure>> makers =
        Findings.comeFirst(results.plugins(), sweep)
            ? Findings.of(results.plugins(), sweep, 1)
            : List.of(
                () -> SweepCharts.lines(sweep, Metrics.MEAN_WAIT, 1),
                () -> SweepCharts.lines(sweep, Metrics.UTILISATION, 1));
    pages.figures(
        makers.stream()
            .flatMap(maker -> StudyExport.attempt(maker).stream())
            .map(
                figure ->
                    new Answer.Exhibit(
                        figure.title()
                            + ", from "
                            + Unit.count(sweep.total(), "variant")
                            + " of the scenario.",
                        () -> figure))
            .toList());
  }

  private static void table(
      Pages pages, int level, String heading, String remark, DataTable table) {
    pages.heading(level, heading);
    pages.paragraph(
        remark
            + (table.size() > MOST_ROWS
                ? " The first " + MOST_ROWS + " of " + Unit.count(table.size(), "row") + "."
                : ""));
    pages.table(
        Stream.concat(
                Stream.of(
                    Pages.Cell.row(table.columns().stream().map(column -> column.field().label()))),
                IntStream.range(0, Math.min(MOST_ROWS, table.size()))
                    .mapToObj(
                        row ->
                            Pages.Cell.row(
                                table.columns().stream()
                                    .map(column -> column.format(row, table.clock())))))
            .toList(),
        column -> table.columns().get(column).field().unit() == Unit.TEXT);
  }

  private void appendix(Pages pages) {
    pages.heading(1, "Appendix: method");
    pages.paragraph(
        "Schedwright replays the log's jobs on a model of the machine and its scheduler. Each scenario changes some of that, and is compared with the baseline on the jobs that both ran. An answer tries its changes in the same way.");
    digest.answers().stream()
        .filter(one -> !one.failed())
        .forEach(
            one ->
                one.answer().tables().stream()
                    .limit(1)
                    .forEach(table -> table(pages, 2, one.name(), inputs(one), table)));
    pages.heading(1, "Inputs");
    facts.workloads().forEach((name, log) -> pairs(pages, "Log", name, log));
    pages.heading(1, "Settings");
    pages.table(
        Stream.concat(
                Stream.of(scenarioHeader()),
                facts.scenarios().values().stream()
                    .flatMap(settings -> settings.keySet().stream())
                    .distinct()
                    .map(
                        label ->
                            Pages.Cell.row(
                                Stream.concat(
                                    Stream.of(label),
                                    results.all().stream()
                                        .map(
                                            result ->
                                                facts
                                                    .scenarios()
                                                    .getOrDefault(result.name(), Map.of())
                                                    .getOrDefault(label, Unit.MISSING))))))
            .toList(),
        column -> true);
    pages.heading(1, "Definitions");
    Map<String, String> definitions = new LinkedHashMap<>();
    Comparison.of(results)
        .metrics()
        .forEach(metric -> definitions.put(Metrics.longLabel(metric), metric.field().help()));
    pairs(pages, "Metric", "Meaning", definitions);
  }

  private String inputs(Answered one) {
    return results.plugins().get(Question.class, one.id()).settings().stream()
        .filter(setting -> !one.inputs().getOrDefault(setting.key(), "").isEmpty())
        .map(
            setting -> " " + setting.labelWithUnit() + ": " + one.inputs().get(setting.key()) + ".")
        .collect(Collectors.joining("", "Asked of “" + one.scenario() + "”.", ""));
  }

  private static void pairs(Pages pages, String left, String right, Map<String, String> pairs) {
    pages.table(
        Stream.concat(Stream.of(Map.entry(left, right)), pairs.entrySet().stream())
            .map(pair -> Pages.Cell.row(Stream.of(pair.getKey(), pair.getValue())))
            .toList(),
        column -> true);
  }
}
