package org.schedwright.export;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.schedwright.export.internal.Cells;
import org.schedwright.export.internal.FileNames;
import org.schedwright.export.internal.ParquetTable;
import org.schedwright.export.internal.Spreadsheet;
import org.schedwright.model.AtomicFiles;
import org.schedwright.model.table.DataTable;

/** The file formats for tables. */
public enum TableFormat {
  CSV,
  XLSX,
  JSON,
  PARQUET;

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
      case CSV -> Cells.csv(Cells.of(table), table.size(), out);
      case PARQUET -> ParquetTable.write(table, out);
      case XLSX -> Spreadsheet.write(table, out);
      case JSON -> Json.write(out, json -> Json.rows(table, json));
    }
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
