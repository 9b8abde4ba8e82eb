package org.schedwright.traces.archive.internal;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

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

  private static final int MAX_DIGITS = 15;
  private static final double[] POWERS_OF_TEN =
      DoubleStream.iterate(1, power -> 10 * power).limit(MAX_DIGITS).toArray();

  private final double[] values = new double[FIELDS];
  private char[] text = new char[256];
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
    if (text.length <= line.length()) {
      text = new char[2 * line.length()];
    }
    int length = line.length();
    line.getChars(0, length, text, 0);
    // The blank ends the last field.
    text[length] = ' ';
    count = 0;
    for (int at = 0; at < length; at++) {
      if (text[at] > ' ') {
        at = readField(at);
        if (count < FIELDS && Double.isNaN(values[count])) {
          return Shape.NOT_NUMBERS;
        }
        count++;
      }
    }
    if (count == 0) {
      return line.isBlank() ? Shape.BLANK : Shape.NOT_NUMBERS;
    }
    return count < FIELDS ? Shape.SHORT : Shape.JOB;
  }

  /** Returns where the field ends. */
  private int readField(int from) {
    int sign = text[from] == '-' ? -1 : 1;
    int first = from + Math.max(0, -sign);
    int at = first;
    long digits = 0;
    int point = -1;
    for (; isDigit(text[at]) || text[at] == '.' && point < 0; at++) {
      if (text[at] == '.') {
        point = at;
      } else {
        digits = 10 * digits + text[at] - '0';
      }
    }
    if (text[at] > ' ' || !isDigit(text[first]) || at - first > MAX_DIGITS) {
      return readOddField(from, at);
    }
    // Both are exact as doubles, so the quotient is correctly rounded.
    keep(sign * digits / POWERS_OF_TEN[point < 0 ? 0 : at - point - 1]);
    return at;
  }

  private static boolean isDigit(char letter) {
    return letter >= '0' && letter <= '9';
  }

  private int readOddField(int from, int reached) {
    int at = reached;
    while (text[at] > ' ') {
      at++;
    }
    keep(decimal(new String(text, from, at - from)));
    return at;
  }

  private void keep(double value) {
    if (count < FIELDS) {
      values[count] = value;
    }
  }

  /** A comma before exactly three digits may group thousands, so it is not read. */
  private static double decimal(String text) {
    int comma = text.indexOf(',');
    if (text.length() > 40
        || comma >= 0 && comma == text.length() - 4
        || !StringUtils.containsOnly(text, "0123456789.,-+eE")) {
      return Double.NaN;
    }
    double value = NumberUtils.toDouble(text.replace(',', '.'), Double.NaN);
    return Math.abs(value) < 1e100 ? value : Double.NaN;
  }
}
