package org.schedwright.traces.internal;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.traces.Lines;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.ProblemKind;

/** Splits text into lines as BufferedReader does, but never holds more than the limit of one. */
final class LineReader implements Lines {
  static final int MAX_LINE = 1 << 20;
  private static final ProblemKind TOO_LONG =
      new ProblemKind("line-too-long", "The line has over a million characters. It was skipped.");
  static final ProblemKind BAD_BYTES =
      new ProblemKind(
          "bad-bytes",
          "The line has bytes that are not in the chosen encoding. They were replaced.");
  static final String TRY_UTF_16 =
      " If it is UTF-16, choose that in the import wizard, or add --encoding UTF-16.";

  private static final ProblemKind CUT_OFF =
      new ProblemKind(
          "cut-off", "The file is cut off or damaged at this line. What came before was read.");

  private final LogFile file;
  private final UnpackedStream bytes;
  private final Reader reader;

  private final char[] buffer = new char[MAX_LINE];
  private int position;
  private int limit;
  private long number;
  private boolean afterReturn;
  private boolean overlong;
  private boolean ended;

  LineReader(LogFile file, UnpackedStream bytes, Charset charset) {
    this.file = file;
    this.bytes = bytes;
    this.reader = new InputStreamReader(bytes, charset);
  }

  static String withoutByteOrderMark(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  @Override
  public @Nullable String next() throws IOException {
    while (!ended) {
      int end = findEnd();
      if (ended && (bytes.broken() || end == position && !overlong)) {
        break;
      }
      String line = take(end);
      if (line != null) {
        return line;
      }
    }
    if (bytes.broken() && limit >= 0) {
      file.report(CUT_OFF, number + 1);
      limit = -1;
    }
    return null;
  }

  /** The index of the next line end, or of the end of the text. */
  private int findEnd() throws IOException {
    int at = position;
    while (true) {
      for (; at < limit; at++) {
        if (buffer[at] <= '\r' && isLineEnd(at)) {
          return at;
        }
      }
      at = refill();
      if (ended) {
        return at;
      }
    }
  }

  private boolean isLineEnd(int at) {
    if (buffer[at] == '\n' && afterReturn && at == position) {
      position++;
      afterReturn = false;
      return false;
    }
    return buffer[at] == '\n' || buffer[at] == '\r';
  }

  /** Moves the unfinished line to the front and reads on. Returns where the new text begins. */
  private int refill() throws IOException {

    int kept = limit - position;
    if (kept == MAX_LINE) {
      overlong = true;
      afterReturn = false;
      kept = 0;
    }
    if (position > 0) {
      System.arraycopy(buffer, position, buffer, 0, kept);
    }
    int count = reader.read(buffer, kept, MAX_LINE - kept);
    ended = count < 0;
    position = 0;
    limit = kept + Math.max(0, count);
    return kept;
  }

  private @Nullable String take(int end) {
    String line = new String(buffer, position, end - position);
    afterReturn = end < limit && buffer[end] == '\r';
    position = end + 1;
    number++;
    if (overlong) {
      overlong = false;
      file.report(TOO_LONG, number);
      return null;
    }
    if (line.indexOf('\uFFFD') >= 0) {
      file.report(BAD_BYTES, number);
    }
    return withoutByteOrderMark(line);
  }

  @Override
  public long number() {
    return number;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
