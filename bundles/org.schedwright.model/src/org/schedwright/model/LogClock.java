package org.schedwright.model;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/**
 * Places a log's times, which are milliseconds since 1970 UTC, on the site's calendar.
 *
 * @param origin the instant that the log calls zero
 * @param dated false if the log gives only elapsed times, so that no calendar date may be shown
 */
public record LogClock(ZoneId zone, long origin, boolean dated) {
  public static final LogClock UNDATED = new LogClock(ZoneId.of("UTC"), 0, false);
  private static final DateTimeFormatter DATE_TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);

  public ZonedDateTime local(long instant) {
    return Instant.ofEpochMilli(instant).atZone(zone);
  }

  /** Such as "1996-09-30 12:38:01", or "day 6 22:37:30" if undated. */
  public String format(long instant) {
    return dated
        ? DATE_TIME.format(local(instant))
        : "day " + Math.floorDiv(instant, Durations.DAY) + " " + TIME.format(local(instant));
  }

  /** Without the seconds. */
  public String formatMinute(long instant) {
    String full = format(instant);
    return full.substring(0, full.length() - ":00".length());
  }

  /** Without the time of day. */
  public String formatDay(long instant) {
    String full = format(instant);
    return full.substring(0, full.length() - " 00:00:00".length());
  }

  /** Reads what {@link #format} writes, with or without the time of day. */
  public long parse(String text) {
    String[] parts = text.strip().replaceFirst("(?i)^day\\s*", "").split("[ T]+", 2);
    try {
      LocalDate date =
          dated ? LocalDate.parse(parts[0]) : LocalDate.ofEpochDay(Integer.parseInt(parts[0]));
      LocalTime time = parts.length > 1 ? LocalTime.parse(parts[1]) : LocalTime.MIDNIGHT;
      return date.atTime(time).atZone(zone).toInstant().toEpochMilli();
    } catch (DateTimeException | NumberFormatException | ArithmeticException e) {
      throw new InputException(
          "\""
              + text
              + "\" is not a time. Write it as "
              + (dated ? "2024-03-31" : "day 12")
              + ", with 14:30 after it if you wish.",
          e);
    }
  }
}
