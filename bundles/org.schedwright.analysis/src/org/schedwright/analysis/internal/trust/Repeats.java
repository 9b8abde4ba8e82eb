package org.schedwright.analysis.internal.trust;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.Evidence;
import org.schedwright.analysis.Interval;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Trust;
import org.schedwright.analysis.Verdict;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;

/**
 * A comparison made again and again, with all scenarios sharing each draw.
 *
 * @param draws for each draw, each scenario's metrics
 * @param how such as "submit times shaken by up to 1 min"
 */
public record Repeats(
    List<String> scenarios,
    int baseline,
    List<List<Comparison.Figures>> draws,
    boolean resampled,
    String how) {
  private record Cell(int scenario, Metric metric) {}

  private double[] values(int scenario, ToDoubleFunction<Comparison.Figures> figure) {
    return draws.stream().map(draw -> draw.get(scenario)).mapToDouble(figure).toArray();
  }

  private Evidence evidence(int scenario) {
    return new Evidence(
        draws.stream().map(draw -> draw.get(scenario)).toList(),
        resampled,
        List.of(),
        0,
        Trust.SIZE);
  }

  public Interval value(int scenario, Metric metric) {
    return Interval.of(
        values(scenario, both -> both.own().getOrDefault(metric, Double.NaN)),
        resampled ? Metrics.blocks(draws.get(0).get(scenario).own()) : 0);
  }

  public Interval difference(int scenario, Metric metric) {
    return Judge.difference(evidence(scenario), metric);
  }

  /** None for the baseline itself, or if the draws did not differ. */
  public Verdict verdict(int scenario, Metric metric) {
    return scenario == baseline || !vary()
        ? Verdict.UNJUDGED
        : Judge.verdict(evidence(scenario), metric);
  }

  private boolean vary() {
    return draws.stream().anyMatch(draw -> !draw.equals(draws.get(0)));
  }

  /** Such as "42 min ± 2 min, better". */
  public String format(int scenario, Metric metric) {
    String verdict = verdict(scenario, metric).label();
    return value(scenario, metric).format(metric.field().unit())
        + (verdict.isEmpty() ? "" : ", " + verdict);
  }

  public String note() {
    return Unit.count(draws.size(), "repeat")
        + " of the whole log with "
        + how
        + (vary()
            ? " give the 95% intervals. In each repeat, every scenario is compared with "
                + scenarios.get(baseline)
                + "."
            : " all came out the same, so they say nothing of how sure a result is.");
  }

  public List<Metric> metrics() {
    return draws.get(0).stream()
        .flatMap(both -> both.own().keySet().stream())
        .distinct()
        .filter(
            metric ->
                !Metrics.LOSSES.contains(metric)
                    || draws.stream()
                        .flatMap(List::stream)
                        .anyMatch(both -> both.own().getOrDefault(metric, 0.0) > 0))
        .filter(metric -> metric.better() != Metric.Better.NEITHER)
        .toList();
  }

  /** A row for each scenario and metric. Durations are seconds. */
  public DataTable table() {
    List<Cell> cells =
        IntStream.range(0, scenarios.size())
            .boxed()
            .flatMap(scenario -> metrics().stream().map(metric -> new Cell(scenario, metric)))
            .toList();
    ToDoubleFunction<Cell> scale =
        cell -> cell.metric.field().unit() == Unit.DURATION ? Durations.SECOND : 1;
    BiFunction<String, String, Field> field = (id, help) -> new Field(id, id, Unit.NUMBER, help);
    return new TableOf<>(cells)
        .text(Comparison.SCENARIO, cell -> scenarios.get(cell.scenario))
        .text(new Field("metric", "Metric", Unit.TEXT, "Its key."), cell -> cell.metric.id())
        .number(
            field.apply("mean", "Over the repeats."),
            cell -> value(cell.scenario, cell.metric).mean() / scale.applyAsDouble(cell))
        .number(
            field.apply("margin", "Half of its 95% interval."),
            cell -> value(cell.scenario, cell.metric).margin() / scale.applyAsDouble(cell))
        .number(
            field.apply("difference", "From the baseline."),
            cell -> difference(cell.scenario, cell.metric).mean() / scale.applyAsDouble(cell))
        .number(
            field.apply("differenceMargin", "Half of its paired 95% interval."),
            cell -> difference(cell.scenario, cell.metric).margin() / scale.applyAsDouble(cell))
        .text(
            new Field(
                "verdict", "Verdict", Unit.TEXT, "Better, worse, cannot tell, or drops jobs."),
            cell -> verdict(cell.scenario, cell.metric).label())
        .build("Repeats", LogClock.UNDATED);
  }

  /** For people: a row for each metric, and a column for each scenario. */
  public DataTable summary() {
    TableOf<Metric> table =
        new TableOf<>(metrics())
            .text(new Field("metric", "In the repeats", Unit.TEXT, ""), Metrics::longLabel);
    IntStream.range(0, scenarios.size())
        .forEach(
            scenario ->
                table.text(
                    new Field("scenario" + scenario, scenarios.get(scenario), Unit.TEXT, ""),
                    metric ->
                        format(scenario, metric)
                            + (verdict(scenario, metric) == Verdict.UNJUDGED
                                ? ""
                                : " ("
                                    + difference(scenario, metric).format(metric.field().unit())
                                    + ")")));
    return table.build("Repeats", LogClock.UNDATED);
  }
}
