package org.schedwright.traces;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.schedwright.model.Durations;
import org.schedwright.model.table.LongColumn;

/**
 * Reads the values that batch systems write. Each reader gives {@link #MISSING} for an empty or
 * "unknown" text and {@link #UNREADABLE} for a damaged one, and the arithmetic here passes both on.
 */
public final class Values {
  public static final long MISSING = LongColumn.MISSING;
  public static final long UNREADABLE = MISSING + 1;
  public static final long KIB = 1L << 10;
  public static final long MIB = 1L << 20;

  /** Every value lies below this, so that no sum of two overflows. */
  private static final double HUGE = 1e18;

  private static final Set<String> NOTHING =
      Set.of(
          "-",
          "–",
          "-1",
          "none",
          "unknown",
          "n/a",
          "na",
          "nan",
          "nat",
          "null",
          "(null)",
          "(nil)",
          "undefined",
          "unlimited",
          "infinite",
          "partition_limit",
          "invalid",
          "\\n");
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d{1,20}(\\.\\d{0,30})?|\\.\\d{1,30})([eE][-+]?\\d{1,2})?");
  private static final Pattern SIZE =
      Pattern.compile("([\\d.]{1,30}) ?([kmgtp]?)(i?b|w)?", Pattern.CASE_INSENSITIVE);
  private static final int WORD_BYTES = 8;

  private Values() {}

  public static boolean isKnown(long value) {
    return value > UNREADABLE;
  }

  /** True for the ways in which logs and spreadsheets say that there is no value. */
  public static boolean isNothing(String text) {
    return text.isEmpty()
        || text.length() < 16
            && !isDigit(text.charAt(0))
            && NOTHING.contains(text.toLowerCase(Locale.ROOT));
  }

  static boolean isDigit(char letter) {
    return letter >= '0' && letter <= '9';
  }

  /** The first value that is not missing. */
  public static long first(long... values) {
    for (long value : values) {
      if (value != MISSING) {
        return value;
      }
    }
    return MISSING;
  }

  public static long plus(long a, long b) {
    return isKnown(a) && isKnown(b) ? round((double) a + b) : unknown(a, b);
  }

  public static long minus(long a, long b) {
    return plus(a, isKnown(b) ? -b : b);
  }

  public static long times(long a, long b) {
    return isKnown(a) && isKnown(b) ? round((double) a * b) : unknown(a, b);
  }

  private static long unknown(long a, long b) {
    return a == UNREADABLE || b == UNREADABLE ? UNREADABLE : MISSING;
  }

  /** For the logs in which 0 stands for "none". */
  public static long unlessZero(long value) {
    return value == 0 ? MISSING : value;
  }

  static long round(double value) {
    return Math.abs(value) < HUGE ? Math.round(value) : UNREADABLE;
  }

  /** A number with a decimal point, or else NaN. */
  static double decimal(String text) {
    return DECIMAL.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
  }

  /** A number, which may have decimals, times its unit. */
  public static long number(String text, long unit) {
    long digits = digits(text, 0, text.length());
    if (digits >= 0) {
      return times(digits, unit);
    }
    if (isNothing(text)) {
      return MISSING;
    }
    double value = decimal(text);
    return value == -1 ? MISSING : round(value * unit);
  }

  public static long whole(String text) {
    return number(text, 1);
  }

  /** A number of seconds, as milliseconds. */
  public static long seconds(String text) {
    return number(text, Durations.SECOND);
  }

  /** The digits in a part of the text as a number, or else -1. */
  static long digits(String text, int from, int to) {
    if (to <= from || to - from > 15) {
      return -1;
    }
    long value = 0;
    for (int at = from; at < to; at++) {
      if (!isDigit(text.charAt(at))) {
        return -1;
      }
      value = 10 * value + text.charAt(at) - '0';
    }
    return value;
  }

  /**
   * An instant as seconds, milliseconds or microseconds since 1970: from 1973 on, its size tells
   * which. 0 is none.
   */
  public static long epoch(String text) {
    long millis =
        unlessZero(
            text.length() > 15 && digits(text, 0, 15) >= 0
                ? round(decimal(text) / 1000)
                : seconds(text));
    while (millis > 100_000_000_000L * Durations.SECOND) {
      millis /= 1000;
    }
    return isKnown(millis) && millis < 100_000_000L * Durations.SECOND ? UNREADABLE : millis;
  }

  /** A duration as [days-][hours:]minutes:seconds, or as seconds alone. */
  public static long clock(String text) {
    if (text.indexOf(':') < 0) {
      return seconds(text);
    }
    double millis = Durations.ofClock(text);
    return Double.isNaN(millis) ? UNREADABLE : round(millis);
  }

  /**
   * A size such as "4000M", "1.5 GB" or "2kw", in powers of 1024. A word is 8 bytes.
   *
   * @param bareUnit the unit of a number with no suffix
   */
  public static long size(String text, long bareUnit) {
    Matcher size = SIZE.matcher(text);
    if (!size.matches() || size.end(1) == text.length()) {
      return number(text, bareUnit);
    }
    int power =
        size.group(2).isEmpty()
            ? 0
            : "kmgtp".indexOf(Character.toLowerCase(size.group(2).charAt(0))) + 1;
    return number(
        size.group(1), ("w".equalsIgnoreCase(size.group(3)) ? WORD_BYTES : 1L) << 10 * power);
  }
}
