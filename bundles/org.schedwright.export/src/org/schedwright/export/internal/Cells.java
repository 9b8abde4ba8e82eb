package org.schedwright.export.internal;

import java.math.BigDecimal;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/**
 * A table as programs read it: durations in seconds, and instants in seconds on the log's own
 * clock.
 */
final class Cells {
  private Cells() {}

  /** The table's columns and, if it has dates, its first instant once more in ISO 8601. */
  static List<Cell> of(DataTable table) {
    List<Cell> cells = new ArrayList<>();
    table
        .columns()
        .forEach(
            column ->
                cells.add(
                    new Cell(
                        column.field().id(),
                        column instanceof TextColumn,
                        row -> text(column, row, table.clock()))));
    table.columns().stream()
        .filter(column -> table.clock().dated() && column.field().unit() == Unit.INSTANT)
        .findFirst()
        .ifPresent(
            column ->
                cells.add(
                    new Cell(
                        column.field().id() + "Date",
                        true,
                        row -> date(column, row, table.clock()))));
    return cells;
  }

  /** One column's key and values. A missing value is empty. */
  record Cell(String key, boolean isText, IntFunction<String> value) {}

  /** In ISO 8601, with the site's offset. */
  static String date(Column column, int row, LogClock clock) {
    return column.isMissing(row)
        ? ""
        : DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(clock.local((long) column.number(row)));
  }

  static String text(Column column, int row, LogClock clock) {
    return column instanceof TextColumn text ? text.get(row) : plain(number(column, row, clock));
  }

  static double number(Column column, int row, LogClock clock) {
    return switch (column.field().unit()) {
      case DURATION -> column.number(row) / Durations.SECOND;
      case INSTANT -> (column.number(row) - clock.origin()) / Durations.SECOND;
      default -> column.number(row);
    };
  }

  /** All digits and no exponent. */
  static String plain(double value) {
    if (!Double.isFinite(value)) {
      return "";
    }
    return value == (long) value
        ? Long.toString((long) value)
        : BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }
}
