package org.schedwright.model.table;

/** Fills a column. It hands its values over in {@link #build}, and is empty afterwards. */
public sealed interface ColumnBuilder
    permits LongColumn.Builder, DoubleColumn.Builder, TextColumn.Builder {
  /** Copies a value from a column of the same type. */
  void copy(int row, Column from, int fromRow);

  Column build(int size);

  /** The array length that holds a row, with room to grow. */
  static int capacity(int row) {
    return row + row / 2 + 16;
  }
}
