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
import java.util.stream.Collectors;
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

  private final Scene scene;
  private final List<Map<Metric, Double>> values;
  private final List<Metric> metrics;

  /** From the nearest to the record to the farthest. */
  private final List<RecordGap> gaps;

  Comparison(Scene scene) {
    this.scene = scene;
    values =
        IntStream.range(0, scene.size()).mapToObj(scenario -> Metrics.of(scene, scenario)).toList();
    metrics = values.stream().flatMap(row -> row.keySet().stream()).distinct().toList();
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
                                + " are nearer, so the likely cause is the policy."));
  }

  public List<Metric> metrics() {
    return metrics;
  }

  /** NaN if the scenario has no such figure. */
  public double value(int scenario, Metric metric) {
    return values.get(scenario).getOrDefault(metric, Double.NaN);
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
    double base = value(scene.baseline(), metric);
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
    return cost(scenario, metric) < cost(scene.baseline(), metric);
  }

  /** True for the best, and for those that read the same. Nobody is best if all read the same. */
  public boolean isBest(int scenario, Metric metric) {
    List<Integer> rivals =
        IntStream.range(0, scene.size())
            .filter(other -> !Double.isNaN(cost(other, metric)))
            .boxed()
            .toList();
    return rivals.stream().map(other -> format(other, metric)).distinct().count() > 1
        && format(scenario, metric)
            .equals(
                format(
                    Collections.min(
                        rivals, Comparator.comparingDouble(other -> cost(other, metric))),
                    metric));
  }

  private double cost(int scenario, Metric metric) {
    return switch (metric.better()) {
      case LOWER -> value(scenario, metric);
      case HIGHER -> -value(scenario, metric);
      case NEITHER -> Double.NaN;
    };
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
    List<String> notes = new ArrayList<>(List.of(basis()));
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

  private String basis() {
    String focus = scene.describeFocus().isEmpty() ? "" : " (" + scene.describeFocus() + ")";
    if (!scene.paired()) {
      return scene.size() == 1
          ? "No job ran."
          : "These scenarios ran no job in common, so each is measured on its own jobs"
              + focus
              + ".";
    }
    String jobs = Unit.count(scene.rows(0, Scene.Scope.COMPARED).length, "job");
    String leftOut =
        IntStream.range(0, scene.size())
            .filter(scenario -> scene.leftOut(scenario) > 0)
            .mapToObj(
                scenario ->
                    Unit.count(scene.leftOut(scenario)) + " in " + nameOf(scene.get(scenario)))
            .collect(Collectors.joining(", "));
    return (scene.size() == 1
            ? "Measured on " + jobs
            : "Compared on " + jobs + " that every scenario ran")
        + focus
        + (leftOut.isEmpty() ? "." : ". That leaves out " + leftOut + ".");
  }

  /** In a sentence, a name of several words needs quotes. */
  private static String nameOf(ScenarioResult result) {
    return result.name().contains(" ") ? "“" + result.name() + "”" : result.name();
  }
}
