package org.schedwright.export.internal;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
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
public final class Cells {
  private Cells() {}

  /** The table's columns and, if it has dates, its first instant once more in ISO 8601. */
  public static List<Cell> of(DataTable table) {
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
  public record Cell(String key, boolean isText, IntFunction<String> value) {}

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

  public static void csv(List<Cell> cells, int rows, OutputStream out) throws IOException {
    try (var csv =
        new CSVPrinter(
            new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8)),
            CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get())) {
      csv.printRecord(cells.stream().map(cell -> inert(cell.key())));
      for (int row = 0; row < rows; row++) {
        for (Cell cell : cells) {
          csv.print(cell.isText() ? inert(cell.value().apply(row)) : cell.value().apply(row));
        }
        csv.println();
      }
    }
  }

  /** A spreadsheet would run text that begins like a formula. An apostrophe keeps it text. */
  private static String inert(String text) {
    String start = text.stripLeading();
    return !start.isEmpty() && "=+-@".indexOf(start.charAt(0)) >= 0 ? "'" + text : text;
  }
}
