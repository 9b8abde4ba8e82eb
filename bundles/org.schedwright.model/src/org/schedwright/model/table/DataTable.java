package org.schedwright.model.table;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.schedwright.model.LogClock;

/**
 * Columns of equal length: what analyses produce, and what charts and exports consume.
 *
 * @param clock places the table's instants on the calendar
 */
public record DataTable(String title, LogClock clock, List<Column> columns) {
  public DataTable(String title, LogClock clock, List<Column> columns) {
    if (columns.stream().mapToInt(Column::size).distinct().count() != 1) {
      throw new IllegalArgumentException(title + " needs columns of one length");
    }
    this.title = title;
    this.clock = clock;
    this.columns = List.copyOf(columns);
  }

  public int size() {
    return columns.get(0).size();
  }

  public Optional<Column> find(String id) {
    return columns.stream().filter(column -> column.field().id().equals(id)).findFirst();
  }

  public Column column(String id) {
    return find(id).orElseThrow(() -> new IllegalArgumentException(title + " has no column " + id));
  }

  public DataTable select(int[] rows) {
    return new DataTable(
        title, clock, columns.stream().map(column -> column.select(rows)).toList());
  }

  /** The first column and some others, under another title. */
  public DataTable with(String heading, Field... fields) {
    return new DataTable(
        heading,
        clock,
        Stream.concat(Stream.of(columns.get(0)), Stream.of(fields).map(field -> column(field.id())))
            .toList());
  }

  /** At most so many rows. */
  public DataTable head(int most) {
    return select(Rows.all(Math.min(most, size())));
  }
}
