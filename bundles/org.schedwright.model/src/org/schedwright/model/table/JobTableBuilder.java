package org.schedwright.model.table;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;

/**
 * Collects jobs: {@link #addRow}, then set that row in each column that the job has a value for.
 */
public final class JobTableBuilder {
  private final Map<String, ColumnBuilder> columns = new LinkedHashMap<>();
  private int size;

  /** Returns the index of the new row. */
  public int addRow() {
    if (size == JobTable.MAX_JOBS) {
      throw new InputException(
          "There are more than " + Unit.count(JobTable.MAX_JOBS) + " jobs, which is the limit.");
    }
    return size++;
  }

  public int size() {
    return size;
  }

  public LongColumn.Builder longs(Field field) {
    return column(field, LongColumn.Builder.class, LongColumn.Builder::new);
  }

  public DoubleColumn.Builder doubles(Field field) {
    return column(field, DoubleColumn.Builder.class, DoubleColumn.Builder::new);
  }

  public TextColumn.Builder texts(Field field) {
    return column(field, TextColumn.Builder.class, TextColumn.Builder::new);
  }

  private <B extends ColumnBuilder> B column(
      Field field, Class<B> type, Function<Field, ColumnBuilder> create) {
    ColumnBuilder builder = columns.computeIfAbsent(field.id(), id -> create.apply(field));
    if (!type.isInstance(builder)) {
      throw new InputException(
          "The column \"" + field.label() + "\" holds another type of value in each of the logs.");
    }
    return type.cast(builder);
  }

  /** Adds a row for each row of the columns, which are of one length. */
  public void addAll(List<Column> source) {
    int first = size;
    int count = source.isEmpty() ? 0 : source.get(0).size();
    for (int row = 0; row < count; row++) {
      addRow();
    }
    for (Column column : source) {
      ColumnBuilder builder = like(column);
      for (int row = 0; row < count; row++) {
        builder.copy(first + row, column, row);
      }
    }
  }

  private ColumnBuilder like(Column column) {
    if (column instanceof LongColumn) {
      return longs(column.field());
    }
    return column instanceof TextColumn ? texts(column.field()) : doubles(column.field());
  }

  /** Every column, in the order of first use. */
  public List<Column> buildColumns() {
    return columns.values().stream().map(builder -> builder.build(size)).toList();
  }

  /** Columns with no value in any row are left out. */
  public JobTable build(LogClock clock) {
    return new JobTable(
        clock, size, buildColumns().stream().filter(column -> hasValue(column)).toList());
  }

  private static boolean hasValue(Column column) {
    for (int row = 0; row < column.size(); row++) {
      if (!column.isMissing(row)) {
        return true;
      }
    }
    return false;
  }
}
