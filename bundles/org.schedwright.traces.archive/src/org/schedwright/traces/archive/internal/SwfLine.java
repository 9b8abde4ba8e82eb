package org.schedwright.traces.archive.internal;

import java.util.Arrays;
import java.util.regex.Pattern;

/** Splits a line into numbers. One instance is reused, and plain integers make no garbage. */
final class SwfLine {
  static final int FIELDS = 18;

  /** What a line turned out to be. */
  enum Shape {
    BLANK,
    JOB,
    SHORT,
    NOT_NUMBERS
  }

  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][-+]?\\d{1,2})?");
  private static final int MAX_DIGITS = 15;

  private final double[] values = new double[FIELDS];
  private int count;

  /** The field, counted from 1 as in the format's definition. */
  double field(int number) {
    return values[number - 1];
  }

  int count() {
    return count;
  }

  /** Blanks separate the fields. Failing that, the semicolons or commas of a spreadsheet do. */
  Shape parse(String line) {
    Shape shape = split(line);
    if (shape == Shape.JOB || shape == Shape.BLANK) {
      return shape;
    }
    String[] cells = line.replace("\"", "").strip().split(line.indexOf(';') >= 0 ? ";" : ",");
    // An empty cell, or one with two numbers, would shift the later ones.
    boolean aligned =
        Arrays.stream(cells)
            .allMatch(
                cell -> !cell.isBlank() && cell.strip().chars().allMatch(letter -> letter > ' '));
    return aligned ? split(String.join(" ", cells)) : shape;
  }

  private Shape split(String line) {
    count = 0;
    int at = skipBlanks(line, 0);
    while (at < line.length()) {
      int end = at;
      while (end < line.length() && line.charAt(end) > ' ') {
        end++;
      }
      if (count < FIELDS) {
        values[count] = number(line, at, end);
        if (Double.isNaN(values[count])) {
          return Shape.NOT_NUMBERS;
        }
      }
      count++;
      at = skipBlanks(line, end);
    }
    if (count == 0) {
      return line.isBlank() ? Shape.BLANK : Shape.NOT_NUMBERS;
    }
    return count < FIELDS ? Shape.SHORT : Shape.JOB;
  }

  private static int skipBlanks(String line, int from) {
    int at = from;
    while (at < line.length() && line.charAt(at) <= ' ') {
      at++;
    }
    return at;
  }

  private static double number(String line, int from, int to) {
    boolean negative = line.charAt(from) == '-';
    int first = negative ? from + 1 : from;
    long value = 0;
    for (int at = first; at < to; at++) {
      int digit = line.charAt(at) - '0';
      if (digit < 0 || digit > 9 || at - first == MAX_DIGITS) {
        return decimal(line.substring(from, to));
      }
      value = 10 * value + digit;
    }
    if (first == to) {
      return Double.NaN;
    }
    return negative ? -value : value;
  }

  /** A comma before exactly three digits may group thousands, so it is not read. */
  private static double decimal(String text) {
    int comma = text.indexOf(',');
    if (text.length() > 40
        || comma >= 0 && comma == text.length() - 4
        || !DECIMAL.matcher(text).matches()) {
      return Double.NaN;
    }
    return Double.parseDouble(text.replace(',', '.'));
  }
}
