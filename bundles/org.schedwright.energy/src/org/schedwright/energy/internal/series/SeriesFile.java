package org.schedwright.energy.internal.series;

import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Schedwright;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;

/**
 * A file's series, in the quantity's own unit.
 *
 * @param remarks what was assumed or skipped
 */
public record SeriesFile(Series series, List<String> remarks) {
  private static final Map<String, String> ZONES =
      Map.of(
          "CET",
          "Europe/Brussels",
          "EET",
          "Europe/Helsinki",
          "WET",
          "Europe/Lisbon",
          "BST",
          "Europe/London",
          "UTC",
          "UTC",
          "GMT",
          "UTC");

  /**
   * The zone is for times that name none, under a heading that names none. A unit, unless it is
   * empty, stands in for the heading's.
   */
  public static SeriesFile read(Path file, Quantity quantity, ZoneId zone, String unit) {
    var importer = new SeriesImporter(quantity);
    Log log =
        new Schedwright(new Plugins(List.of(importer)))
            .read(
                new LogSource(List.of(file), PluginConfig.of(importer.id()), "UTC", "UTF-8"),
                Progress.NONE);
    String name = String.valueOf(file.getFileName());
    List<String> remarks =
        new ArrayList<>(
            log.problems().stream()
                .map(
                    problem ->
                        "In "
                            + name
                            + ", "
                            + Unit.count(problem.count(), "line")
                            + " ("
                            + problem.where(3)
                            + "): "
                            + problem.kind().description())
                .toList());
    String heading = log.facts().getOrDefault(SeriesImporter.VALUE_HEADING, "");
    OptionalDouble factor = quantity.factor(unit.isEmpty() ? heading : unit);
    if (factor.isEmpty() && quantity != Quantity.CARBON) {
      throw new InputException(
          name
              + " gives no unit for \""
              + heading
              + "\". Add one to its header, as in ("
              + quantity.example
              + ")"
              + (quantity == Quantity.PRICE ? ", or set platform.power.priceUnit." : "."));
    }
    if (factor.isEmpty()) {
      remarks.add(name + " gives no unit for \"" + heading + "\", so we assume g/kWh.");
    }
    Optional<ZoneId> stated = zoneIn(log.facts().getOrDefault(SeriesImporter.TIME_HEADING, ""));
    if (stated.isEmpty() && log.jobs().longs(SeriesImporter.LOCAL).get(0) == 1) {
      remarks.add("The times in " + name + " name no zone, so we assume " + zone + ".");
    }
    return new SeriesFile(
        placed(log.jobs(), stated.orElse(zone), factor.orElse(1), name), List.copyOf(remarks));
  }

  private static Optional<ZoneId> zoneIn(String heading) {
    Matcher named =
        Pattern.compile("[A-Z][a-z]+/[A-Za-z_]+|(UTC|GMT)[-+]\\d\\d?(:\\d\\d)?").matcher(heading);
    if (named.find()
        && (named.group(1) != null || ZoneId.getAvailableZoneIds().contains(named.group()))) {
      return Optional.of(ZoneId.of(named.group()));
    }
    return ZONES.keySet().stream()
        .sorted()
        .filter(key -> heading.matches("(?is)(.*[^a-z])?" + key + "([^a-z].*)?"))
        .findFirst()
        .map(key -> ZoneId.of(ZONES.getOrDefault(key, "UTC")));
  }

  /**
   * Of a local time that occurs twice when the clocks go back, the second row is the later instant.
   */
  private static Series placed(JobTable rows, ZoneId zone, double factor, String name) {
    LongColumn times = rows.longs(JobFields.SUBMIT);
    LongColumn local = rows.longs(SeriesImporter.LOCAL);
    Column values =
        rows.columns().stream()
            .filter(column -> column.field().equals(SeriesImporter.VALUE))
            .findFirst()
            .orElseThrow();
    SortedMap<Long, Double> points = new TreeMap<>();
    for (int i = 0; i < rows.size(); i++) {
      int row = times.get(0) <= times.get(rows.size() - 1) ? i : rows.size() - 1 - i;
      ZonedDateTime time = LogClock.UNDATED.local(times.get(row));
      time = local.get(row) == 1 ? time.toLocalDateTime().atZone(zone) : time;
      time =
          points.containsKey(time.toInstant().toEpochMilli())
              ? time.withLaterOffsetAtOverlap()
              : time;
      Double other = points.put(time.toInstant().toEpochMilli(), factor * values.number(row));
      if (other != null && other != factor * values.number(row)) {
        throw new InputException(
            name
                + " has two values for "
                + time.toLocalDateTime()
                + ". Keep one area's rows, or set platform.power.zone if the clocks change then.");
      }
    }
    if (points.size() < 2) {
      throw new InputException(name + " has only one value. Give it as a number.");
    }
    return new Series(
        points.keySet().stream().mapToLong(time -> time).toArray(),
        points.values().stream().mapToDouble(value -> value).toArray());
  }
}
