package org.schedwright.traces;

import java.io.IOException;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;

/** Reads a format whose records are known by their first line, and may go on over further ones. */
public final class Records {
  private static final int MAX_LENGTH = 1 << 22;

  private Records() {}

  /**
   * Hands over each record, with its lines joined and the number of its first. Blank lines are left
   * out. Text before the first record is a record too, and what exceeds four million characters
   * begins another.
   */
  public static void read(LogFile file, Predicate<String> begins, ObjLongConsumer<String> action)
      throws IOException {
    var record = new StringBuilder();
    long[] first = {0};
    file.forEachLine(
        (line, number) -> {
          if (!record.isEmpty() && (begins.test(line) || record.length() > MAX_LENGTH)) {
            action.accept(record.toString(), first[0]);
            record.setLength(0);
          }
          if (record.isEmpty()) {
            first[0] = number;
          } else {
            record.append('\n');
          }
          record.append(line);
        });
    if (!record.isEmpty()) {
      action.accept(record.toString(), first[0]);
    }
  }
}
