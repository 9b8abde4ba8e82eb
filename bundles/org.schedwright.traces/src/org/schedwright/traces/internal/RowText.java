package org.schedwright.traces.internal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.schedwright.model.InputException;
import org.schedwright.traces.ProblemKind;

/** Rows from a file that is no text, as UTF-8 CSV, so that every reader of tables can read them. */
@NonNullByDefault({})
abstract class RowText extends InputStream {
  private ByteArrayInputStream pending = new ByteArrayInputStream(new byte[0]);

  /** One or more whole lines, or nothing after the last. */
  abstract String nextLines() throws IOException;

  /** What the file holds that the text does not. */
  abstract Optional<ProblemKind> omission();

  /** A row is always one line, so that line numbers are row numbers. */
  static String line(Stream<String> cells) {
    return CSVFormat.DEFAULT.format(
            cells.map(cell -> StringUtils.replaceChars(cell, "\r\n", "  ")).toArray())
        + "\n";
  }

  @Override
  public int read() throws IOException {
    return fill() ? pending.read() : -1;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    return fill() ? pending.read(buffer, offset, length) : -1;
  }

  private boolean fill() throws IOException {
    try {
      if (pending.available() == 0) {
        pending = new ByteArrayInputStream(nextLines().getBytes(StandardCharsets.UTF_8));
      }
    } catch (InputException explained) {
      throw explained;
    } catch (RuntimeException e) {
      throw new IOException("it is damaged", e);
    }
    return pending.available() > 0;
  }
}
