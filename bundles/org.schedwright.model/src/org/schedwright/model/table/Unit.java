package org.schedwright.model.table;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.regex.Pattern;
import org.atteo.evo.inflector.English;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.Money;
import org.schedwright.model.Words;

/** What the numbers of a column or metric mean, and so how they are shown and exported. */
public enum Unit {
  TEXT,
  /** A whole number that names something, shown without grouping. */
  IDENTIFIER,
  /** 1 for yes, 0 for no. */
  FLAG,
  COUNT,
  NUMBER,
  /** 1 is 100%. */
  FRACTION,
  /** Milliseconds; exported as seconds. */
  DURATION,
  /** Milliseconds since 1970 UTC. */
  INSTANT,
  BYTES,
  /** In the user's currency. */
  MONEY;

  /** What stands for a missing value wherever people read it. */
  public static final String MISSING = "–";

  /** For people to read. NaN is a missing value. */
  public String format(double value, LogClock clock) {
    if (!Double.isFinite(value)) {
      return MISSING;
    }
    return switch (this) {
      case TEXT, IDENTIFIER -> Long.toString((long) value);
      case FLAG -> value == 0 ? "no" : "yes";
      case COUNT -> count(Math.round(value));
      case NUMBER -> number(value);
      case FRACTION -> String.format(Locale.ROOT, "%.1f%%", 100 * value);
      case DURATION -> Durations.format(value);
      case INSTANT -> clock.format((long) value);
      case BYTES -> number(value / (1 << 20)) + " MiB";
      case MONEY -> Money.format(value);
    };
  }

  /** Such as "28,467". */
  public static String count(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  /** Such as "1 job" or "28,467 jobs". */
  public static String count(long value, String noun) {
    return count(value) + " " + English.plural(noun, value == 1 ? 1 : 2);
  }

  /** With a verb that agrees, such as "1 job is" or "2 jobs are". */
  public static String count(long value, String noun, String singular, String plural) {
    return count(value, noun) + " " + Words.agreeing(value, singular, plural);
  }

  private static String number(double value) {
    return Math.abs(value) >= 999.5
        ? count(Math.round(value))
        : new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  /** A label as it stands within a sentence. Abbreviations such as GPU keep their capitals. */
  public static String inSentence(String label) {
    return Pattern.compile("\\b\\p{Lu}(?!\\p{Lu})")
        .matcher(label)
        .replaceAll(capital -> capital.group().toLowerCase(Locale.ROOT));
  }
}
