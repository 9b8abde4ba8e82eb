package org.schedwright.sla.internal.charts;

import java.awt.Color;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Pick;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Hit;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Series;
import org.schedwright.charts.Style;
import org.schedwright.charts.Viewport;
import org.schedwright.model.InputException;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.sla.internal.audit.AuditTables;
import org.schedwright.sla.internal.audit.Costs;
import org.schedwright.sla.internal.audit.Violations;

/** Charts with a row for each class in each scenario. A class's rows stand together. */
final class ClassCharts {
  static final List<Color> FATES =
      IntStream.of(0x88CCEE, 0xD55E00, 0x661100, 0xDDCC77, 0x332288, 0xDDDDDD)
          .mapToObj(Color::new)
          .toList();

  /** One class in a scenario's own table, which has a row for each of its classes. */
  private record Row(String scenario, Grouping classes, DataTable table, int index) {
    String serviceClass() {
      return classes.labels().get(index);
    }
  }

  private final List<Row> rows;

  private ClassCharts(
      List<FilteredResults> scenarios, Function<FilteredResults, DataTable> tableOf) {
    rows =
        scenarios.stream()
            .flatMap(one -> rows(one, tableOf.apply(one)).stream())
            .sorted(Comparator.comparingInt(Row::index))
            .toList();
  }

  private static List<Row> rows(FilteredResults led, DataTable table) {
    Grouping classes = new Violations(led).byClass();
    return IntStream.range(0, table.size())
        .mapToObj(index -> new Row(name(led), classes, table, index))
        .toList();
  }

  private static String name(FilteredResults led) {
    return led.get(led.lead()).name();
  }

  /** The results as led by each scenario that has a contract. */
  private static List<FilteredResults> withContracts(FilteredResults results) {
    return new AuditTables(results).scenarios().stream().map(results::ledBy).toList();
  }

  private boolean hasOneScenario() {
    return rows.stream().map(Row::scenario).distinct().count() == 1;
  }

  private Grouping labelled() {
    Grouping first = rows.get(0).classes;
    return new Grouping(
        first.name(),
        rows.stream()
            .map(row -> row.serviceClass() + (hasOneScenario() ? "" : " in " + row.scenario))
            .toList(),
        first.classifier());
  }

  private DataTable table() {
    DataTable first = rows.get(0).table;
    TableOf<Row> all = new TableOf<>(rows).text(first.columns().get(0).field(), Row::serviceClass);
    IntStream.range(1, first.columns().size())
        .forEach(
            i ->
                all.number(
                    first.columns().get(i).field(),
                    row -> row.table.columns().get(i).number(row.index)));
    return all.text(Comparison.SCENARIO, Row::scenario).build(first.title(), first.clock());
  }

  private static List<Column> numbers(DataTable table) {
    return table.columns().subList(1, table.columns().size() - 1);
  }

  private Figure figure(
      DataTable table, String subtitle, XYPlot plot, FilteredResults.Scope scope) {
    return new Figure(
        Style.chart(table.title(), subtitle, plot),
        () -> table,
        false,
        (position, level) -> {
          int place = (int) Math.max(0, Math.min(rows.size() - 1, Math.round(position)));
          Row row = rows.get(place);
          Pick pick = row.classes.pick(row.index, row.scenario, scope);
          return Optional.of(
              new Hit.OfJobs(
                  Series.tooltip(labelled().labels().get(place), numbers(table), place), pick));
        });
  }

  static Figure fates(Viewport view) {
    var chart = new ClassCharts(withContracts(view.results()), led -> new Violations(led).fates());
    DataTable table = chart.table();
    List<Column> counts = numbers(table);
    List<Column> parts = counts.stream().map(column -> share(column, counts)).toList();
    Grouping classes = chart.labelled();
    return chart.figure(
        table,
        Style.subtitle(
            chart.hasOneScenario() ? chart.rows.get(0).scenario : "", view.results(), false),
        Series.stackedBars(
            classes.name(), classes.labels(), "Jobs that asked for it", parts, FATES),
        FilteredResults.Scope.SUBMITTED);
  }

  private static Column share(Column count, List<Column> all) {
    return DoubleColumn.of(
        new Field(count.field().id(), count.field().label(), Unit.FRACTION, ""),
        count.size(),
        row -> count.number(row) / all.stream().mapToDouble(other -> other.number(row)).sum());
  }

  static Figure cost(Viewport view) {
    FilteredResults results = view.results();
    List<FilteredResults> enforcing =
        withContracts(results).stream().filter(Costs::isEnforced).toList();
    if (enforcing.isEmpty()) {
      throw new InputException(
          "No ticked scenario enforces the contracts, so they cost nothing. Add one under a policy such as class-first.");
    }
    var chart = new ClassCharts(enforcing, led -> Costs.waits(led, view.progress()));
    int told =
        enforcing.stream().anyMatch(led -> led.lead() == results.lead())
            ? results.lead()
            : enforcing.get(0).lead();
    DataTable table = chart.table();
    return chart.figure(
        table,
        Style.subtitle(Costs.statement(results.get(told), view.progress()), results, false),
        Series.dots(
            chart.labelled(),
            "Mean wait",
            numbers(table),
            List.of(Palette.series(0), Palette.BLUE),
            false),
        FilteredResults.Scope.COMPARED);
  }
}
