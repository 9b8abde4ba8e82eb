package org.schedwright.model;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time, in milliseconds, as people read and write them. */
public final class Durations {
  public static final long SECOND = 1000;
  public static final long MINUTE = 60 * SECOND;
  public static final long HOUR = 60 * MINUTE;
  public static final long DAY = 24 * HOUR;
  public static final long WEEK = 7 * DAY;

  /** The longest duration accepted anywhere: a century. Sums of many still fit a long. */
  public static final long MAX = 36_525 * DAY;

  private static final Pattern PART =
      Pattern.compile(
          "\\s*(\\d+(?:\\.\\d+)?)\\s*(ms|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:ours?)?|d(?:ays?)?|w(?:eeks?)?)(?![a-z])");
  private static final Pattern CLOCK =
      Pattern.compile("\\d{1,3}-([01]?\\d|2[0-3])(:[0-5]?\\d){0,2}|\\d+(:[0-5]?\\d){2}");
  private static final Map<Character, Long> UNITS =
      Map.of('s', SECOND, 'm', MINUTE, 'h', HOUR, 'd', DAY, 'w', WEEK);

  private Durations() {}

  /** Rounded to two units at most: "1 h 54 min", "42 min", "4.1 s". */
  public static String format(double millis) {
    if (millis < 0) {
      return "−" + format(-millis);
    }
    if (millis < 9.95 * SECOND) {
      return BigDecimal.valueOf(Math.round(millis / 100), 1).stripTrailingZeros().toPlainString()
          + " s";
    }
    long seconds = Math.round(millis / SECOND);
    long minutes = Math.round(millis / MINUTE);
    long hours = Math.round(millis / HOUR);
    if (seconds < 600) {
      return pair(seconds, 60, "min", "s");
    }
    if (minutes < 24 * 60) {
      return pair(minutes, 60, "h", "min");
    }
    return hours < 100 * 24 ? pair(hours, 24, "d", "h") : Math.round(millis / DAY) + " d";
  }

  public static long floorToSecond(long millis) {
    return millis - Math.floorMod(millis, SECOND);
  }

  public static long ceilToSecond(long millis) {
    return floorToSecond(millis + SECOND - 1);
  }

  /** Rounded to whole seconds, and never to none, which would drop a job from a replay. */
  public static long runTime(double millis) {
    return Math.max(1, Math.round(Math.min(millis, MAX) / SECOND)) * SECOND;
  }

  private static String pair(long amount, int ratio, String large, String small) {
    String rest = amount % ratio + " " + small;
    if (amount < ratio) {
      return rest;
    }
    return amount / ratio + " " + large + (amount % ratio == 0 ? "" : " " + rest);
  }

  /** Unrounded, so that {@link #parse} gives the same value back. */
  public static String exact(long millis) {
    long[] sizes = {DAY, HOUR, MINUTE, SECOND, 1};
    String[] names = {"d", "h", "min", "s", "ms"};
    var text = new StringJoiner(" ").setEmptyValue("0 s");
    long rest = millis;
    for (int i = 0; i < sizes.length; i++) {
      if (rest >= sizes[i]) {
        text.add(rest / sizes[i] + " " + names[i]);
        rest %= sizes[i];
      }
    }
    return text.toString();
  }

  /**
   * True for Slurm's "3-00:00:00", "7-0" and "12:30:00". "12:30" could be hours or minutes, and is
   * none.
   */
  public static boolean isClock(String text) {
    return CLOCK.matcher(text.strip()).matches();
  }

  /**
   * Milliseconds of "[days-]hours[:minutes[:seconds]]" or "[hours:]minutes:seconds", as batch
   * systems write times. NaN for any other text.
   */
  public static double ofClock(String text) {
    int dash = text.indexOf('-');
    double seconds = 0;
    int parts = 0;
    for (int from = dash + 1, to; from <= text.length(); from = to + 1, parts++) {
      to = text.indexOf(':', from) < 0 ? text.length() : text.indexOf(':', from);
      seconds = 60 * seconds + digits(text, from, to);
    }
    if (parts > 3 || dash < 0 && parts < 2) {
      return Double.NaN;
    }
    return dash < 0
        ? seconds * SECOND
        : digits(text, 0, dash) * DAY + seconds * Math.pow(60, 3 - parts) * SECOND;
  }

  /** The last part of a text may have decimals. */
  private static double digits(String text, int from, int to) {
    double value = 0;
    double scale = 0;
    for (int i = from; i < to; i++) {
      char digit = text.charAt(i);
      if (digit >= '0' && digit <= '9') {
        value = 10 * value + (digit - '0');
        scale *= 10;
      } else if (scale == 0 && to == text.length() && (digit == '.' || digit == ',')) {
        scale = 1;
      } else {
        return Double.NaN;
      }
    }
    return from == to ? Double.NaN : value / Math.max(1, scale);
  }

  /** Reads "90" (seconds), "1h30m", "2 d 6 h" or what {@link #isClock} accepts. */
  public static long parse(String text) {
    String plain = text.strip().toLowerCase(Locale.ROOT);
    String spelt =
        isClock(plain) ? (long) ofClock(plain) + "ms" : plain.replaceFirst("^[\\d.]+$", "$0s");
    Matcher part = PART.matcher(spelt);
    double millis = 0;
    do {
      if (!part.lookingAt()) {
        throw new InputException(
            "\"" + text + "\" is not a duration. Write it as 90 s, 30 min, 2 d 6 h or 2-06:00:00.");
      }
      String unit = part.group(2);
      millis +=
          Double.parseDouble(part.group(1)) * (unit.equals("ms") ? 1 : UNITS.get(unit.charAt(0)));
      part.region(part.end(), spelt.length());
    } while (part.regionStart() < spelt.length());
    if (millis > MAX) {
      throw new InputException("\"" + text + "\" is longer than the limit of 100 years.");
    }
    return Math.round(millis);
  }
}
