package org.schedwright.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Unit;

/** Aligned columns for people to read. */
public final class TextTable {
  private final List<List<String>> rows = new ArrayList<>();
  private final int leftAligned;
  private boolean lastIsText;

  /** The first so many columns are aligned to the left, and the others to the right. */
  public TextTable(int leftAligned) {
    this.leftAligned = leftAligned;
  }

  public void add(String... cells) {
    add(Stream.of(cells));
  }

  public void add(Stream<String> cells) {
    rows.add(cells.map(cell -> cell.replace('\n', ' ')).toList());
  }

  /** A column per scenario, since there are more metrics than fit across a terminal. */
  public static TextTable of(FilteredResults results) {
    Comparison comparison = Comparison.of(results);
    var table = new TextTable(1);
    table.add(Stream.concat(Stream.of(""), results.all().stream().map(ScenarioResult::name)));
    for (Metric metric : comparison.metrics()) {
      table.add(
          Stream.concat(
              Stream.of(Metrics.longLabel(metric)),
              IntStream.range(0, results.size())
                  .mapToObj(scenario -> comparison.format(scenario, metric))));
    }
    return table;
  }

  public static TextTable of(DataTable data) {
    var table =
        new TextTable(
            (int)
                data.columns().stream()
                    .takeWhile(column -> column.field().unit() == Unit.TEXT)
                    .count());
    table.lastIsText = data.columns().get(data.columns().size() - 1).field().unit() == Unit.TEXT;
    table.add(data.columns().stream().map(column -> column.field().label()));
    IntStream.range(0, data.size())
        .forEach(
            row ->
                table.add(data.columns().stream().map(column -> column.format(row, data.clock()))));
    return table;
  }

  @Override
  public String toString() {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    rows.forEach(
        row ->
            IntStream.range(0, row.size())
                .forEach(i -> widths[i] = Math.max(widths[i], row.get(i).length())));
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(
                        i -> {
                          String padding = " ".repeat(widths[i] - row.get(i).length());
                          return i < leftAligned || lastIsText && i == widths.length - 1
                              ? row.get(i) + padding
                              : padding + row.get(i);
                        })
                    .collect(Collectors.joining("  "))
                    .stripTrailing())
        .collect(Collectors.joining("\n"));
  }
}
