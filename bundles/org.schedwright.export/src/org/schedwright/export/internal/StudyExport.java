package org.schedwright.export.internal;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.JobColumns;
import org.schedwright.analysis.Place;
import org.schedwright.analysis.ResultTable;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.SweepTable;
import org.schedwright.analysis.internal.ResultTables;
import org.schedwright.analysis.internal.time.Trends;
import org.schedwright.analysis.internal.trust.Repeats;
import org.schedwright.analysis.internal.trust.StudyFacts;
import org.schedwright.charts.Chart;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Viewport;
import org.schedwright.charts.internal.standard.ComparisonCharts;
import org.schedwright.charts.internal.standard.GanttChart;
import org.schedwright.charts.internal.sweep.Findings;
import org.schedwright.charts.internal.sweep.SweepCharts;
import org.schedwright.export.FigureFormat;
import org.schedwright.export.TableFormat;
import org.schedwright.export.Texts;
import org.schedwright.model.InputException;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.internal.files.InputFiles;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Question;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.study.internal.ask.Digest;

/**
 * The tables, charts and report of a study. The window and {@code run} both write them through
 * this.
 */
public final class StudyExport {
  private final StudyFacts facts;
  private final FilteredResults results;

  /**
   * Led by the record, or else by the baseline. What describes the site and its jobs must not come
   * from a what-if.
   */
  private final FilteredResults ofSite;

  private final Optional<Repeats> repeats;
  private Digest digest = Digest.NONE;

  public StudyExport(
      StudyFacts facts, List<ScenarioResult> scenarios, int baseline, Optional<Repeats> repeats) {
    this.repeats = repeats;
    this.facts = facts;
    results = FilteredResults.of(scenarios, baseline);
    ofSite =
        results.ledBy(
            IntStream.range(0, scenarios.size())
                .filter(one -> scenarios.get(one).schedule().recorded())
                .findFirst()
                .orElse(baseline));
  }

  public FilteredResults results() {
    return results;
  }

  public StudyExport with(Digest findings) {
    digest = findings;
    return this;
  }

  public Digest digest() {
    return digest;
  }

  private FilteredResults about(Place place) {
    return place.view().equals(Place.OVERVIEW) ? ofSite : results;
  }

  /** The charts for which the study has data. */
  private Map<Chart, Figure> figures(int width, int height, Progress progress) {
    Function<Chart, Viewport> view =
        chart ->
            new Viewport(
                about(chart.place()),
                width,
                height,
                OptionalLong.empty(),
                part -> progress.report(0));
    List<Chart> charts =
        results.plugins().all(Chart.class).stream()
            .filter(chart -> chart.fits(about(chart.place())))
            .toList();
    Map<Chart, Figure> figures =
        new ConcurrentSkipListMap<>(Comparator.comparingInt(charts::indexOf));
    Parallel.run(
        charts.size(),
        Parallel.cores(),
        i -> {
          progress.report(0);
          attempt(() -> charts.get(i).draw(view.apply(charts.get(i))))
              .ifPresent(figure -> figures.put(charts.get(i), figure));
        });
    return figures;
  }

  static <T> Optional<T> attempt(Supplier<T> maker) {
    try {
      return Optional.of(maker.get());
    } catch (InputException nothingToShow) {
      return Optional.empty();
    }
  }

  public void writeReport(Path file, Progress progress) {
    report(progress).write(file, progress);
  }

  public void writeBrief(Path file, Progress progress) {
    brief().write(file, progress);
  }

  private ReportChoices choices() {
    return new ReportChoices(facts.exports());
  }

  private Document brief() {
    var page = new Document(facts.title());
    new Brief(Trends.ofSite(results), choices(), chosenAnswers()).addTo(page);
    return page;
  }

  private List<Answered> chosenAnswers() {
    return digest.answers().stream()
        .filter(
            one ->
                results.plugins().find(Question.class, one.id()).filter(choices()::has).isPresent())
        .toList();
  }

  private Document report(Progress progress) {
    Document page = brief();
    var report =
        new Report(
            page, facts, results, new Digest(chosenAnswers(), digest.sweeps(), digest.leftOut()));
    page.newPage();
    JobTable jobs = results.get(0).jobs();
    page.remark(
        "The whole log has "
            + Unit.count(jobs.size(), "job")
            + ", submitted from "
            + new Span(jobs.firstSubmit(), jobs.lastSubmit()).format(results.clock())
            + ".");
    page.paragraph(facts.notes());
    page.contents();
    report.answers();
    Map<String, Runnable> sections =
        Map.of(
            "comparison",
            () -> report.comparison(repeats),
            "sweeps",
            report::sweeps,
            "tables",
            () -> report.tables(progress),
            "charts",
            () -> report.charts(figures(Document.CHART_WIDTH, Document.CHART_HEIGHT, progress)),
            "method",
            report::method);
    ReportChoices.SECTIONS.stream()
        .map(Map.Entry::getKey)
        .filter(choices()::has)
        .forEach(section -> Objects.requireNonNull(sections.get(section)).run());
    return page;
  }

  private void addStyled(OutputFolder files, String name, Figure figure) {
    FigureStyle style = FigureStyle.of(figure, facts.exports());
    files.figure(name, style.apply(figure), style);
  }

  private void addComparison(OutputFolder files, Set<String> formats) {
    var tables = new ComparisonTables(results, repeats);
    files.table("comparison", tables.data());
    if (formats.isEmpty() || formats.contains("tex")) {
      files.add("comparison.tex", file -> Texts.write(tables.latex(facts.columns()), file));
    }
    if (results.size() > 1) {
      var charts = new ComparisonCharts(results, repeats, facts.cases(), facts.exports());
      Map.of(
              "charts/by-policy",
              attempt(charts::byPolicy),
              "charts/trade-offs",
              attempt(charts::tradeOffs))
          .forEach(
              (name, made) ->
                  made.ifPresent(
                      figure -> {
                        addStyled(files, name, figure);
                        files.csv(name, figure.data());
                      }));
    }
  }

  /** It writes nothing if any of its files would spoil an input. See {@link OutputFolder#write}. */
  public List<String> writeAll(
      Path folder, Set<String> formats, InputFiles inputs, boolean disguised, Progress progress) {
    var files = new OutputFolder(folder, formats);
    addComparison(files, formats);
    for (ResultTable declared : ResultTables.exported(results.plugins())) {
      declared
          .of(results, progress)
          .ifPresent(table -> files.table(FileNames.slug(declared.file()), table));
    }
    repeats.ifPresent(found -> files.table("repeats", found.table()));
    Map<Chart, Figure> figures = figures(FigureFormat.WIDTH, FigureFormat.HEIGHT, progress);
    Map.of("brief", brief(), "report", report(progress))
        .forEach(
            (name, page) ->
                Stream.of(".html", ".pdf")
                    .limit(formats.isEmpty() || formats.contains("pdf") ? 2 : 1)
                    .forEach(
                        ending -> files.add(name + ending, file -> page.write(file, progress))));
    addDigest(files);
    figures.forEach(
        (kind, figure) -> {
          FigureStyle style = FigureStyle.of(figure, facts.exports());
          addStyled(
              files,
              "charts/" + FileNames.slug(kind.id()),
              style.equals(FigureStyle.USUAL)
                  ? figure
                  : kind.draw(
                      new Viewport(
                          about(kind.place()),
                          style.width(),
                          style.height(),
                          OptionalLong.empty())));
          // The data behind the schedule is in the jobs folder.
          if (!(kind instanceof GanttChart)) {
            files.csv("charts/" + FileNames.slug(kind.id()), figure.data());
          }
        });
    for (int scenario = 0; scenario < results.size(); scenario++) {
      ScenarioResult result = results.get(scenario);
      if (formats.contains("evalys")) {
        files.add(
            "jobs/" + FileNames.numbered(scenario, result.name()) + ".evalys.csv",
            file -> TableFormat.write(Evalys.of(result), file));
      }
      addJobs(result, files, "jobs/" + FileNames.numbered(scenario, results.get(scenario).name()));
    }
    return files.write(inputs, disguised, progress);
  }

  private void addDigest(OutputFolder files) {
    for (int i = 0; i < digest.answers().size(); i++) {
      Answered one = digest.answers().get(i);
      String name = "answers/" + FileNames.numbered(i, one.id()) + "-";
      one.answer()
          .tables()
          .forEach(table -> files.table(name + FileNames.slug(table.title()), table));
      one.answer().charts().stream()
          .map(chart -> chart.figure().get())
          .forEach(figure -> addStyled(files, name + FileNames.slug(figure.title()), figure));
    }
    IntStream.range(0, digest.sweeps().size())
        .forEach(
            i ->
                files.table(
                    "sweeps/" + FileNames.numbered(i, digest.sweeps().get(i).name()),
                    digest.sweeps().get(i).table()));
  }

  private static void addJobs(ScenarioResult result, OutputFolder files, String name) {
    files.csv(name, () -> JobColumns.of(result.index()));
    files.add(name + ".swf", file -> SwfWriter.writeSchedule(result, file));
    result
        .schedule()
        .results()
        .tables()
        .forEach(table -> files.csv(name + "." + FileNames.slug(table.title()), () -> table));
  }

  /** The table, and the charts of one metric. */
  public static void addSweep(
      Plugins plugins, SweepTable sweep, int index, Metric metric, int colour, OutputFolder files) {
    String name = FileNames.numbered(index, sweep.name());
    files.table(name, sweep.table());
    attempt(() -> SweepCharts.lines(sweep, metric, colour))
        .ifPresent(figure -> files.figure(name + "-lines", figure));
    Findings.of(plugins, sweep, colour)
        .forEach(
            maker ->
                attempt(maker)
                    .ifPresent(
                        figure ->
                            files.figure(name + "-" + FileNames.slug(figure.title()), figure)));
    attempt(() -> SweepCharts.heatMap(sweep, metric))
        .ifPresent(figure -> files.figure(name + "-heat-map", figure));
  }
}
