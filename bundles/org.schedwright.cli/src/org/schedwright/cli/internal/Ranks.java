package org.schedwright.cli.internal;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.SweepTable;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Figures;
import org.schedwright.model.LogClock;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;

/**
 * Policies ranked within each log. The first axis of each sweep is the policy, and any others make
 * further cases of that log.
 */
final class Ranks {
  private record Cell(String log, String variant, String policy, SweepTable.Point point) {
    String trial() {
      return variant.isEmpty() ? log : log + ", " + variant;
    }
  }

  private final List<Cell> cells;
  private final Metric metric;
  private final List<Metric> all;

  Ranks(List<SweepTable> sweeps, Metric metric) {
    this.metric = metric;
    all = sweeps.stream().flatMap(sweep -> sweep.metrics().stream()).distinct().toList();
    cells =
        sweeps.stream()
            .flatMap(
                sweep ->
                    sweep.points().keySet().stream()
                        .map(
                            point ->
                                new Cell(
                                    sweep.name(),
                                    variant(sweep, point),
                                    sweep.valueAt(point, 0),
                                    sweep.point(point))))
            .toList();
  }

  /** A flag is named where it is on, and left out where it is off. */
  private static String variant(SweepTable sweep, int point) {
    return IntStream.range(1, sweep.paths().size())
        .filter(axis -> !sweep.valueAt(point, axis).equals("false"))
        .mapToObj(
            axis ->
                sweep.noun(axis)
                    + (sweep.valueAt(point, axis).equals("true")
                        ? ""
                        : " " + sweep.valueAt(point, axis)))
        .collect(Collectors.joining(", "));
  }

  /** Within its log and variant. */
  private double rank(Cell own) {
    return Judge.rank(
        own.point,
        cells.stream().filter(other -> other.trial().equals(own.trial())).map(Cell::point).toList(),
        metric);
  }

  private static Field text(String id, String label) {
    return new Field(id, label, Unit.TEXT, "");
  }

  DataTable table() {
    TableOf<Cell> table =
        new TableOf<>(cells)
            .text(text("log", "Log"), Cell::log)
            .text(text("variant", "Variant"), Cell::variant)
            .text(text("policy", "Policy"), Cell::policy)
            .number(
                new Field("rank", "Rank", Unit.COUNT, "Within its log and variant."), this::rank)
            .number(
                new Field(
                    "margin",
                    "Margin",
                    metric.field().unit(),
                    "Half of the ranked metric's 95% interval."),
                cell -> cell.point.margin(metric));
    all.forEach(one -> table.number(one.field(), cell -> cell.point.value(one)));
    return table.build("Ranks", LogClock.UNDATED);
  }

  private List<String> distinct(Function<Cell, String> name) {
    return cells.stream().map(name).distinct().toList();
  }

  private Optional<Cell> cell(String trial, String policy) {
    return cells.stream()
        .filter(cell -> cell.trial().equals(trial) && cell.policy.equals(policy))
        .findFirst();
  }

  DataTable summary() {
    List<String> trials = distinct(Cell::trial);
    TableOf<Integer> table =
        TableOf.range(trials.size() + 1)
            .text(
                text("log", Metrics.longLabel(metric) + " (rank)"),
                row -> row < trials.size() ? trials.get(row) : "Mean rank");
    for (String policy : distinct(Cell::policy)) {
      double mean =
          cells.stream()
              .filter(cell -> cell.policy.equals(policy))
              .mapToDouble(this::rank)
              .average()
              .orElse(Double.NaN);
      String last = Unit.NUMBER.format(mean, LogClock.UNDATED);
      table.text(
          text(policy, policy),
          row ->
              row == trials.size()
                  ? last
                  : cell(trials.get(row), policy).map(this::describe).orElse(""));
    }
    return table.build("Ranks", LogClock.UNDATED);
  }

  private String describe(Cell cell) {
    String rank = Unit.COUNT.format(rank(cell), LogClock.UNDATED);
    return cell.point.interval(metric).format(metric.field().unit()) + " (" + rank + ")";
  }

  private DataTable byPolicy(ToDoubleFunction<SweepTable.Point> figure) {
    TableOf<String> table =
        new TableOf<>(distinct(Cell::trial)).text(text("log", ""), trial -> trial);
    distinct(Cell::policy)
        .forEach(
            policy ->
                table.number(
                    new Field(policy, policy, metric.field().unit(), ""),
                    trial ->
                        cell(trial, policy)
                            .map(cell -> figure.applyAsDouble(cell.point))
                            .orElse(Double.NaN)));
    return table.build("Policies across logs", LogClock.UNDATED);
  }

  Figure figure() {
    return Figures.intervals(
        byPolicy(point -> point.value(metric)),
        byPolicy(point -> point.margin(metric)),
        Metrics.longLabel(metric));
  }
}
