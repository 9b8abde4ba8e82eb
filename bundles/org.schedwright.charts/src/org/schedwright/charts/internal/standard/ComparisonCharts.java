package org.schedwright.charts.internal.standard;

import java.awt.geom.Ellipse2D;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Interval;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.internal.trust.Repeats;
import org.schedwright.analysis.internal.trust.StudyFacts;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Figures;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Series;
import org.schedwright.charts.Style;
import org.schedwright.model.LogClock;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;

/**
 * The two charts of a scheduling paper: a metric by policy, and one metric against another.
 *
 * @param repeats they give the error bars
 * @param cases by the scenario's name
 * @param choices the study's, which name the metrics
 */
public record ComparisonCharts(
    FilteredResults results,
    Optional<Repeats> repeats,
    Map<String, StudyFacts.Case> cases,
    Map<String, String> choices) {
  public static final String METRIC = "compare.metric";
  public static final String AGAINST = "compare.against";

  /** Those that can be chosen. */
  public List<Metric> metrics() {
    return Comparison.of(results).metrics().stream()
        .filter(metric -> metric.better() != Metric.Better.NEITHER)
        .toList();
  }

  public Metric chosen(String key) {
    return metrics().stream()
        .filter(metric -> metric.id().equals(choices.get(key)))
        .findFirst()
        .orElse(key.equals(METRIC) ? Metrics.SLOWDOWN : Metrics.MAX_WAIT);
  }

  private StudyFacts.Case caseOf(int scenario) {
    String name = results.get(scenario).name();
    return cases.getOrDefault(name, new StudyFacts.Case("", name));
  }

  /** Over the repeats, or else of the one run, with no margin. */
  private Interval value(int scenario, Metric metric) {
    String name = results.get(scenario).name();
    return repeats
        .filter(found -> found.scenarios().contains(name))
        .map(found -> found.value(found.scenarios().indexOf(name), metric))
        .orElse(new Interval(Comparison.of(results).value(scenario, metric), Double.NaN));
  }

  private List<Integer> all() {
    return IntStream.range(0, results.size()).boxed().toList();
  }

  private List<String> distinct(Function<StudyFacts.Case, String> part) {
    return all().stream().map(this::caseOf).map(part).distinct().toList();
  }

  /** With several logs, a row for each, unless two scenarios would then share a dot. */
  private DataTable byPolicy(Metric metric, ToDoubleFunction<Interval> figure) {
    String title = Metrics.longLabel(metric) + " by policy";
    List<StudyFacts.Case> own = all().stream().map(this::caseOf).toList();
    if (distinct(StudyFacts.Case::log).size() == 1 || Set.copyOf(own).size() < own.size()) {
      return new TableOf<>(all())
          .text(Comparison.SCENARIO, scenario -> results.get(scenario).name())
          .number(metric.field(), scenario -> figure.applyAsDouble(value(scenario, metric)))
          .build(title, LogClock.UNDATED);
    }
    TableOf<String> table =
        new TableOf<>(distinct(StudyFacts.Case::log))
            .text(new Field("log", "Log", Unit.TEXT, "The workload."), log -> log);
    for (String policy : distinct(StudyFacts.Case::policy)) {
      table.number(
          new Field(policy, policy, metric.field().unit(), ""),
          log -> {
            int scenario = own.indexOf(new StudyFacts.Case(log, policy));
            return scenario < 0 ? Double.NaN : figure.applyAsDouble(value(scenario, metric));
          });
    }
    return table.build(title, LogClock.UNDATED);
  }

  public Figure byPolicy() {
    Metric metric = chosen(METRIC);
    DataTable means = byPolicy(metric, Interval::mean);
    DataTable margins = byPolicy(metric, Interval::margin);
    Figure figure = Figures.intervals(means, margins, Metrics.longLabel(metric));
    Stream<Column> further =
        Series.values(margins).stream()
            .map(
                column ->
                    DoubleColumn.of(
                        new Field(
                            column.field().id() + "Margin",
                            column.field().label() + " ±",
                            column.field().unit(),
                            "Half of the 95% interval."),
                        column.size(),
                        column::number));
    var data =
        new DataTable(
            means.title(),
            means.clock(),
            Stream.concat(means.columns().stream(), further).toList());
    return new Figure(figure.chart(), () -> data, false, figure.probe());
  }

  /** Lower is better. */
  private double cost(int scenario, Metric metric) {
    return value(scenario, metric).mean() * (metric.better() == Metric.Better.HIGHER ? -1 : 1);
  }

  /**
   * No other scenario on its log is as good in both and better in one. One that drops jobs is never
   * best.
   */
  private boolean isBest(int scenario, List<Metric> both) {
    Predicate<Integer> counts = one -> !Judge.dropsMore(results, one);
    return counts.test(scenario)
        && all().stream()
            .filter(counts)
            .filter(other -> caseOf(other).log().equals(caseOf(scenario).log()))
            .noneMatch(
                other ->
                    both.stream().allMatch(metric -> cost(other, metric) <= cost(scenario, metric))
                        && both.stream()
                            .anyMatch(metric -> cost(other, metric) < cost(scenario, metric)));
  }

  public Figure tradeOffs() {
    List<Metric> both = List.of(chosen(AGAINST), chosen(METRIC));
    List<Integer> shown =
        all().stream()
            .filter(
                scenario -> both.stream().noneMatch(metric -> Double.isNaN(cost(scenario, metric))))
            .sorted(Comparator.comparing(scenario -> !isBest(scenario, both)))
            .toList();
    var table = new TableOf<>(shown);
    both.forEach(
        metric ->
            table.number(
                new Field(
                    metric.id(),
                    Metrics.longLabel(metric),
                    metric.field().unit(),
                    metric.field().help()),
                scenario -> value(scenario, metric).mean()));
    DataTable data =
        table
            .text(Comparison.SCENARIO, scenario -> results.get(scenario).name())
            .text(
                new Field(
                    "best",
                    "Best trade-off",
                    Unit.TEXT,
                    "No other scenario is better in one metric and as good in the other."),
                scenario -> isBest(scenario, both) ? "yes" : "no")
            .build("Trade-offs", LogClock.UNDATED);
    Figure figure =
        Figures.scatter(data, Style.subtitle("Ringed: no other is better in both", results, false));
    int best = (int) shown.stream().filter(scenario -> isBest(scenario, both)).count();
    DataTable ringed = data.select(Rows.all(best));
    XYLineAndShapeRenderer rings =
        Series.lines(
            figure.chart().getXYPlot(),
            Rows.values(Rows.all(best), ringed.columns().get(0)::number),
            ringed.columns().subList(1, 2),
            List.of(Palette.VERMILION));
    rings.setDefaultLinesVisible(false);
    rings.setDefaultShapesVisible(true);
    rings.setDefaultShapesFilled(false);
    rings.setSeriesShape(0, new Ellipse2D.Double(-6.5, -6.5, 13, 13));
    return figure;
  }
}
