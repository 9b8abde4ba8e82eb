package org.schedwright.energy.internal.series;

import java.time.DayOfWeek;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.model.InputException;
import org.schedwright.traces.TableLayout;

/** Picks one series out of a table that may hold several, side by side or row by row. */
final class SeriesRows {
  private final SeriesTable table;
  private final SeriesColumns columns;
  final List<String> remarks = new ArrayList<>();
  final int value;
  final List<SeriesTable.Row> rows;

  SeriesRows(SeriesTable table, Quantity quantity, SeriesChoice choice) {
    this.table = table;
    columns = table.columns();
    value = choice.column().isEmpty() ? likeliest(quantity) : named(choice.column());
    rows = ofFirstAuction(ofArea(table.rows(), choice.area()));
  }

  private String quoted(IntStream some) {
    return some.mapToObj(column -> "\"" + columns.name(column) + "\"")
        .collect(Collectors.joining(", "));
  }

  private int likeliest(Quantity quantity) {
    int[] found = columns.candidates(quantity);
    if (found.length > 1) {
      remarks.add(
          "The "
              + quantity.noun
              + " is the column \""
              + columns.name(found[0])
              + "\" of "
              + table.name()
              + ". It also has "
              + quoted(Arrays.stream(found).skip(1))
              + ": choose one as with "
              + SeriesChoice.set(quantity.columnKey(), columns.name(found[1]))
              + ".");
    }
    return found[0];
  }

  private int named(String choice) {
    int[] numbers = columns.numbers().toArray();
    return numbers[
        TableLayout.named(Arrays.stream(numbers).mapToObj(columns::name).toList(), choice)
            .orElseThrow(
                () ->
                    new InputException(
                        table.name()
                            + " has no single column of numbers that is named \""
                            + choice
                            + "\". It has "
                            + quoted(columns.numbers())
                            + "."))];
  }

  /** A study's other series may have no areas. */
  private List<SeriesTable.Row> ofArea(List<SeriesTable.Row> all, String area) {
    if (area.isEmpty()) {
      return all;
    }
    int[] labels = columns.labels().toArray();
    List<SeriesTable.Row> kept =
        all.stream()
            .filter(
                row ->
                    Arrays.stream(labels)
                        .anyMatch(column -> row.get(column).equalsIgnoreCase(area)))
            .toList();
    if (kept.isEmpty() && labels.length > 0) {
      remarks.add(
          table.name() + " has no row for the area \"" + area + "\", so all its rows are taken.");
    }
    return kept.isEmpty() ? all : kept;
  }

  /**
   * The first sequence is the coupled day-ahead market. Any other is one exchange's own auction.
   */
  private List<SeriesTable.Row> ofFirstAuction(List<SeriesTable.Row> all) {
    int sequence = columns.labels().filter(columns::isSequence).findFirst().orElse(-1);
    List<SeriesTable.Row> kept =
        all.stream().filter(row -> !row.get(sequence).matches("\\D*[2-9]")).toList();
    if (kept.isEmpty() || kept.size() == all.size()) {
      return all;
    }
    remarks.add(
        table.name()
            + " has several auctions. Sequence 1 was taken, which is the coupled day-ahead market.");
    return kept;
  }

  /** For two rows that give one time different values. */
  InputException clash(SeriesTable.Row one, SeriesTable.Row other, ZonedDateTime time) {
    String fact =
        table.name()
            + " has two values for "
            + time.toLocalDateTime()
            + ", on lines "
            + one.line()
            + " and "
            + other.line()
            + ". ";
    OptionalInt label =
        columns.labels().filter(column -> !one.get(column).equals(other.get(column))).findFirst();
    if (label.isPresent()) {
      int column = label.getAsInt();
      return new InputException(
          fact
              + "They differ in \""
              + columns.name(column)
              + "\": choose one as with "
              + SeriesChoice.set("area", one.get(column))
              + ".");
    }
    boolean mayBeAutumn =
        time.getMonthValue() >= 10
            && time.getMonthValue() <= 11
            && time.getDayOfWeek() == DayOfWeek.SUNDAY
            && time.getHour() <= 3;
    String zone =
        time.getMonthValue() == 11
            ? "America/New_York"
            : time.getHour() == 1
                ? "Europe/London"
                : time.getHour() == 3 ? "Europe/Helsinki" : "Europe/Berlin";
    return new InputException(
        fact
            + (mayBeAutumn
                ? "If the clocks go back then, give the series' zone, as with "
                    + SeriesChoice.set("zone", zone)
                    + "."
                : "Remove one of them, or give each row its time of day."));
  }
}
