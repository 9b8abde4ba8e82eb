package org.schedwright.analysis.internal;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** Scenarios by metrics, with differences from the baseline and the best of each. */
public final class Comparison {
  public static final Field SCENARIO =
      new Field("name", "Scenario", Unit.TEXT, "The scenario's name.");

  /** A scenario's metrics, and the baseline's on the jobs that the two share. */
  public record Figures(Map<Metric, Double> own, Map<Metric, Double> base) {}

  private final Scene scene;
  private final List<Figures> values;
  private final List<Metric> metrics;

  /** From the nearest to the record to the farthest. */
  private final List<RecordGap> gaps;

  Comparison(Scene scene) {
    this.scene = scene;
    Map<Metric, Double> base = Metrics.of(scene, scene.baseline());
    values =
        IntStream.range(0, scene.size())
            .mapToObj(
                scenario ->
                    new Figures(
                        scenario == scene.baseline() ? base : Metrics.of(scene, scenario),
                        scene.lacksJobs(scenario)
                            ? Metrics.of(scene.against(scenario), scene.baseline())
                            : base))
            .toList();
    List<Metric> all =
        values.stream().flatMap(row -> row.own.keySet().stream()).distinct().toList();
    boolean losses =
        values.stream().anyMatch(row -> row.own.getOrDefault(Metrics.DROPPED, 0.0) > 0);
    // Losses stand beside the mean wait, unless there are none.
    metrics =
        all.stream()
            .sorted(Comparator.comparing(metric -> !losses && Metrics.LOSSES.contains(metric)))
            .toList();
    gaps =
        scene.results().stream()
            .flatMap(result -> RecordGap.of(result).stream())
            .sorted(Comparator.comparing(RecordGap::isFar).thenComparingDouble(RecordGap::factor))
            .toList();
  }

  /** Present if no replay of the log comes near the recorded waits. The notes repeat it. */
  public Optional<String> warning() {
    return gaps.stream().findFirst().filter(RecordGap::isFar).map(RecordGap::warning);
  }

  private Optional<String> gapNote() {
    return warning()
        .or(
            () ->
                gaps.stream()
                    .filter(RecordGap::isFar)
                    .map(RecordGap::scenario)
                    .reduce((a, b) -> a + ", " + b)
                    .map(
                        far ->
                            "The waits in "
                                + far
                                + " are far from the record. Those in "
                                + gaps.get(0).scenario()
                                + " are nearer, on the same jobs and machine, so the likely cause is the policy."));
  }

  public List<Metric> metrics() {
    return metrics;
  }

  /** NaN if the scenario has no such figure. */
  public double value(int scenario, Metric metric) {
    return valueIn(values.get(scenario).own, metric);
  }

  private static double valueIn(Map<Metric, Double> figures, Metric metric) {
    return metric.equals(Metrics.USEFUL)
        ? Metrics.judged(figures, Metrics.UTILISATION)
        : figures.getOrDefault(metric, Double.NaN);
  }

  public Figures figures(int scenario) {
    return values.get(scenario);
  }

  /** True if it drops more jobs than the baseline, so that its other gains are bought with them. */
  public boolean dropsMore(int scenario) {
    return value(scenario, Metrics.DROPPED)
        > tolerated(value(scene.baseline(), Metrics.DROPPED), scene.get(scene.baseline()));
  }

  /** The record drops nothing, so beside it a replay may drop what every replay does. */
  private double tolerated(double dropped, ScenarioResult rival) {
    return rival.schedule().recorded() ? fewestDropped() : dropped;
  }

  private double fewestDropped() {
    return IntStream.range(0, scene.size())
        .filter(one -> !scene.get(one).schedule().recorded())
        .mapToDouble(one -> value(one, Metrics.DROPPED))
        .min()
        .orElse(0);
  }

  public String format(int scenario, Metric metric) {
    return metric.field().unit().format(value(scenario, metric), scene.clock());
  }

  /**
   * Against the baseline, such as "−63%", "×52" or "+1.5 pt". Empty if there is no difference to
   * speak of.
   */
  public String difference(int scenario, Metric metric) {
    double value = value(scenario, metric);
    double base = valueIn(values.get(scenario).base, metric);
    if (metric.better() == Metric.Better.NEITHER || Double.isNaN(value - base)) {
      return "";
    }
    if (metric.field().unit() == Unit.FRACTION) {
      return signed(100 * (value - base), 1, " pt");
    }
    if (base == 0) {
      return value == 0 ? "" : "from 0";
    }
    // A value that is not zero gets the decimals that keep it from rounding to −100%.
    int decimals = value > 0 && base / value >= 200 ? 1 + (int) Math.log10(base / value / 200) : 0;
    return value / base >= 10
        ? "×" + Unit.count(Math.round(value / base))
        : signed(100 * (value / base - 1), decimals, "%");
  }

  private static String signed(double amount, int decimals, String unit) {
    BigDecimal rounded = BigDecimal.valueOf(amount).setScale(decimals, RoundingMode.HALF_UP);
    return rounded.signum() == 0 ? "" : (rounded.signum() > 0 ? "+" : "−") + rounded.abs() + unit;
  }

  public boolean isBetterThanBaseline(int scenario, Metric metric) {
    return cost(values.get(scenario).own, metric) < cost(values.get(scenario).base, metric)
        && !dropsMore(scenario);
  }

  /**
   * True for the best, and for those that read the same. Nobody is best if all read the same, nor
   * is one that drops more jobs than another.
   */
  public boolean isBest(int scenario, Metric metric) {
    IntFunction<String> text =
        one -> metric.field().unit().format(judged(values.get(one).own, metric), scene.clock());
    List<Integer> measured =
        IntStream.range(0, scene.size())
            .filter(other -> !Double.isNaN(cost(values.get(other).own, metric)))
            .boxed()
            .toList();
    List<Integer> rivals =
        measured.stream()
            .filter(other -> value(other, Metrics.DROPPED) <= fewestDropped())
            .toList();
    return rivals.contains(scenario)
        && measured.stream().map(text::apply).distinct().count() > 1
        && text.apply(scenario)
            .equals(
                text.apply(
                    Collections.min(
                        rivals,
                        Comparator.comparingDouble(other -> cost(values.get(other).own, metric)))));
  }

  private static double judged(Map<Metric, Double> figures, Metric metric) {
    return valueIn(figures, metric.equals(Metrics.UTILISATION) ? Metrics.USEFUL : metric);
  }

  private static double cost(Map<Metric, Double> figures, Metric metric) {
    return switch (metric.better()) {
      case LOWER -> judged(figures, metric);
      case HIGHER -> -judged(figures, metric);
      case NEITHER -> Double.NaN;
    };
  }

  /**
   * A row for each scenario but the baseline: its figures less the baseline's, on the jobs that the
   * two share.
   */
  public DataTable differences() {
    var table =
        new TableOf<>(
                IntStream.range(0, scene.size())
                    .filter(one -> one != scene.baseline())
                    .boxed()
                    .toList())
            .text(SCENARIO, one -> scene.get(one).name());
    metrics.stream()
        .filter(metric -> metric.better() != Metric.Better.NEITHER)
        .forEach(
            metric ->
                table.number(
                    metric.field(),
                    one -> value(one, metric) - valueIn(values.get(one).base, metric)));
    return table.build("Differences", scene.clock());
  }

  public DataTable table() {
    List<Column> columns = new ArrayList<>();
    columns.add(TextColumn.of(SCENARIO, scene.size(), scenario -> scene.get(scenario).name()));
    metrics.forEach(
        metric ->
            columns.add(
                DoubleColumn.of(
                    metric.field(), scene.size(), scenario -> value(scenario, metric))));
    return new DataTable("Comparison", scene.clock(), columns);
  }

  /**
   * Which jobs were compared and which were not, then each assumption with the scenarios that make
   * it.
   */
  public List<String> notes() {
    List<String> notes = new ArrayList<>(new ComparisonBasis(scene, this).notes());
    gapNote().ifPresent(notes::add);
    Map<String, List<String>> makers = new LinkedHashMap<>();
    scene
        .results()
        .forEach(
            result ->
                result
                    .assumptions()
                    .forEach(
                        text ->
                            makers
                                .computeIfAbsent(text, unseen -> new ArrayList<>())
                                .add(nameOf(result))));
    makers.forEach(
        (text, names) ->
            notes.add(
                names.size() == scene.size()
                    ? text
                    : "In "
                        + String.join(", ", names)
                        + ", "
                        + Character.toLowerCase(text.charAt(0))
                        + text.substring(1)));
    return notes;
  }

  /** In a sentence, a name of several words needs quotes. */
  static String nameOf(ScenarioResult result) {
    return result.name().contains(" ") ? "“" + result.name() + "”" : result.name();
  }
}
