package org.schedwright.energy.internal.series;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Aliases;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.SideFile;
import org.schedwright.traces.TableRows;

/**
 * The rows of a file that holds a series.
 *
 * @param remarks what was skipped
 */
record SeriesTable(String name, SeriesColumns columns, List<Row> rows, List<String> remarks) {
  private static final int MOST_ROWS = 2_000_000;

  /** The line counts from 1. */
  record Row(String[] cells, long line) {
    String get(int column) {
      return column >= 0 && column < cells.length ? cells[column] : "";
    }
  }

  static SeriesTable read(Path path, Quantity quantity) {
    try (var file = new SideFile(path)) {
      SeriesColumns columns = SeriesColumns.of(file.content(), quantity);
      List<Row> rows = new ArrayList<>();
      try (var table = new TableRows(file.content(), columns.layout)) {
        for (String[] cells = table.next(); cells.length > 0; cells = table.next()) {
          rows.add(new Row(cells, table.line()));
          if (rows.size() > MOST_ROWS) {
            throw new InputException(
                file.content().name()
                    + " has over "
                    + Unit.count(MOST_ROWS, "row")
                    + ", which is the limit for a series.");
          }
        }
      }
      return new SeriesTable(file.content().name(), columns, rows, file.remarks());
    } catch (IOException e) {
      throw InputException.of("read", path, e);
    }
  }

  /** Only its times, numbers and labels, with an alias for each name. */
  String disguised(Aliases aliases) {
    int[] kept =
        Stream.of(IntStream.of(columns.date, columns.hour), columns.numbers(), columns.labels())
            .flatMapToInt(some -> some)
            .filter(column -> column >= 0)
            .distinct()
            .sorted()
            .toArray();
    Collector<CharSequence, ?, String> line =
        Collectors.joining(
            columns.layout.delimiter().equals(";") ? "\";\"" : "\"\t\"", "\"", "\"\n");
    var text =
        new StringBuilder(
            Arrays.stream(kept)
                .mapToObj(column -> aliases.knownNames(columns.name(column)).replace('"', '\''))
                .collect(line));
    for (Row row : rows) {
      text.append(
          Arrays.stream(kept)
              .mapToObj(
                  column ->
                      column == columns.date && row.get(column).matches(".*\\d.*")
                              || column == columns.hour
                              || columns.isSequence(column)
                          ? aliases.knownNames(row.get(column))
                          : label(row.get(column), aliases))
              .map(cell -> cell.replace('"', '\''))
              .collect(line));
    }
    return text.toString();
  }

  private static String label(String cell, Aliases aliases) {
    return SeriesColumns.isBlank(cell)
            || !cell.matches("(?s).*\\p{L}.*")
            || cell.matches("[-\\d.,]+[eE][-+]?\\d+")
        ? cell
        : aliases.words(cell);
  }
}
