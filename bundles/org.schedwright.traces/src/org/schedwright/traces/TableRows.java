package org.schedwright.traces;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.jdt.annotation.Nullable;

/** The rows of a table. Titles, empty rows, totals and repeats of the header are passed over. */
public final class TableRows implements Closeable {
  private static final ProblemKind TITLE =
      new ProblemKind("above-header", "The line stands above the table's header. It was skipped.");
  private static final ProblemKind NEW_HEADER =
      new ProblemKind(
          "other-header",
          "A header with other columns begins here, so the rest of the file was skipped. Keep each"
              + " export in a file of its own.");

  private static final ProblemKind TOTAL =
      new ProblemKind("not-a-job", "The row sums up the others. It was skipped.");

  private static final Pattern SUMMARY =
      Pattern.compile(
          "(?iu)(grand |sub-?)?(totals?|sum|summe|gesamt\\p{L}*|totaal|totale|somme|suma|average|mean|合计|总计|合計)( [^=]{0,30})?:?");

  /** How many lines a quoted cell may span. */
  private static final int MAX_SPAN = 200;

  private record Line(String text, long number) {}

  private final LogFile file;
  private final TableLayout layout;
  private final Lines lines;
  private final Set<String> names;
  private final Deque<Line> ahead = new ArrayDeque<>();
  private long number;
  private boolean skipsTotals = true;

  public TableRows(LogFile file, TableLayout layout) throws IOException {
    this.file = file;
    this.layout = layout;
    names = new HashSet<>(layout.names());
    names.remove("");
    lines = file.lines();
  }

  /** For a table that a program printed, in which "total" can only be somebody's name. */
  public TableRows keepingTotals() {
    skipsTotals = false;
    return this;
  }

  /** A label such as "Total", and otherwise nothing but numbers and times. */
  private static boolean isTotal(String[] cells) {
    int first = 0;
    while (cells[first].isEmpty()) {
      first++;
    }
    return cells.length > 1
        && Character.isLetter(cells[first].charAt(0))
        && SUMMARY.matcher(cells[first]).matches()
        && Arrays.stream(cells)
            .skip(first + 1)
            .allMatch(
                cell -> cell.matches("[-–]?|[\\d.,' \u00A0]+(\\s?\\p{L}{1,5})?|(\\d+-)?[\\d:.]+"));
  }

  /** The next row's cells, however many they are, or none after the last. */
  public String[] next() throws IOException {
    for (Line line = read(); line != null; line = read()) {
      number = line.number;
      String[] cells = cells(line.text);
      if (number == layout.headerLine() || isEmpty(cells) || line.text.equals(layout.rule())) {
        continue;
      }
      if (number < layout.headerLine()) {
        file.report(TITLE, number);
      } else if (skipsTotals && isTotal(cells)) {
        file.report(TOTAL, number);
      } else if (!isHeader(cells)) {
        return cells;
      } else if (!Arrays.asList(cells).equals(layout.names())) {
        file.report(NEW_HEADER, number);
        break;
      }
    }
    return new String[0];
  }

  /**
   * The next row that has a cell for each column, or none after the last. Other rows are reported.
   */
  public String[] nextWhole() throws IOException {
    int width = layout.names().size();
    while (true) {
      String[] cells = next();
      if (cells.length == 0
          || cells.length >= width && isEmpty(Arrays.copyOfRange(cells, width, cells.length))) {
        return cells;
      }
      file.report(ProblemKind.DAMAGED, number);
    }
  }

  /** The line on which the last row began. */
  public long line() {
    return number;
  }

  private @Nullable Line read() throws IOException {
    if (!ahead.isEmpty()) {
      return ahead.poll();
    }
    String text = lines.next();
    return text == null ? null : new Line(text, lines.number());
  }

  private static boolean isEmpty(String[] cells) {
    for (String cell : cells) {
      if (!cell.isEmpty()) {
        return false;
      }
    }
    return true;
  }

  private boolean isHeader(String[] cells) {
    return cells.length > 1
        && names.contains(cells[0])
        && names.contains(cells[1])
        && Arrays.stream(cells).filter(names::contains).count() * 2 > cells.length;
  }

  private String[] cells(String text) throws IOException {
    String[] cells = layout.cells(text);
    if (number > layout.headerLine()
        && !layout.delimiter().isEmpty()
        && text.indexOf('"') >= 0
        && isOpen(text)
        && Arrays.stream(cells).anyMatch(cell -> cell.startsWith("\""))) {
      return continued(text).orElse(cells);
    }
    return cells;
  }

  private static boolean isOpen(CharSequence text) {
    return StringUtils.countMatches(text, '"') % 2 == 1;
  }

  /** A row whose quoted cell goes on over the next lines. A stray quote never swallows a row. */
  private Optional<String[]> continued(String first) throws IOException {
    var record = new StringBuilder(first);
    Deque<Line> taken = new ArrayDeque<>();
    while (taken.size() < MAX_SPAN) {
      Line line = read();
      if (line == null) {
        break;
      }
      taken.push(line);
      if (layout.cells(line.text).length >= layout.names().size() && !isOpen(line.text)) {
        break;
      }
      record.append('\n').append(line.text);
      if (isOpen(line.text)) {
        Optional<String[]> cells =
            TableLayout.unquote(record.toString(), layout.delimiter())
                .filter(found -> found.length == layout.names().size());
        if (cells.isPresent()) {
          return cells;
        }
        break;
      }
    }
    taken.forEach(ahead::push);
    return Optional.empty();
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
