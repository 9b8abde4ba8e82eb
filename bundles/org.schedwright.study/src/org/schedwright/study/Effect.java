package org.schedwright.study;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.Evidence;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Ruling;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;

/**
 * A change, as the {@link Judge} sees it. The results have two scenarios: the site before the
 * change, and after it.
 */
public record Effect(Change change, FilteredResults results, Evidence evidence) {
  public ScenarioResult result() {
    return results.get(1);
  }

  private Comparison.Figures figures() {
    return Comparison.of(results).figures(1);
  }

  /** On the jobs that both ran. NaN if there is no such figure. */
  public double before(Metric metric) {
    return figures().before(metric);
  }

  public double after(Metric metric) {
    return figures().after(metric);
  }

  /** Above 0 if the change is for the better. */
  public double gain(Metric metric) {
    return Judge.merit(figures().own(), metric) - Judge.merit(figures().base(), metric);
  }

  public boolean dropsMore() {
    return Judge.dropsMore(results, 1);
  }

  /** Until the effect is {@linkplain Inquiry#confirm confirmed}, it rests on one run. */
  public Ruling ruling(Metric metric) {
    return Judge.rule(results, 1, metric, evidence);
  }

  public KeyFigure figure(Metric metric) {
    return ruling(metric).figure();
  }

  /**
   * The mean wait or, if the change splits jobs or alters their run times, the mean time to finish.
   */
  public Metric yardstick() {
    return Judge.yardstick(results, 1);
  }

  /** One that is fair to all of them. */
  public static Metric yardstick(List<Effect> effects) {
    return effects.stream()
        .map(Effect::yardstick)
        .filter(Metrics.TIME_TO_FINISH::equals)
        .findFirst()
        .orElse(Metrics.MEAN_WAIT);
  }

  /** The best first. Those that drop more jobs than the site come after all that do not. */
  public static List<Effect> ranked(List<Effect> effects, ToDoubleFunction<Effect> merit) {
    double today = Comparison.of(effects.get(0).results).value(0, Metrics.DROPPED);
    List<Effect> ranked =
        effects.stream()
            .sorted(Judge.bestFirst(effect -> effect.after(Metrics.DROPPED), today, merit))
            .toList();
    if (Double.isNaN(merit.applyAsDouble(ranked.get(0)))) {
      throw new InputException("No job is left to compare.");
    }
    return ranked;
  }

  public static Effect best(List<Effect> effects, ToDoubleFunction<Effect> merit) {
    return ranked(effects, merit).get(0);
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
