package org.schedwright.learning.internal.study;

import java.awt.Color;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Pick;
import org.schedwright.analysis.Place;
import org.schedwright.analysis.TimeBins;
import org.schedwright.charts.Chart;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Figures;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Scale;
import org.schedwright.charts.ScaleAxis;
import org.schedwright.charts.Series;
import org.schedwright.charts.Style;
import org.schedwright.charts.TimePlots;
import org.schedwright.charts.Viewport;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.PluginGroup;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;

/** The replay beside the record, and what each rule explains of it. */
public final class LearningCharts extends PluginGroup {
  public static final String VIEW = "Rules";

  /** A scenario whose worst week is so many times the record's would press the record flat. */
  private static final double FAR = 3;

  public LearningCharts() {
    super(Chart.class, 20);
  }

  @Override
  protected List<Chart> create() {
    return List.of(
        Chart.of(
            "waits-by-week",
            "Waits week by week",
            "The total wait of each week's jobs, in the record and in each replay. The nearer a line keeps to the record, the better the site is known.",
            new Place(VIEW, "Week by Week", 1),
            LearningCharts::byWeek),
        Chart.of(
            "rule-evidence",
            "What the rules explain",
            "The recorded wait that each learned rule accounts for, by the week in which the jobs arrived.",
            new Place(VIEW, "Evidence", 2),
            LearningCharts::evidence),
        Chart.of(
                "last-quarter",
                "The last quarter",
                "The mean wait of the log's last weeks, and what a site that was learned before them makes of their jobs. It shows how far the model can be trusted on months that it has not seen.",
                new Place("Fidelity", "Last Quarter", 0),
                LearningCharts::lastQuarter)
            .when(results -> test(results).isPresent()));
  }

  private static int record(FilteredResults results) {
    return IntStream.range(0, results.size())
        .filter(
            one ->
                results.get(one).schedule().recorded()
                    && FitPart.in(results.get(one).schedule()).isPresent())
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "This needs a learned site, with its record ticked. Choose Edit > Learn the Site from Its Log."));
  }

  private static TimeBins weeks(FilteredResults results) {
    long from = results.extent().from();
    return new TimeBins(
        from, Durations.WEEK, (int) (results.extent().length() / Durations.WEEK) + 1);
  }

  private static Column sums(
      Field field, FilteredResults results, int scenario, IntToDoubleFunction millis) {
    TimeBins bins = weeks(results);
    double[] sums = new double[bins.count()];
    Attempts attempts = results.get(scenario).attempts();
    Arrays.stream(results.rows(scenario, FilteredResults.Scope.COMPARED))
        .forEach(row -> sums[bins.indexOf(attempts.arrival()[row])] += millis.applyAsDouble(row));
    return DoubleColumn.of(field, sums);
  }

  private static ScaleAxis axis(List<Column> columns) {
    return ScaleAxis.of(
        "Total wait",
        Scale.linear(Unit.DURATION),
        0,
        1.06 * Math.max(Durations.MINUTE, Style.range(columns).getMax()));
  }

  private static Figure byWeek(Viewport view) {
    FilteredResults results = view.results();
    int record = record(results);
    TimeBins bins = weeks(results);
    List<Column> waits =
        IntStream.range(0, results.size())
            .mapToObj(
                one ->
                    sums(
                        results.get(one).field("total wait", Unit.DURATION),
                        results,
                        one,
                        results.get(one).attempts()::waited))
            .toList();
    double most = FAR * Style.range(waits.subList(record, record + 1)).getMax();
    List<Column> near =
        waits.stream().filter(one -> Style.range(List.of(one)).getMax() <= most).toList();
    XYPlot plot = Style.timePlot(results, axis(near));
    Series.stack(plot, bins, waits.subList(record, record + 1), List.of(Palette.OTHERS));
    Series.steps(plot, bins, waits, Palette.of(results), Style.line(1.3f));
    Style.legend(plot, results);
    DataTable table = bins.table("Waits week by week", results.clock(), waits);
    return TimePlots.figure(
        view,
        table.title(),
        "By the week of arrival; the record is shaded"
            + (near.size() < waits.size() ? "; far higher lines are cut off" : ""),
        plot,
        table,
        TimePlots.overlay(
            results,
            plot,
            bins,
            waits,
            FilteredResults.Scope.COMPARED,
            TimePlots.Belonging.SUBMITTED));
  }

  private static Map<String, int[]> byRule(FilteredResults results, int record, Progress progress) {
    return results
        .get(record)
        .schedule()
        .attachment(RecordAudit.class)
        .map(audit -> audit.findings(progress).byRule())
        .orElse(Map.of());
  }

  /** The jobs of the record whose wait a rule explains some of. */
  public static Pick explainedBy(String rule) {
    return new Pick(
        "Kept waiting by “" + rule + "”",
        LearnedSite.RECORD,
        FilteredResults.Scope.SUBMITTED,
        (results, record) -> {
          int[] seconds = byRule(results, record, Progress.NONE).getOrDefault(rule, new int[0]);
          return row -> row < seconds.length && seconds[row] > 0;
        });
  }

  private static Figure evidence(Viewport view) {
    FilteredResults results = view.results();
    int record = record(results);
    List<Column> parts =
        byRule(results, record, view.progress()).entrySet().stream()
            .map(
                rule ->
                    sums(
                        new Field(
                            rule.getKey(),
                            rule.getKey(),
                            Unit.DURATION,
                            "The wait that the rule explains."),
                        results,
                        record,
                        row -> (double) rule.getValue()[row] * Durations.SECOND))
            .toList();
    if (parts.isEmpty()) {
      throw new InputException(
          "No rule keeps a job from starting. An order or a way of backfilling only decides who is first.");
    }
    TimeBins bins = weeks(results);
    List<Color> colours = Palette.classes(parts.size());
    XYPlot plot = Style.timePlot(results, axis(Series.cumulative(parts)));
    Series.stack(plot, bins, parts, colours);
    Style.legend(plot, parts, colours);
    DataTable table = bins.table("What the rules explain", results.clock(), parts);
    return TimePlots.figure(
        view,
        table.title(),
        "Recorded wait, by the week of arrival",
        plot,
        table,
        TimePlots.submitted(results, record, bins, parts));
  }

  private static Figure lastQuarter(Viewport view) {
    DataTable table =
        test(view.results())
            .orElseThrow(
                () ->
                    new InputException(
                        "This needs a site that was learned from at least three weeks of its log, and that its own settings do not already explain."));
    return Figures.bars(table, "From the time before them, and their jobs without their waits", 1);
  }

  private static Optional<DataTable> test(FilteredResults results) {
    return results.all().stream()
        .flatMap(result -> FitPart.in(result.schedule()).stream())
        .findFirst()
        .flatMap(FitPart::test);
  }
}
