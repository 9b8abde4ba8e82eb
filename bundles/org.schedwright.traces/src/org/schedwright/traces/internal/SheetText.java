package org.schedwright.traces.internal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.lang3.time.DurationFormatUtils;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.schedwright.model.Durations;

/**
 * The first sheet of an xlsx workbook as UTF-8 CSV, a line per row, so that every reader of tables
 * can read it.
 */
@NonNullByDefault({})
final class SheetText extends InputStream {
  /** Quoted text, escapes, colours and locales, none of which say what a number format shows. */
  private static final Pattern DECORATION =
      Pattern.compile("\"[^\"]*\"|\\\\.|\\[(?![hms]+\\])[^\\]]*\\]");

  private static final int MAX_ROWS = 1 << 20;

  private final ReadableWorkbook book;
  private final Stream<Row> sheet;
  private final Iterator<Row> rows;
  private final Map<String, String> formats = new HashMap<>();
  private ByteArrayInputStream pending = new ByteArrayInputStream(new byte[0]);
  private int lastRow;
  private int width;

  SheetText(Path file) throws IOException {
    try {
      book = new ReadableWorkbook(file.toFile(), new ReadingOptions(true, true));
    } catch (IOException | RuntimeException e) {
      throw new IOException("it is damaged, or not an xlsx workbook", e);
    }
    try {
      sheet = book.getFirstSheet().openStream();
      rows = sheet.iterator();
    } catch (IOException | RuntimeException e) {
      book.close();
      throw new IOException("its first sheet is damaged", e);
    }
  }

  long sheetCount() {
    return book.getSheets().count();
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
      if (pending.available() == 0 && rows.hasNext()) {
        Row row = rows.next();
        width = Math.max(width, row.getCellCount());
        String emptyRows =
            "\n".repeat(Math.max(0, Math.min(MAX_ROWS, row.getRowNum()) - lastRow - 1));
        lastRow = row.getRowNum();
        Object[] cells =
            IntStream.range(0, width)
                .mapToObj(column -> row.getOptionalCell(column).map(this::text).orElse(""))
                .toArray();
        pending =
            new ByteArrayInputStream(
                (emptyRows + CSVFormat.DEFAULT.format(cells) + "\n")
                    .getBytes(StandardCharsets.UTF_8));
      }
    } catch (RuntimeException e) {
      throw new IOException("the sheet is damaged", e);
    }
    return pending.available() > 0;
  }

  private String text(Cell cell) {
    if (!(cell.getValue() instanceof BigDecimal number)) {
      return cell.getText().replaceAll("\\R", " ");
    }
    String format =
        formats.computeIfAbsent(
            Objects.toString(cell.getDataFormatString(), ""),
            code -> DECORATION.matcher(code.toLowerCase(Locale.ROOT)).replaceAll(""));
    long millis = Math.round(number.doubleValue() * Durations.DAY);
    if (format.contains("y") && number.doubleValue() > 366) {
      LocalDate zero = book.isDate1904() ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30);
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
          zero.atStartOfDay().plus(millis, ChronoUnit.MILLIS));
    }
    if (format.contains(":") && millis >= 0) {
      return DurationFormatUtils.formatDuration(millis, "H:mm:ss.SSS");
    }
    return BigDecimal.valueOf(number.doubleValue()).stripTrailingZeros().toPlainString();
  }

  @Override
  public void close() throws IOException {
    try (book) {
      sheet.close();
    } catch (RuntimeException e) {
      throw new IOException("the sheet is damaged", e);
    }
  }
}
