package org.schedwright.analysis;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** Scenarios by metrics, with differences from the baseline and the best of each. */
public final class Comparison {
  public static final Field SCENARIO =
      new Field("name", "Scenario", Unit.TEXT, "The scenario's name.");

  /** A scenario's metrics, and the baseline's on the jobs and over the time that the two share. */
  public record Figures(Map<Metric, Double> own, Map<Metric, Double> base) {
    /** NaN if there is no such figure. */
    public double before(Metric metric) {
      return valueIn(base, metric);
    }

    public double after(Metric metric) {
      return valueIn(own, metric);
    }
  }

  private final FilteredResults results;
  private final List<Figures> values;
  private final List<Metric> metrics;

  public static Comparison of(FilteredResults results) {
    return results.cached(Comparison.class, "", () -> new Comparison(results));
  }

  private Comparison(FilteredResults results) {
    this.results = results;
    Map<Metric, Double> base = Measurements.of(results, results.baseline());
    values =
        IntStream.range(0, results.size())
            .mapToObj(
                scenario ->
                    new Figures(
                        scenario == results.baseline() ? base : Measurements.of(results, scenario),
                        differsInScope(results, scenario)
                            ? Measurements.of(results.against(scenario), results.baseline())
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
  }

  private static boolean differsInScope(FilteredResults results, int scenario) {
    return results.lacksJobs(scenario)
        || !results
            .against(scenario)
            .period(results.baseline())
            .equals(results.period(results.baseline()));
  }

  public List<Metric> metrics() {
    return metrics;
  }

  /** NaN if the scenario has no such figure. */
  public double value(int scenario, Metric metric) {
    return valueIn(values.get(scenario).own, metric);
  }

  /** Where no work is thrown away, all of the utilisation is useful. */
  static double valueIn(Map<Metric, Double> figures, Metric metric) {
    boolean allUseful = metric.equals(Metrics.USEFUL) && !figures.containsKey(metric);
    return figures.getOrDefault(allUseful ? Metrics.UTILISATION : metric, Double.NaN);
  }

  public Figures figures(int scenario) {
    return values.get(scenario);
  }

  public String format(int scenario, Metric metric) {
    return metric.field().unit().format(value(scenario, metric), results.clock());
  }

  /** Against the baseline, by this one run. */
  public Verdict verdict(int scenario, Metric metric) {
    return Judge.verdict(results, scenario, metric);
  }

  public boolean isBest(int scenario, Metric metric) {
    return Judge.isBest(results, scenario, metric);
  }

  /**
   * Against the baseline, such as "−63%", "×52" or "+1.5 pt". Empty if there is no difference to
   * speak of.
   */
  public String difference(int scenario, Metric metric) {
    return difference(metric, values.get(scenario).before(metric), value(scenario, metric));
  }

  /** The same of any two values. */
  public static String difference(Metric metric, double base, double value) {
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
        : signed(100 * (value - base) / Math.abs(base), decimals, "%");
  }

  private static String signed(double amount, int decimals, String unit) {
    BigDecimal rounded = BigDecimal.valueOf(amount).setScale(decimals, RoundingMode.HALF_UP);
    return rounded.signum() == 0 ? "" : (rounded.signum() > 0 ? "+" : "−") + rounded.abs() + unit;
  }

  /**
   * A row for each scenario but the baseline: its figures less the baseline's, on the jobs that the
   * two share.
   */
  public DataTable differences() {
    var table =
        new TableOf<>(
                IntStream.range(0, results.size())
                    .filter(one -> one != results.baseline())
                    .boxed()
                    .toList())
            .text(SCENARIO, one -> results.get(one).name());
    metrics.stream()
        .filter(metric -> metric.better() != Metric.Better.NEITHER)
        .forEach(
            metric ->
                table.number(
                    metric.field(),
                    one -> value(one, metric) - valueIn(values.get(one).base, metric)));
    return table.build("Differences", results.clock());
  }

  public DataTable table() {
    List<Column> columns = new ArrayList<>();
    columns.add(TextColumn.of(SCENARIO, results.size(), scenario -> results.get(scenario).name()));
    metrics.forEach(
        metric ->
            columns.add(
                DoubleColumn.of(
                    metric.field(), results.size(), scenario -> value(scenario, metric))));
    return new DataTable("Comparison", results.clock(), columns);
  }
}
