package org.schedwright.model.table;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.schedwright.model.LogClock;

/** Builds a table with a row for each of some things. */
public final class TableOf<T> {
  private final List<T> rows;
  private final List<Column> columns = new ArrayList<>();

  public TableOf(List<T> rows) {
    this.rows = rows;
  }

  /** With a row for each number below the count. */
  public static TableOf<Integer> range(int count) {
    return new TableOf<>(IntStream.range(0, count).boxed().toList());
  }

  public TableOf<T> text(Field field, Function<T, String> value) {
    columns.add(TextColumn.of(field, rows.size(), row -> value.apply(rows.get(row))));
    return this;
  }

  public TableOf<T> number(Field field, ToDoubleFunction<T> value) {
    columns.add(DoubleColumn.of(field, rows.size(), row -> value.applyAsDouble(rows.get(row))));
    return this;
  }

  public DataTable build(String title, LogClock clock) {
    return new DataTable(title, clock, columns);
  }
}
