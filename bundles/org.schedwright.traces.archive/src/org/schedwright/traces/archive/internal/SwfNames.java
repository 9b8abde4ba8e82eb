package org.schedwright.traces.archive.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;
import org.schedwright.model.table.TextColumn;

/** A column of names that the log gives as numbers. Each is spelt out once, not once per job. */
final class SwfNames {
  private final TextColumn.Builder column;
  private final Map<Long, Integer> codes = new HashMap<>();

  SwfNames(TextColumn.Builder column) {
    this.column = column;
  }

  /** A negative number is a missing name. */
  void set(int row, double number, LongFunction<String> name) {
    if (number >= 0) {
      Integer code = codes.get((long) number);
      if (code == null) {
        code = column.intern(name.apply((long) number));
        codes.put((long) number, code);
      }
      column.setCode(row, code);
    }
  }
}
