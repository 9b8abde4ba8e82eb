package org.schedwright.traces.table.internal;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.TableLayout;
import org.schedwright.traces.TableRows;

/** A table with a header row. */
record DelimitedTable(TableLayout layout, List<String[]> sample) implements Table {
  private static final int ROWS_COMPARED = 10;

  /**
   * The header has the most known names. Failing that, it is the first line of words with rows of
   * its width below.
   */
  public static Optional<Table> of(List<String> lines) {
    return TableLayout.find(lines, header -> score(header, lines))
        .map(
            layout ->
                new DelimitedTable(
                    layout,
                    rows(layout, lines)
                        .filter(
                            cells ->
                                cells.length >= layout.names().size()
                                    && !Arrays.asList(cells).equals(layout.names()))
                        .toList()));
  }

  private static Stream<String[]> rows(TableLayout header, List<String> lines) {
    return lines.stream()
        .skip(header.headerLine())
        .filter(line -> !line.isBlank() && !line.equals(header.rule()))
        .map(header::cells);
  }

  private static double score(TableLayout header, List<String> lines) {
    List<String> names = header.names();
    if (names.size() < 3
        || names.size() > MAX_COLUMNS
        || names.stream().filter(name -> name.matches("[^\\p{L}]{0,3}\\p{L}.{0,80}")).count() * 4
            < names.size() * 3) {
      return 0;
    }
    long known = new Mapping(names, List.of(), role -> Role.AUTO).roles().size();
    List<String[]> rows = rows(header, lines).limit(ROWS_COMPARED).toList();
    long fitting =
        rows.stream()
            .filter(
                cells ->
                    cells.length == names.size()
                        && Arrays.stream(cells).anyMatch(cell -> cell.matches("[\\d.,]+")))
            .count();
    return known > 2
        ? known + fitting / 20.0
        : Math.signum(Math.max(0, 2 * fitting - rows.size())) * names.size() / MAX_COLUMNS;
  }

  @Override
  public List<String> names() {
    return layout.names();
  }

  @Override
  public long firstLine() {
    return layout.headerLine();
  }

  @Override
  public boolean hasSemicolons() {
    return layout.delimiter().equals(";");
  }

  @Override
  public void read(LogFile file, Rows action) throws IOException {
    try (var rows = new TableRows(file, layout)) {
      for (String[] cells = rows.nextWhole(); cells.length > 0; cells = rows.nextWhole()) {
        action.accept(names(), cells, rows.line());
      }
    }
  }
}
