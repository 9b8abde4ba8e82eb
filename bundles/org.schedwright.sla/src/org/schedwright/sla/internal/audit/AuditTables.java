package org.schedwright.sla.internal.audit;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.model.InputException;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.sla.internal.contract.Agreements;

/**
 * The scenarios in the results against their contracts, as tables. Those with none in force are
 * left out.
 */
public final class AuditTables {
  private static final Field OBJECTIVE =
      new Field("objective", "Objective", Unit.TEXT, "The class and what it was promised.");

  /** One objective in one scenario. */
  public record Line(int scenario, String label, ObjectiveResult standing) {}

  private record Cell(Line line, int period) {}

  private final FilteredResults results;
  private final List<Integer> scenarios;

  public AuditTables(FilteredResults results) {
    this.results = results;
    scenarios =
        IntStream.range(0, results.size())
            .filter(i -> Agreements.of(results.get(i).schedule()).exist())
            .boxed()
            .toList();
    if (scenarios.isEmpty()) {
      throw new InputException("No ticked scenario has a contract. Choose Edit > New Contract.");
    }
  }

  public List<Integer> scenarios() {
    return scenarios;
  }

  public List<Line> lines() {
    return scenarios.stream()
        .flatMap(
            i ->
                Audit.of(results, i).standings().stream()
                    .map(one -> new Line(i, Audit.of(results, i).label(one), one)))
        .sorted(Comparator.comparingInt(line -> line.standing.serviceClass))
        .toList();
  }

  private TableOf<Line> named(List<Line> lines) {
    return new TableOf<>(lines)
        .text(OBJECTIVE, Line::label)
        .text(Comparison.SCENARIO, line -> results.get(line.scenario).name());
  }

  public DataTable objectives() {
    TableOf<Line> table =
        named(lines())
            .number(
                new Field("holds", "Holds", Unit.FLAG, "Whether there was no violation."),
                line -> line.standing.sum(line.standing::violations) == 0 ? 1 : 0);
    Stream.of(ObjectiveFigure.values())
        .filter(figure -> figure != ObjectiveFigure.TARGET)
        .forEach(figure -> table.number(figure.metric().field(), line -> figure.of(line.standing)));
    return table.build("Objectives", results.clock());
  }

  public DataTable periods() {
    List<Cell> cells =
        lines().stream()
            .flatMap(
                line ->
                    IntStream.range(0, line.standing.periods())
                        .filter(period -> !Double.isNaN(line.standing.attainment(period)))
                        .mapToObj(period -> new Cell(line, period)))
            .toList();
    return new TableOf<>(cells)
        .text(OBJECTIVE, cell -> cell.line.label)
        .text(Comparison.SCENARIO, cell -> results.get(cell.line.scenario).name())
        .number(
            new Field("from", "Period from", Unit.INSTANT, "When the accounting period begins."),
            cell -> cell.line.standing.span(cell.period).from())
        .number(
            ObjectiveFigure.ATTAINMENT.metric().field(),
            cell -> cell.line.standing.attainment(cell.period))
        .number(
            ObjectiveFigure.TARGET.metric().field(), cell -> cell.line.standing.objective.target())
        .number(
            ObjectiveFigure.VIOLATIONS.metric().field(),
            cell -> cell.line.standing.violations(cell.period))
        .number(
            ObjectiveFigure.PENALTY.metric().field(),
            cell -> cell.line.standing.penalty(cell.period))
        .build("Attainment per period", results.clock());
  }

  /** A row per scenario. */
  public DataTable money() {
    var table = new TableOf<>(scenarios).text(Comparison.SCENARIO, i -> results.get(i).name());
    Stream.of(Audit.REVENUE, Audit.PENALTIES, Audit.NET)
        .forEach(
            metric -> table.number(metric.field(), i -> Comparison.of(results).value(i, metric)));
    return table.build("Revenue and penalties", results.clock());
  }

  /** A column per scenario, of its late jobs in each class of the grouping. */
  public DataTable lateJobs(Grouping grouping) {
    var table =
        new TableOf<>(IntStream.range(0, grouping.labels().size()).boxed().toList())
            .text(grouping.field(), grouping.labels()::get);
    for (int scenario : scenarios) {
      double[] counts = grouping.sums(results, scenario, FilteredResults.Scope.FILTERED, row -> 1);
      table.number(results.get(scenario).field("late jobs", Unit.COUNT), group -> counts[group]);
    }
    return table.build(grouping.name(), results.clock());
  }
}
