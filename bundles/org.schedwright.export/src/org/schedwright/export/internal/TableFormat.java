package org.schedwright.export.internal;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.schedwright.model.internal.AtomicFiles;
import org.schedwright.model.table.DataTable;

/** The file formats for tables. */
public enum TableFormat {
  CSV,
  XLSX,
  JSON;

  public String extension() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** In the format that the file's extension names. */
  public static void write(DataTable table, Path file) {
    TableFormat format = FileNames.format(file, values(), TableFormat::extension);
    AtomicFiles.write(file, out -> format.write(table, out));
  }

  public void write(DataTable table, OutputStream out) throws IOException {
    switch (this) {
      case CSV -> csv(Cells.of(table), table.size(), out);
      case XLSX -> Spreadsheet.write(table, out);
      case JSON -> Json.write(out, json -> Json.rows(table, json));
    }
  }

  static void csv(List<Cells.Cell> cells, int rows, OutputStream out) throws IOException {
    try (var csv =
        new CSVPrinter(
            new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8)),
            CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get())) {
      csv.printRecord(cells.stream().map(cell -> inert(cell.key())));
      for (int row = 0; row < rows; row++) {
        for (Cells.Cell cell : cells) {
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

  /** In the format that the file's name says, or else as CSV. */
  public static void writeOrCsv(DataTable table, Path file) {
    TableFormat format =
        Arrays.stream(values())
            .filter(
                known -> file.toString().toLowerCase(Locale.ROOT).endsWith("." + known.extension()))
            .findFirst()
            .orElse(CSV);
    AtomicFiles.write(file, out -> format.write(table, out));
  }
}
