package org.schedwright.energy.internal.series;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.Importer;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.Notation;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.TableLayout;
import org.schedwright.traces.TableRows;
import org.schedwright.traces.Values;

/**
 * Reads a series through the way in for logs, which unpacks files and reads every kind of table. A
 * row is a time and a value. It is never installed.
 */
final class SeriesImporter extends AbstractPlugin implements Importer {
  static final Field VALUE = new Field("value", "Value", Unit.NUMBER, "As the file has it.");
  static final Field LOCAL =
      new Field("local", "Local", Unit.FLAG, "Whether its time names no zone.");
  static final String TIME_HEADING = "Time column";
  static final String VALUE_HEADING = "Value column";
  private static final ProblemKind UNREADABLE =
      new ProblemKind("unreadable-row", "Its time or its value cannot be read, so it was skipped.");
  private static final Pattern TIMES =
      Pattern.compile("(?i).*(time|date|mtu|start|from|period|hour|datum|zeit|aika).*");
  private static final Pattern ZONED =
      Pattern.compile("[\\d.]+|.*\\d:\\d\\d(:[\\d.]+)?\\s*(Z|[A-Z]{3,4}|[-+]\\d\\d(:?\\d\\d)?)");

  /** Values are read in millionths. */
  private static final long FINE = 1_000_000;

  private final Quantity quantity;

  SeriesImporter(Quantity quantity) {
    super("series", "Series", "Times with values.", Notation.DATES, Notation.DECIMALS);
    this.quantity = quantity;
  }

  private static OptionalInt timeColumn(List<String> names) {
    return IntStream.range(0, names.size())
        .filter(i -> TIMES.matcher(names.get(i)).matches())
        .findFirst();
  }

  /** The first with a unit, or else with a telling name, or else the only other one. */
  private OptionalInt valueColumn(List<String> names) {
    int time = timeColumn(names).orElse(-1);
    return Stream.<Predicate<String>>of(
            name -> quantity.factor(name).isPresent(),
            name -> name.matches("(?i).*(" + quantity.names + "|value).*"),
            name -> names.size() == 2)
        .flatMapToInt(
            test ->
                IntStream.range(0, names.size()).filter(i -> i != time && test.test(names.get(i))))
        .findFirst();
  }

  private Optional<TableLayout> layout(List<String> head) {
    return TableLayout.find(
        head,
        layout ->
            timeColumn(layout.names()).isPresent() && valueColumn(layout.names()).isPresent()
                ? layout.names().size()
                : 0);
  }

  @Override
  public double confidence(List<String> head) {
    return 1;
  }

  @Override
  public void read(LogImport series, Settings settings) throws IOException {
    for (LogFile file : series.files()) {
      TableLayout layout =
          layout(file.head())
              .orElseThrow(
                  () ->
                      new InputException(
                          file.name()
                              + " has no header that names a time and a "
                              + quantity.noun
                              + ", such as: time, "
                              + quantity.noun
                              + " ("
                              + quantity.example
                              + ")"));
      int time = timeColumn(layout.names()).orElseThrow();
      int value = valueColumn(layout.names()).orElseThrow();
      series.describe(TIME_HEADING, layout.names().get(time));
      series.describe(VALUE_HEADING, layout.names().get(value));
      try (var rows = new TableRows(file, layout)) {
        for (String[] cells = rows.next(); cells.length > 0; cells = rows.next()) {
          if (cells.length <= Math.max(time, value)
              || !add(series, moment(cells, time), cells[value], file, rows.line())) {
            file.report(UNREADABLE, rows.line());
          }
        }
      }
      if (series.columns().size() == 0) {
        throw new InputException(
            file.name()
                + " has no row with a date under \""
                + layout.names().get(time)
                + "\" and a number under \""
                + layout.names().get(value)
                + "\".");
      }
    }
  }

  /** The beginning of a range. A date may have its time of day in the next column. */
  private static String moment(String[] cells, int time) {
    boolean apart =
        !cells[time].contains(":")
            && time + 1 < cells.length
            && cells[time + 1].matches("\\d\\d?:\\d\\d.*");
    return (apart ? cells[time] + " " + cells[time + 1] : cells[time])
        .replaceFirst("\\s+[-–]\\s+.*", "");
  }

  /** A blank value is a gap, which is told of where it matters. */
  private static boolean add(LogImport series, String time, String text, LogFile file, long line) {
    // Accounts write a negative price as (2.5) or 2.5-.
    String number =
        text.replace('−', '-')
            .replaceAll("\\s*\\p{Sc}\\s*", "")
            .replaceFirst("^\\((.+)\\)$", "-$1")
            .replaceFirst("^(.+)-$", "-$1");
    if (Values.isNothing(number) || number.equalsIgnoreCase("n/e")) {
      return true;
    }
    long instant =
        series.notation().instant(time.matches("\\d{4}-\\d\\d-\\d\\d") ? time + " 00:00" : time);
    long amount = series.notation().number(number.replaceFirst("^-", ""), FINE);
    if (!Values.isKnown(instant) || !Values.isKnown(amount)) {
      return false;
    }
    int row = series.addJob(file, line);
    series.columns().longs(JobFields.SUBMIT).set(row, instant);
    series.columns().doubles(VALUE).set(row, (number.startsWith("-") ? -1.0 : 1.0) * amount / FINE);
    series.columns().longs(LOCAL).set(row, ZONED.matcher(time).matches() ? 0 : 1);
    return true;
  }
}
