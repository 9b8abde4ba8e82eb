package org.schedwright.traces.internal;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.Durations;
import org.schedwright.traces.Values;

/**
 * Reads dates with their times. In the repeated hour of autumn it gives the earlier instant, and
 * knows the later.
 */
final class DateReader {
  private static final Pattern TIME =
      Pattern.compile(
          "(?i)(?:(?<=\\d)T|(?<!\\d))(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d+))?)?\\s*([ap]m)?\\s*(?:(?:UTC|GMT)?(Z|[-+]\\d\\d(?::?\\d\\d)?)(?![\\w/.-]))?");
  private static final Pattern COMPACT =
      Pattern.compile("((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)T?(\\d\\d)(\\d\\d)(\\d\\d(?:\\.\\d+)?Z?)");
  private static final Pattern PART = Pattern.compile("\\d+|\\p{L}+");
  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
  private static final Pattern FILLER =
      Pattern.compile("(?i)(mon|tue|wed|thu|fri|sat|sun)[a-z]*|st|nd|rd|th|at");

  /** In hours. An abbreviation that several zones share, such as CST, is taken for the site's. */
  private static final Map<String, Integer> OFFSETS =
      Map.ofEntries(
          Map.entry("UTC", 0),
          Map.entry("GMT", 0),
          Map.entry("WET", 0),
          Map.entry("WEST", 1),
          Map.entry("BST", 1),
          Map.entry("CET", 1),
          Map.entry("MET", 1),
          Map.entry("CEST", 2),
          Map.entry("MEST", 2),
          Map.entry("EET", 2),
          Map.entry("EEST", 3),
          Map.entry("JST", 9),
          Map.entry("EDT", -4),
          Map.entry("EST", -5),
          Map.entry("CDT", -5),
          Map.entry("MDT", -6),
          Map.entry("MST", -7),
          Map.entry("PDT", -7),
          Map.entry("PST", -8));

  private static final int ISO_LENGTH = 19;
  private static final int LONGEST = 64;

  private final ZoneRules rules;
  private final Convention order;
  private final Set<ZoneOffsetTransition> overlaps = new HashSet<>();
  private boolean usedZone;

  DateReader(ZoneId zone, Convention order) {
    rules = zone.getRules();
    this.order = order;
  }

  /** Whether any time was local, so that the zone decided its instant. */
  boolean usedZone() {
    return usedZone;
  }

  long read(String text) {
    try {
      return isPlainIso(text)
          ? instant(
              LocalDateTime.of(
                  part(text, 0, 4),
                  part(text, 5, 7),
                  part(text, 8, 10),
                  part(text, 11, 13),
                  part(text, 14, 16),
                  part(text, 17, 19)))
          : spelt(text);
    } catch (DateTimeException | NumberFormatException notADate) {
      return Values.UNREADABLE;
    }
  }

  /** Nearly all dates are, so they skip the patterns. */
  private static boolean isPlainIso(String text) {
    return text.length() == ISO_LENGTH
        && text.charAt(4) == '-'
        && text.charAt(7) == '-'
        && text.charAt(13) == ':'
        && text.charAt(16) == ':';
  }

  private static int part(String text, int from, int to) {
    return Integer.parseInt(text, from, to, 10);
  }

  private long spelt(String given) {
    if (Values.isNothing(given) || given.startsWith("0000-00-00")) {
      return Values.MISSING;
    }
    if (given.length() > LONGEST) {
      return Values.UNREADABLE;
    }
    Matcher compact = COMPACT.matcher(given);
    String text = compact.matches() ? compact.replaceFirst("$1-$2-$3 $4:$5:$6") : given;
    Matcher time = TIME.matcher(text);
    if (!time.find()) {
      return dateAlone(text);
    }
    List<String> parts = parts(text.substring(0, time.start()) + " " + text.substring(time.end()));
    Optional<ZoneOffset> named = takeZone(parts);
    LocalDateTime local = date(parts, given).atTime(timeOfDay(time));
    Optional<ZoneOffset> offset =
        Optional.ofNullable(time.group(6))
            .map(id -> ZoneOffset.of(id.toUpperCase(Locale.ROOT)))
            .or(() -> named);
    return offset
        .map(stated -> local.toInstant(stated).toEpochMilli())
        .orElseGet(() -> instant(local));
  }

  /** A spreadsheet may leave midnight out. */
  private long dateAlone(String text) {
    List<String> parts = parts(text);
    return parts.size() == 3 ? instant(date(parts, text).atStartOfDay()) : Values.UNREADABLE;
  }

  private static List<String> parts(String text) {
    return PART.matcher(text)
        .results()
        .map(MatchResult::group)
        .filter(part -> !FILLER.matcher(part).matches())
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static Optional<ZoneOffset> takeZone(List<String> parts) {
    Optional<String> name =
        parts.stream().filter(part -> part.matches("[A-Z]{3,5}") && month(part) == 0).findFirst();
    name.ifPresent(parts::remove);
    return name.map(OFFSETS::get).map(ZoneOffset::ofHours);
  }

  private static LocalTime timeOfDay(Matcher time) {
    int hour = Integer.parseInt(time.group(1));
    if (time.group(5) != null) {
      hour = hour % 12 + (time.group(5).equalsIgnoreCase("pm") ? 12 : 0);
    }
    String millis = (Objects.toString(time.group(4), "") + "000").substring(0, 3);
    return LocalTime.of(
        hour,
        Integer.parseInt(time.group(2)),
        Integer.parseInt(Objects.toString(time.group(3), "0")),
        Integer.parseInt(millis) * 1_000_000);
  }

  /** 0 if the word is none. */
  private static int month(String word) {
    return MONTHS.indexOf(StringUtils.left(word, 3).toLowerCase(Locale.ROOT)) + 1;
  }

  private LocalDate date(List<String> parts, String text) {
    if (parts.size() != 3) {
      throw new DateTimeException(text);
    }
    int named = month(parts.get(0)) > 0 ? 0 : 1;
    int month = month(parts.get(named));
    int last = Integer.parseInt(parts.get(2));
    if (parts.get(0).matches("\\d{4}")) {
      return LocalDate.of(
          Integer.parseInt(parts.get(0)), month > 0 ? month : Integer.parseInt(parts.get(1)), last);
    }
    if (month > 0) {
      return LocalDate.of(year(last), month, Integer.parseInt(parts.get(1 - named)));
    }
    return eitherOrder(
        Integer.parseInt(parts.get(0)), Integer.parseInt(parts.get(1)), year(last), text);
  }

  private static int year(int written) {
    if (written >= 100) {
      return written;
    }
    return written + (written < 70 ? 2000 : 1900);
  }

  private LocalDate eitherOrder(int first, int second, int year, String text) {
    // Made before anything is proved, so that a damaged date proves nothing.
    LocalDate certain = LocalDate.of(year, Math.min(first, second), Math.max(first, second));
    if (first == second) {
      return certain;
    }
    if (Math.max(first, second) <= 12) {
      return order.read(text, true) == 0
          ? LocalDate.of(year, second, first)
          : LocalDate.of(year, first, second);
    }
    if (!order.prove(first > second ? 0 : 1)) {
      throw new DateTimeException(text);
    }
    return certain;
  }

  private long instant(LocalDateTime local) {
    usedZone = true;
    ZoneOffsetTransition change = rules.getTransition(local);
    if (change != null && change.isOverlap()) {
      overlaps.add(change);
    }
    return local.toEpochSecond(rules.getOffset(local)) * Durations.SECOND
        + local.getNano() / 1_000_000;
  }

  boolean sawRepeatedHour() {
    return !overlaps.isEmpty();
  }

  /** The other instant that the same local time could mean, or else this one. */
  long later(long instant) {
    for (ZoneOffsetTransition change : overlaps) {
      long at = change.toEpochSecond() * Durations.SECOND;
      long repeated = -change.getDuration().toMillis();
      if (instant >= at - repeated && instant < at) {
        return instant + repeated;
      }
    }
    return instant;
  }
}
