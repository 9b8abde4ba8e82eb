package org.schedwright.export.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.schedwright.model.InputException;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** Writes a table as xlsx: text as text, instants as local dates, and durations in seconds. */
public final class Spreadsheet {
  private static final int ROWS_PER_FLUSH = 2000;

  private static final int LONGEST_TEXT = 32_767;
  private static final String CUT = "… (cut off: the CSV has all of it)";

  private Spreadsheet() {}

  private static String fitted(String text) {
    if (text.length() <= LONGEST_TEXT) {
      return text;
    }
    int end = LONGEST_TEXT - CUT.length();
    return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + CUT;
  }

  public static void write(DataTable table, OutputStream out) throws IOException {
    if (table.size() >= Worksheet.MAX_ROWS) {
      throw new InputException(
          "A spreadsheet holds "
              + Unit.count(Worksheet.MAX_ROWS - 1, "row")
              + ", and this table has "
              + Unit.count(table.size())
              + ". Export it as CSV.");
    }
    try (var book = new Workbook(out, "Schedwright", "1.0");
        Worksheet sheet = book.newWorksheet("Data")) {
      List<Column> columns = table.columns();
      for (int place = 0; place < columns.size(); place++) {
        heading(sheet, place, table);
      }
      sheet.freezePane(0, 1);
      for (int row = 0; row < table.size(); row++) {
        for (int place = 0; place < columns.size(); place++) {
          cell(sheet, row, place, table);
        }
        if (row % ROWS_PER_FLUSH == ROWS_PER_FLUSH - 1) {
          sheet.flush();
        }
      }
    }
  }

  private static void heading(Worksheet sheet, int place, DataTable table) {
    Field field = table.columns().get(place).field();
    boolean instant = field.unit() == Unit.INSTANT;
    String heading =
        field.id()
            + (field.unit() == Unit.DURATION || instant && !table.clock().dated() ? " (s)" : "");
    sheet.value(0, place, fitted(heading));
    sheet.style(0, place).bold().set();
    sheet.width(
        place,
        Math.min(
            60, Math.max(heading.length() + 3, instant || field.unit() == Unit.TEXT ? 20 : 12)));
  }

  private static void cell(Worksheet sheet, int row, int place, DataTable table) {
    Column column = table.columns().get(place);
    if (column instanceof TextColumn text) {
      sheet.value(row + 1, place, text.isMissing(row) ? null : fitted(text.get(row)));
    } else if (!Double.isFinite(column.number(row))) {
      return;
    } else if (column.field().unit() == Unit.INSTANT && table.clock().dated()) {
      sheet.value(row + 1, place, table.clock().local((long) column.number(row)).toLocalDateTime());
      sheet.style(row + 1, place).format("yyyy-mm-dd hh:mm:ss").set();
    } else {
      sheet.value(row + 1, place, Cells.number(column, row, table.clock()));
    }
  }
}
