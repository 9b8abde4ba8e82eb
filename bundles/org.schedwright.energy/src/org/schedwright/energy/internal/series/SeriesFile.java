package org.schedwright.energy.internal.series;

import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.Notation;
import org.schedwright.traces.Values;

/**
 * A file's series, in the quantity's own unit.
 *
 * @param remarks what was assumed or skipped
 */
public record SeriesFile(HourlySeries series, List<String> remarks) {
  /** Values are read in millionths. */
  private static final long FINE = 1_000_000;

  /** Where its dates can be read in two ways, the time that it should cover decides. */
  public static SeriesFile read(Path file, Quantity quantity, SeriesChoice choice, Span wanted) {
    SeriesTable table = SeriesTable.read(file, quantity);
    var picked = new SeriesRows(table, quantity, choice);
    Function<Map<String, String>, SeriesFile> reader =
        spelling ->
            Notation.settled(
                table.name(),
                spelling,
                SeriesFile::advice,
                notation -> read(table, picked, quantity, choice, notation));
    try {
      return reader.apply(choice.spelling());
    } catch (InputException open) {
      if (!String.valueOf(open.getMessage()).endsWith(advice(Notation.DATES))) {
        throw open;
      }
      return inEitherOrder(table.name(), reader, choice, wanted).orElseThrow(() -> open);
    }
  }

  private static String advice(Setting<String> setting) {
    return "Add "
        + SeriesChoice.set(setting.key(), setting.choices().get(1))
        + " (or "
        + setting.choices().get(2)
        + ").";
  }

  /**
   * In the wrong order, days lie months apart or in another month. Empty if both orders cover the
   * time with no gap.
   */
  private static Optional<SeriesFile> inEitherOrder(
      String name,
      Function<Map<String, String>, SeriesFile> reader,
      SeriesChoice choice,
      Span wanted) {
    List<SeriesFile> readings = new ArrayList<>();
    for (String order : Notation.DATES.choices().subList(1, Notation.DATES.choices().size())) {
      PluginConfig spelling =
          new PluginConfig("", choice.spelling()).with(Notation.DATES.key(), order);
      String remark =
          "The dates in " + name + " were read " + order + ", as they then fit the log.";
      readings.add(reader.apply(spelling.settings()).and(remark));
    }
    Comparator<SeriesFile> misfit =
        Comparator.comparing((SeriesFile one) -> !one.series.covers(wanted))
            .thenComparing(one -> one.series.gaps(Span.ALWAYS).size());
    boolean open =
        misfit.compare(readings.get(0), readings.get(1)) == 0
            && readings.get(0).series.covers(wanted);
    return open ? Optional.empty() : Optional.of(Collections.min(readings, misfit));
  }

  private SeriesFile and(String remark) {
    return new SeriesFile(series, Stream.concat(remarks.stream(), Stream.of(remark)).toList());
  }

  private static SeriesFile read(
      SeriesTable table,
      SeriesRows picked,
      Quantity quantity,
      SeriesChoice choice,
      Notation notation) {
    List<String> remarks = new ArrayList<>(table.remarks());
    remarks.addAll(picked.remarks);
    double factor =
        factor(table.name(), table.columns().name(picked.value), quantity, choice.unit(), remarks);
    if (table.columns().layout.delimiter().equals(";")) {
      notation.doubtDecimalPoints();
    }
    var clock = new SeriesClock(table.columns(), picked.rows, notation, choice.zone());
    List<Point> points = new ArrayList<>();
    List<Long> unreadable = new ArrayList<>();
    for (SeriesTable.Row row : picked.rows) {
      // A blank value is a gap, which is told of where it matters.
      if (row.cells().length <= picked.value || !SeriesColumns.isBlank(row.get(picked.value))) {
        double value = factor * number(row.get(picked.value), notation);
        clock
            .time(row)
            .filter(time -> !Double.isNaN(value))
            .ifPresentOrElse(
                time -> points.add(new Point(time, value, row)), () -> unreadable.add(row.line()));
      }
    }
    if (!unreadable.isEmpty()) {
      remarks.add(
          "In "
              + table.name()
              + ", the time or the value of "
              + Unit.count(unreadable.size(), "line")
              + " cannot be read, first on line "
              + unreadable.get(0)
              + ". Those were skipped.");
    }
    remarks.addAll(clock.remarks(table.name()));
    HourlySeries series = placed(points, picked, table.name());
    return new SeriesFile(
        clock.marksEnds() ? series.earlierByOneStep() : series, List.copyOf(remarks));
  }

  private record Point(ZonedDateTime time, double value, SeriesTable.Row row) {}

  private static double factor(
      String file, String heading, Quantity quantity, String unit, List<String> remarks) {
    OptionalDouble factor = quantity.factor(unit.isEmpty() ? heading : unit);
    String lack = file + " gives no unit for \"" + heading + "\"";
    if (factor.isEmpty() && quantity != Quantity.CARBON) {
      throw new InputException(
          lack
              + ". Add one to its header, as in ("
              + quantity.example
              + ")"
              + (quantity == Quantity.PRICE
                  ? ", or add " + SeriesChoice.set("priceUnit", "MWh") + " (or kWh)."
                  : "."));
    }
    if (factor.isEmpty()) {
      remarks.add(lack + ", so we assume g/kWh.");
    }
    return factor.orElse(1);
  }

  /** NaN if it is none. Accounts write a negative price as (2.5) or 2.5-. */
  private static double number(String text, Notation notation) {
    String signed =
        text.replace('−', '-')
            .replaceAll("\\s*\\p{Sc}\\s*", "")
            .replaceFirst("^\\((.+)\\)$", "-$1")
            .replaceFirst("^(.+)-$", "-$1");
    long amount = notation.number(signed.replaceFirst("^-", ""), FINE);
    return Values.isKnown(amount)
        ? (signed.startsWith("-") ? -1.0 : 1.0) * amount / FINE
        : Double.NaN;
  }

  /**
   * Of a local time that occurs twice when the clocks go back, the second row is the later instant.
   */
  private static HourlySeries placed(List<Point> points, SeriesRows picked, String name) {
    if (points.size() > 1 && points.get(0).time.isAfter(points.get(points.size() - 1).time)) {
      Collections.reverse(points);
    }
    SortedMap<Long, Point> byTime = new TreeMap<>();
    for (Point point : points) {
      ZonedDateTime time =
          byTime.containsKey(point.time.toInstant().toEpochMilli())
              ? point.time.withLaterOffsetAtOverlap()
              : point.time;
      Point other = byTime.put(time.toInstant().toEpochMilli(), point);
      if (other != null && other.value != point.value) {
        throw picked.clash(other.row, point.row, time);
      }
    }
    if (byTime.size() < 2) {
      throw new InputException(
          name
              + (byTime.isEmpty()
                  ? " has no row whose time and value can be read."
                  : " has only one value. Give it as a number."));
    }
    return new HourlySeries(
        byTime.keySet().stream().mapToLong(time -> time).toArray(),
        byTime.values().stream().mapToDouble(Point::value).toArray());
  }
}
