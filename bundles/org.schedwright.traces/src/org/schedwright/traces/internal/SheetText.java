package org.schedwright.traces.internal;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.time.DurationFormatUtils;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.schedwright.model.Durations;
import org.schedwright.traces.ProblemKind;

/** The first sheet of an xlsx workbook. */
@NonNullByDefault({})
final class SheetText extends RowText {
  private static final ProblemKind MORE_SHEETS =
      new ProblemKind("more-sheets", "The workbook has several sheets. Only the first was read.");

  /** Quoted text, escapes, colours and locales, none of which say what a number format shows. */
  private static final Pattern DECORATION =
      Pattern.compile("\"[^\"]*\"|\\\\.|\\[(?![hms]+\\])[^\\]]*\\]");

  private static final int MAX_ROWS = 1 << 20;

  private final ReadableWorkbook book;
  private final Stream<Row> sheet;
  private final Iterator<Row> rows;
  private final Map<String, String> formats = new HashMap<>();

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

  @Override
  Optional<ProblemKind> omission() {
    return Optional.of(MORE_SHEETS).filter(kind -> book.getSheets().count() > 1);
  }

  @Override
  String nextLines() {
    if (!rows.hasNext()) {
      return "";
    }
    Row row = rows.next();
    width = Math.max(width, row.getCellCount());
    String emptyRows = "\n".repeat(Math.max(0, Math.min(MAX_ROWS, row.getRowNum()) - lastRow - 1));
    lastRow = row.getRowNum();
    return emptyRows
        + line(
            IntStream.range(0, width)
                .mapToObj(column -> row.getOptionalCell(column).map(this::text).orElse("")));
  }

  private String text(Cell cell) {
    if (!(cell.getValue() instanceof BigDecimal number)) {
      return cell.getText();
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
