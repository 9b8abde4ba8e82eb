package org.schedwright.traces.table.internal;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.schedwright.traces.LogFile;

/** A file with a row per job: text with a header, or JSON records. */
sealed interface Table permits DelimitedTable, JsonTable {
  int MAX_COLUMNS = 500;

  /** Takes a row. Its names begin with {@link Table#names}, and it has a cell for each. */
  interface Rows {
    void accept(List<String> names, String[] cells, long line);
  }

  /** From a file's first lines. */
  static Optional<Table> of(List<String> lines) {
    return JsonTable.of(lines).or(() -> DelimitedTable.of(lines));
  }

  List<String> names();

  /** The whole rows among the first lines. */
  List<String[]> sample();

  /** True if it comes from a place where 1.234 may well be a thousand and more. */
  default boolean hasSemicolons() {
    return false;
  }

  /** The line that a remark on the whole table belongs to. */
  long firstLine();

  void read(LogFile file, Rows rows) throws IOException;
}
