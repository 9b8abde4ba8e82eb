package org.schedwright.traces;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.StringUtils;

/**
 * Where a table's header is, and how its cells are set apart.
 *
 * @param delimiter empty if the columns are of fixed width
 * @param names the header's cells
 * @param headerLine counted from 1; 0 if the file has no header
 * @param rule the dashes under the header that give fixed columns their widths, or empty
 */
public record TableLayout(String delimiter, List<String> names, int headerLine, String rule) {
  private static final int TITLE_LINES = 50;
  private static final List<String> USUAL = List.of(",", ";", "\t", "|");
  private static final Pattern AFTER_FIRST_NAME =
      Pattern.compile("\\s*\"?\\w+\"?([^\\w\" ]{1,4})[\"\\w]");
  private static final Pattern RULE = Pattern.compile("[- ]*-- +-[- ]*");
  private static final Pattern NOT_LETTERS = Pattern.compile("[^\\p{L}\\p{N}]");

  /** A column's name as it is compared: in lower case, with letters and digits only. */
  public static String key(String name) {
    return NOT_LETTERS.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /**
   * The line, of the first fifty, that is most like a header. None if the score is never above 0.
   */
  public static Optional<TableLayout> find(
      List<String> lines, ToDoubleFunction<TableLayout> score) {
    Optional<TableLayout> best = Optional.empty();
    double highest = 0;
    for (int line = 0; line < Math.min(TITLE_LINES, lines.size()); line++) {
      for (TableLayout layout : candidates(lines, line)) {
        double points = layout.names.size() < 2 ? 0 : score.applyAsDouble(layout);
        if (points > highest) {
          highest = points;
          best = Optional.of(layout);
        }
      }
    }
    return best;
  }

  private static List<TableLayout> candidates(List<String> lines, int line) {
    String text = lines.get(line);
    if (line + 1 < lines.size() && RULE.matcher(lines.get(line + 1)).matches()) {
      String rule = lines.get(line + 1);
      return List.of(new TableLayout("", List.of(slice(text, rule)), line + 1, rule));
    }
    Matcher first = AFTER_FIRST_NAME.matcher(text);
    return Stream.concat(
            USUAL.stream(), first.lookingAt() ? Stream.of(first.group(1)) : Stream.empty())
        .distinct()
        .filter(text::contains)
        .map(delimiter -> new TableLayout(delimiter, List.of(split(text, delimiter)), line + 1, ""))
        .toList();
  }

  /** The names as {@link #key} gives them. */
  public List<String> keys() {
    return names.stream().map(TableLayout::key).toList();
  }

  /** The first column whose {@linkplain #key key} matches a pattern. */
  public OptionalInt column(String pattern) {
    List<String> keys = keys();
    return IntStream.range(0, keys.size())
        .filter(column -> keys.get(column).matches(pattern))
        .findFirst();
  }

  /**
   * The column that a user has named: by its heading in any spelling, or else by a part of it that
   * no other has.
   */
  public static OptionalInt named(List<String> names, String choice) {
    String wanted = key(choice);
    int[] having =
        IntStream.range(0, names.size())
            .filter(column -> !wanted.isEmpty() && key(names.get(column)).contains(wanted))
            .toArray();
    return Stream.of(
            IntStream.of(names.indexOf(choice)).filter(column -> column >= 0),
            Arrays.stream(having).filter(column -> key(names.get(column)).equals(wanted)),
            Arrays.stream(having).filter(column -> having.length == 1))
        .flatMapToInt(columns -> columns)
        .findFirst();
  }

  /**
   * A line's cells, with no blanks around them. A line that does not fit fixed columns is one cell.
   */
  public String[] cells(String line) {
    return delimiter.isEmpty() ? slice(line, rule) : split(line, delimiter);
  }

  private static String[] split(String line, String delimiter) {
    String[] cells = new String[32];
    int count = 0;
    boolean quoted = false;
    for (int from = 0; from >= 0; count++) {
      int to = line.indexOf(delimiter, from);
      cells = count < cells.length ? cells : Arrays.copyOf(cells, 2 * count);
      cells[count] = line.substring(from, to < 0 ? line.length() : to).strip();
      quoted |= cells[count].startsWith("\"");
      from = to < 0 ? -1 : to + delimiter.length();
    }
    String[] plain = Arrays.copyOf(cells, count);
    return quoted ? unquote(line, delimiter).orElse(plain) : plain;
  }

  /** The cells of one record of CSV. None if its quotes are not as CSV has them. */
  public static Optional<String[]> unquote(String record, String delimiter) {
    CSVFormat format =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(delimiter)
            .setIgnoreSurroundingSpaces(!delimiter.isBlank())
            .setTrim(true)
            .get();
    try (CSVParser parser = CSVParser.parse(record, format)) {
      List<CSVRecord> records = parser.getRecords();
      return records.size() == 1 ? Optional.of(records.get(0).values()) : Optional.empty();
    } catch (IOException | UncheckedIOException notCsv) {
      return Optional.empty();
    }
  }

  private static String[] slice(String line, String rule) {
    // Programs in C pad by bytes, and others by characters.
    String bytes = new String(line.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    boolean byBytes =
        bytes.length() > line.length() && line.length() < rule.stripTrailing().length()
            || bytes.length() == rule.length();
    String text = StringUtils.rightPad(byBytes ? bytes : line, rule.length() + 1);
    List<String> cells = new ArrayList<>();
    for (int from = rule.indexOf('-'); from >= 0; ) {
      int to = (rule + " ").indexOf(' ', from);
      if (text.charAt(to) != ' ') {
        return new String[] {line};
      }
      String cell = text.substring(from, to).strip();
      cells.add(
          byBytes
              ? new String(cell.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8)
              : cell);
      from = rule.indexOf('-', to);
    }
    return cells.toArray(String[]::new);
  }
}
