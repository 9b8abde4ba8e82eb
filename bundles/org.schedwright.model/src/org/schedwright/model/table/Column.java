package org.schedwright.model.table;

import org.schedwright.model.LogClock;

/** An immutable column. A missing value is marked as such, and never reads as 0. */
public sealed interface Column permits LongColumn, DoubleColumn, TextColumn {
  Field field();

  int size();

  boolean isMissing(int row);

  /** NaN if the value is missing or is text. */
  double number(int row);

  /** The given rows, in the given order. Row -1 gives a missing value. */
  Column select(int[] rows);

  /** For people to read. */
  default String format(int row, LogClock clock) {
    return field().unit().format(number(row), clock);
  }
}
