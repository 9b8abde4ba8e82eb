package org.schedwright.energy.internal.series;

import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.traces.Notation;
import org.schedwright.traces.Values;

/** Places the rows of a series in time. */
final class SeriesClock {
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
  private static final Pattern ZONED =
      Pattern.compile(
          "[\\d.]{9,}(?<!\\.\\d{4})|.*\\d:\\d\\d(:[\\d.]+)?\\s*(Z|[A-Z]{3,4}|[-+]\\d\\d(:?\\d\\d)?)");
  private static final Pattern HOUR = Pattern.compile("(\\d{1,3})(?::(\\d\\d))?.*");

  private final SeriesColumns columns;
  private final Notation notation;
  private final Optional<ZoneId> stated;
  private final ZoneId zone;

  /** Where periods are numbered: the number of the day's first, and their length. */
  private final int first;

  private final long period;

  /** By the date as it is written. */
  private final Map<String, IntSummaryStatistics> periodsOfDay = new HashMap<>();

  private boolean local;

  /** The zone is for times that name none, under a heading that names none. */
  SeriesClock(
      SeriesColumns columns, List<SeriesTable.Row> rows, Notation notation, ZoneId otherwise) {
    this.columns = columns;
    this.notation = notation;
    stated =
        zoneIn(
            columns.name(columns.date)
                + " "
                + (columns.hour < 0 ? "" : columns.name(columns.hour)));
    zone = stated.orElse(otherwise);
    var all = new IntSummaryStatistics();
    for (SeriesTable.Row row : rows) {
      if (isNumbered(row)) {
        int number = Integer.parseInt(row.get(columns.hour).replaceFirst("\\D.*", ""));
        periodsOfDay
            .computeIfAbsent(row.get(columns.date), unseen -> new IntSummaryStatistics())
            .accept(number);
        all.accept(number);
      }
    }
    first =
        all.getCount() > 0
                && all.getMin() > 0
                && (all.getMax() >= 24 || columns.isEnd(columns.hour))
            ? 1
            : 0;
    period = Durations.HOUR / (all.getMax() > 50 ? 4 : all.getMax() > 25 ? 2 : 1);
  }

  private boolean isNumbered(SeriesTable.Row row) {
    return row.get(columns.hour).matches("\\d{1,3}([.,]0+)?");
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

  /** True if each time is the end of its value's period, and not its beginning. */
  boolean marksEnds() {
    return periodsOfDay.isEmpty() && columns.isEnd(columns.hour < 0 ? columns.date : columns.hour);
  }

  /**
   * Of a range, its beginning. Of a local time that occurs twice in autumn, the earlier. Empty if
   * it cannot be read.
   */
  Optional<ZonedDateTime> time(SeriesTable.Row row) {
    String text =
        row.get(columns.date)
            .replaceFirst("\\s+[-–]\\s+.*", "")
            .replaceFirst("\\((\\p{Lu}+)\\)$", "$1");
    long instant = notation.instant(text.matches("\\d{4}-\\d\\d-\\d\\d") ? text + " 00:00" : text);
    if (!Values.isKnown(instant)) {
      return Optional.empty();
    }
    ZonedDateTime written = LogClock.UNDATED.local(instant);
    if (columns.hour < 0 && ZONED.matcher(text).matches()) {
      return Optional.of(written);
    }
    local = true;
    return columns.hour < 0
        ? Optional.of(written.toLocalDateTime().atZone(zone))
        : within(written.toLocalDate(), row);
  }

  private Optional<ZonedDateTime> within(LocalDate day, SeriesTable.Row row) {
    String text = row.get(columns.hour);
    Matcher hour = HOUR.matcher(text);
    if (!hour.matches()) {
      return Optional.empty();
    }
    int number = Integer.parseInt(hour.group(1));
    if (!isNumbered(row)) {
      String start = text.replaceFirst("\\s*[-–].*", "");
      int half =
          start.matches("(?i).*[ap]m")
              ? (start.matches("(?i).*pm") ? 12 : 0) - number / 12 * 12
              : 0;
      return Optional.of(
          day.atStartOfDay()
              .plusHours(number + half)
              .plusMinutes(Integer.parseInt(Objects.toString(hour.group(2), "0")))
              .atZone(zone));
    }
    Duration since = Duration.ofMillis((number - first) * period);
    // When the clocks change, markets number the day's 23 or 25 hours straight through.
    long length =
        Duration.between(day.atStartOfDay(zone), day.plusDays(1).atStartOfDay(zone)).toMillis();
    boolean straight =
        (periodsOfDay.getOrDefault(row.get(columns.date), new IntSummaryStatistics()).getMax()
                    - first
                    + 1)
                * period
            == length;
    return Optional.of(
        straight
            ? day.atStartOfDay(zone).plus(since)
            : day.atStartOfDay().plus(since).atZone(zone));
  }

  /** What was assumed for the rows so far. */
  List<String> remarks(String file) {
    List<String> remarks = new ArrayList<>();
    if (local && stated.isEmpty()) {
      remarks.add("The times in " + file + " name no zone, so we assume " + zone + ".");
    }
    if (!periodsOfDay.isEmpty()) {
      remarks.add(
          "In "
              + file
              + ", \""
              + columns.name(columns.hour)
              + "\" numbers periods of "
              + Durations.format(period)
              + ", and period "
              + first
              + " begins at midnight.");
    }
    return remarks;
  }
}
