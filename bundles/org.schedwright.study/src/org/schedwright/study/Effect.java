package org.schedwright.study;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;

/** A change against the site as it is. The results have those two scenarios, the site first. */
public record Effect(Change change, FilteredResults results) {
  public ScenarioResult result() {
    return results.get(1);
  }

  /** On the jobs that both ran. NaN if there is no such figure. */
  public double before(Metric metric) {
    return Comparison.of(results).figures(1).base().getOrDefault(metric, Double.NaN);
  }

  public double after(Metric metric) {
    return Comparison.of(results).value(1, metric);
  }

  /** Above 0 if the change is for the better. */
  public double gain(Metric metric) {
    return (before(metric) - after(metric)) * (metric.better() == Metric.Better.HIGHER ? -1 : 1);
  }

  public boolean dropsMore() {
    return Comparison.of(results).dropsMore(1);
  }

  /** Such as "mean wait falls from 44 min to 12 min (−73%)". */
  public String words(Metric metric) {
    Unit unit = metric.field().unit();
    String from = unit.format(before(metric), results.clock());
    String to = unit.format(after(metric), results.clock());
    String difference = Comparison.of(results).difference(1, metric);
    return Metrics.inSentence(metric)
        + (from.equals(to)
            ? " stays at " + to
            : (after(metric) < before(metric) ? " falls from " : " rises from ")
                + from
                + " to "
                + to
                + (difference.isEmpty() ? "" : " (" + difference + ")"));
  }

  /** One that drops jobs is best only if all do. */
  public static Effect best(List<Effect> effects, ToDoubleFunction<Effect> merit) {
    return effects.stream()
        .filter(effect -> !Double.isNaN(merit.applyAsDouble(effect)))
        .min(
            Comparator.comparing(Effect::dropsMore)
                .thenComparingDouble(effect -> -merit.applyAsDouble(effect)))
        .orElseThrow(() -> new InputException("No job is left to compare."));
  }

  /** A row for the site as it is, then one for each change. */
  public static DataTable table(
      String title, String heading, List<Effect> effects, Metric... metrics) {
    FilteredResults first = effects.get(0).results;
    TableOf<Integer> table =
        TableOf.range(effects.size() + 1)
            .text(
                new Field("change", heading, Unit.TEXT, "What was tried."),
                row -> row == 0 ? "as it is" : effects.get(row - 1).change.name());
    Stream.concat(Stream.of(metrics), Stream.of(Metrics.DROPPED))
        .distinct()
        .forEach(
            metric ->
                table.number(
                    metric.field(),
                    row ->
                        row == 0
                            ? Comparison.of(first).value(0, metric)
                            : effects.get(row - 1).after(metric)));
    return table.build(title, first.clock());
  }
}
