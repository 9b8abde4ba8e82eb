package org.schedwright.traces.archive.internal;

import java.util.function.LongFunction;
import org.schedwright.model.table.TextColumn;

/** A column of names that the log gives as numbers. Each is spelt out once, not once per job. */
final class SwfNames {
  private final TextColumn.Builder column;

  /** The code of each small number, plus one, so that 0 is a number not yet seen. */
  private final int[] codes = new int[1 << 16];

  SwfNames(TextColumn.Builder column) {
    this.column = column;
  }

  /** A negative number is a missing name. */
  void set(int row, double number, LongFunction<String> name) {
    if (number >= codes.length) {
      column.set(row, name.apply((long) number));
    } else if (number >= 0) {
      int known = (int) number;
      if (codes[known] == 0) {
        codes[known] = 1 + column.intern(name.apply(known));
      }
      column.setCode(row, codes[known] - 1);
    }
  }
}
