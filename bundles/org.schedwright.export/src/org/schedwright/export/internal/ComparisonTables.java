package org.schedwright.export.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Interval;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.internal.trust.Repeats;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;

/** The comparison as it is exported, with the intervals of its repeats where it has any. */
public record ComparisonTables(FilteredResults results, Optional<Repeats> repeats) {
  private Optional<Interval> interval(int scenario, Metric metric) {
    String name = results.get(scenario).name();
    return repeats
        .filter(found -> found.scenarios().contains(name))
        .map(found -> found.value(found.scenarios().indexOf(name), metric));
  }

  /** The one run's figures come first, and then each one's bounds over the repeats. */
  public DataTable data() {
    DataTable table = Comparison.of(results).table();
    List<Column> columns = new ArrayList<>(table.columns());
    for (Metric metric : repeats.map(Repeats::metrics).orElse(List.of())) {
      for (String end : List.of("Low", "High")) {
        var field =
            new Field(
                metric.id() + end,
                metric.field().label() + ", " + end.toLowerCase(Locale.ROOT),
                metric.field().unit(),
                "An end of the 95% interval over the repeats.");
        columns.add(
            DoubleColumn.of(
                field,
                results.size(),
                scenario ->
                    interval(scenario, metric)
                        .map(found -> found.mean() + (end.equals("Low") ? -1 : 1) * found.margin())
                        .orElse(Double.NaN)));
      }
    }
    return new DataTable(table.title(), table.clock(), columns);
  }

  /** For a paper, with the columns of these ids or else the usual ones. */
  public String latex(List<String> columns) {
    Comparison comparison = Comparison.of(results);
    TableOf<Integer> table =
        TableOf.range(results.size())
            .text(Comparison.SCENARIO, scenario -> results.get(scenario).name());
    for (Metric metric :
        columns.isEmpty()
            ? Metrics.USUAL
            : comparison.metrics().stream()
                .filter(known -> columns.contains(known.id()))
                .toList()) {
      table.text(
          new Field(metric.id(), Metrics.longLabel(metric), Unit.TEXT, ""),
          scenario ->
              interval(scenario, metric)
                  .map(found -> found.format(metric.field().unit()))
                  .orElse(comparison.format(scenario, metric)));
    }
    return Latex.of(table.build("Comparison", results.clock()));
  }
}
