package org.schedwright.export.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Groups;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ResultTable;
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
import org.schedwright.export.internal.Document.Cell;
import org.schedwright.model.Progress;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Question;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.study.internal.ask.Digest;
import org.schedwright.study.internal.ask.Tile;
import org.schedwright.study.internal.edit.ChangeText;

/**
 * The sections that follow the brief: the answers, and the comparison behind them. The method and
 * all other charts are in an appendix.
 */
final class Report {
  private static final int MOST_ROWS = 40;
  private static final int MOST_TILES = 8;

  /** So many sentences or commands keep an answer to one page. */
  private static final int MOST_LINES = 6;

  private final Document page;
  private final StudyFacts facts;
  private final FilteredResults results;
  private final Comparison comparison;
  private final Digest digest;

  Report(Document page, StudyFacts facts, FilteredResults results, Digest digest) {
    this.page = page;
    this.facts = facts;
    this.results = results;
    this.digest = digest;
    comparison = Comparison.of(results);
  }

  void answers() {
    digest.answers().forEach(one -> page.together(() -> answer(one)));
  }

  private void answer(Answered one) {
    Answer answer = one.answer();
    page.heading(1, one.name());
    page.headline(answer.headline());
    page.remark(one.failed() ? "" : "● " + answer.trust().label());
    page.tiles(answer.figures().stream().limit(MOST_TILES).map(Tile::of).toList());
    answer
        .findings()
        .forEach(
            finding ->
                page.paragraph(
                    (answer.findings().indexOf(finding) + 1)
                        + ". "
                        + finding.answer().headline()
                        + finding.answer().sentences().stream()
                            .limit(2)
                            .map(sentence -> " " + sentence.text())
                            .collect(Collectors.joining())));
    page.charts(answer.charts().stream().limit(2).toList());
    page.bullets(answer.sentences().stream().limit(MOST_LINES).map(Answer.Sentence::text).toList());
    answer.actions().stream()
        .limit(1)
        .map(action -> new ChangeText(action.commands()).commands())
        .filter(lines -> lines.size() <= MOST_LINES)
        .forEach(page::code);
    page.remark(String.join(" ", answer.grounds()));
    answer.caveats().stream().limit(MOST_LINES).forEach(page::remark);
  }

  private List<Cell> byScenario(String label, IntFunction<Cell> cell) {
    return Stream.concat(
            Stream.of(new Cell(label, false)), IntStream.range(0, results.size()).mapToObj(cell))
        .toList();
  }

  private List<List<Cell>> underScenarios(Stream<List<Cell>> rows) {
    return Stream.concat(
            Stream.of(byScenario("", scenario -> new Cell(results.get(scenario).name(), false))),
            rows)
        .toList();
  }

  private Cell cell(int scenario, Metric metric) {
    String difference = comparison.difference(scenario, metric);
    return new Cell(
        comparison.format(scenario, metric) + (difference.isEmpty() ? "" : " (" + difference + ")"),
        comparison.isBest(scenario, metric));
  }

  void comparison(Optional<Repeats> repeats) {
    page.heading(1, "Comparison");
    page.paragraph(
        "Differences are from "
            + results.get(results.baseline()).name()
            + ". The best of each row is in bold.");
    Function<Metric, List<Cell>> row =
        metric -> byScenario(Metrics.longLabel(metric), scenario -> cell(scenario, metric));
    page.table(underScenarios(comparison.metrics().stream().map(row)), column -> column == 0);
    IntStream.range(0, results.size())
        .filter(
            scenario ->
                scenario != results.baseline() && !results.get(scenario).schedule().recorded())
        .forEach(this::winners);
    repeats.ifPresent(found -> table(2, "How sure it is", found.note(), found.summary()));
    page.heading(2, "Caveats");
    page.bullets(caveats());
  }

  private void winners(int scenario) {
    Metric metric = Judge.yardstick(results, scenario);
    List<String> lines =
        Groups.kinds(results).stream()
            .map(kind -> Words.sentence(Groups.of(results, kind).winners(scenario, metric)))
            .toList();
    boolean replay =
        results.get(results.baseline()).schedule().recorded() && results.get(scenario).replaysLog();
    if (!lines.isEmpty()) {
      page.heading(
          2,
          "Who gains in " + results.get(scenario).name() + (replay ? ", against the record" : ""));
      page.paragraph(
          replay ? "If this is the site's own policy, these are errors of the replay." : "");
      page.bullets(lines);
    }
  }

  /** Without those that an answer has given. */
  private List<String> caveats() {
    Set<String> told =
        digest.answers().stream()
            .flatMap(one -> one.answer().caveats().stream().limit(MOST_LINES))
            .collect(Collectors.toSet());
    Stream<String> fidelity =
        Fidelity.whereRecorded(results).stream()
            .map(one -> "How well we replay the log: " + one.statement());
    Stream<String> untold =
        digest.answers().stream().flatMap(one -> one.answer().caveats().stream().skip(MOST_LINES));
    return Stream.of(
            fidelity,
            untold,
            ComparisonBasis.of(results).notes(told).stream(),
            digest.leftOut().stream())
        .flatMap(some -> some)
        .distinct()
        .toList();
  }

  void sweeps() {
    for (SweepTable sweep : digest.sweeps()) {
      page.heading(1, sweep.name());
      page.paragraph(
          Unit.count(sweep.total(), "point") + ". " + sweep.statement() + " " + sweep.caveat());
      List<Supplier<Figure>> usual =
          List.of(
              () -> SweepCharts.lines(sweep, Metrics.MEAN_WAIT, 1),
              () -> SweepCharts.lines(sweep, Metrics.UTILISATION, 1));
      List<Supplier<Figure>> makers =
          Findings.comeFirst(results.plugins(), sweep)
              ? Findings.of(results.plugins(), sweep, 1)
              : usual;
      String source = ", from " + Unit.count(sweep.total(), "variant") + " of the scenario.";
      page.charts(
          makers.stream()
              .flatMap(maker -> StudyExport.attempt(maker).stream())
              .map(figure -> new Answer.Exhibit(figure.title() + source, () -> figure))
              .toList());
    }
  }

  /** Those that analyses declare. */
  void tables(Progress progress) {
    for (ResultTable declared : ResultTables.reported(results.plugins())) {
      declared
          .of(results, progress)
          .ifPresent(table -> table(1, declared.heading(), declared.remark(), table));
    }
  }

  private void table(int level, String heading, String remark, DataTable table) {
    page.heading(level, heading);
    page.paragraph(
        remark
            + (table.size() > MOST_ROWS
                ? " The first " + MOST_ROWS + " of " + Unit.count(table.size(), "row") + "."
                : ""));
    List<Cell> header = Cell.row(table.columns().stream().map(column -> column.field().label()));
    IntFunction<List<Cell>> row =
        place ->
            Cell.row(table.columns().stream().map(column -> column.format(place, table.clock())));
    page.table(
        Stream.concat(
                Stream.of(header),
                IntStream.range(0, Math.min(MOST_ROWS, table.size())).mapToObj(row))
            .toList(),
        column -> table.columns().get(column).field().unit() == Unit.TEXT);
  }

  void charts(Map<Chart, Figure> figures) {
    page.newPage();
    page.heading(1, "Appendix: charts");
    figures.forEach(
        (chart, figure) -> page.charts(List.of(new Answer.Exhibit(chart.help(), () -> figure))));
  }

  void method() {
    page.heading(1, "Appendix: method");
    page.paragraph(
        "Schedwright replays the log's jobs on a model of the machine and its scheduler. Each scenario changes some of that, and is compared with the baseline on the jobs that both ran. An answer tries its changes in the same way.");
    for (Answered one : digest.answers()) {
      one.answer().tables().stream()
          .limit(1)
          .forEach(table -> table(2, one.name(), inputs(one), table));
    }
    page.heading(2, "Inputs");
    facts.workloads().forEach((name, log) -> pairs("Log", name, log));
    page.heading(2, "Settings");
    Stream<String> labels =
        facts.scenarios().values().stream()
            .flatMap(settings -> settings.keySet().stream())
            .distinct();
    page.table(
        underScenarios(
            labels.map(label -> byScenario(label, scenario -> setting(scenario, label)))),
        column -> true);
    page.heading(2, "Definitions");
    Map<String, String> definitions = new LinkedHashMap<>();
    comparison
        .metrics()
        .forEach(metric -> definitions.put(Metrics.longLabel(metric), metric.field().help()));
    pairs("Metric", "Meaning", definitions);
  }

  private Cell setting(int scenario, String label) {
    return new Cell(
        facts
            .scenarios()
            .getOrDefault(results.get(scenario).name(), Map.of())
            .getOrDefault(label, Unit.MISSING),
        false);
  }

  private String inputs(Answered one) {
    return results.plugins().get(Question.class, one.id()).settings().stream()
        .filter(setting -> !one.inputs().getOrDefault(setting.key(), "").isEmpty())
        .map(
            setting -> " " + setting.labelWithUnit() + ": " + one.inputs().get(setting.key()) + ".")
        .collect(Collectors.joining("", "Asked of “" + one.scenario() + "”.", ""));
  }

  private void pairs(String left, String right, Map<String, String> pairs) {
    Stream<Map.Entry<String, String>> rows =
        Stream.concat(Stream.of(Map.entry(left, right)), pairs.entrySet().stream());
    page.table(
        rows.map(pair -> Cell.row(Stream.of(pair.getKey(), pair.getValue()))).toList(),
        column -> true);
  }
}
