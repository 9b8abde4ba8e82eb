package org.schedwright.charts;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.schedwright.analysis.TimeBins;
import org.schedwright.model.Durations;
import org.schedwright.model.Money;
import org.schedwright.model.table.Unit;

/** Maps values to positions on an axis, and chooses its ticks. */
public interface Scale {
  /** A tick, at a position. */
  record Mark(double position, String label) {}

  /** At most about this many ticks between two positions. */
  List<Mark> marks(double from, double to, int most);

  default double position(double value) {
    return value;
  }

  /** Linear, with round steps in the unit. */
  static Scale linear(Unit unit) {
    return new Linear(unit);
  }

  /** What {@link #linear} gives. */
  record Linear(Unit unit) implements Scale {
    @Override
    public List<Mark> marks(double from, double to, int most) {
      double step = step(unit, (to - from) / most);
      List<Mark> marks = new ArrayList<>();
      for (long i = (long) Math.ceil(from / step - 1e-9); i * step <= to + 1e-9 * step; i++) {
        marks.add(new Mark(i * step, label(unit, i * step)));
      }
      return marks;
    }

    /** For the same values on an axis that is drawn logarithmically. */
    List<Mark> sparseMarks(double from, double to, int most) {
      DoubleStream rounds =
          unit == Unit.DURATION
              ? DoubleStream.of(
                      1, 10, 60, 300, 600, 1800, 3600, 10_800, 21_600, 43_200, 86_400, 259_200,
                      604_800, 2_592_000)
                  .map(seconds -> seconds * Durations.SECOND)
              : IntStream.rangeClosed(-6, 12)
                  .boxed()
                  .flatMapToDouble(
                      power ->
                          (to / from > 500 ? DoubleStream.of(1) : DoubleStream.of(1, 2, 5))
                              .map(digit -> digit * Math.pow(10, power)));
      List<Mark> marks =
          rounds
              .filter(round -> round >= from && round <= to)
              .mapToObj(round -> new Mark(round, label(unit, round)))
              .toList();
      return marks.size() < 2 ? marks(from, to, most) : thin(marks, most);
    }
  }

  private static double step(Unit unit, double least) {
    if (unit == Unit.DURATION) {
      return least <= Durations.DAY
          ? TimeBins.roundLength(least)
          : Durations.DAY * step(Unit.COUNT, least / Durations.DAY);
    }
    double decade = Math.pow(10, Math.floor(Math.log10(least)));
    double step =
        DoubleStream.of(1, 2, 5, 10)
            .map(digit -> digit * decade)
            .filter(round -> round >= least)
            .findFirst()
            .orElse(10 * decade);
    return unit == Unit.COUNT ? Math.max(1, step) : step;
  }

  private static String label(Unit unit, double value) {
    if (unit == Unit.DURATION) {
      return value == 0 ? "0" : Durations.format(value);
    }
    if (unit == Unit.MONEY) {
      return Money.format(value);
    }
    var digits =
        new DecimalFormat(
            unit == Unit.FRACTION ? "#,##0.###%" : "#,##0.#####",
            DecimalFormatSymbols.getInstance(Locale.ROOT));
    return digits.format(value).replace('-', '−');
  }

  /** Logarithmic above one second, or one, and linear below, so that zero has a place. */
  static Scale logarithmic(Unit unit) {
    boolean duration = unit == Unit.DURATION;
    double one = duration ? Durations.SECOND : 1;
    double[] rounds =
        duration
            ? new double[] {
              0, 1, 10, 60, 600, 3600, 21_600, 86_400, 604_800, 2_592_000, 31_536_000, 315_360_000
            }
            : new double[] {0, 1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7};
    return new Scale() {
      @Override
      public double position(double value) {
        return value < one ? 0.5 * value / one : 0.5 + Math.log10(value / one);
      }

      @Override
      public List<Mark> marks(double from, double to, int most) {
        // Within a few powers of ten, numbers get ticks at 2 and 5 as well.
        double[] digits = !duration && to - from < 3 ? new double[] {1, 2, 5} : new double[] {1};
        return thin(
            Arrays.stream(rounds)
                .flatMap(round -> Arrays.stream(digits).map(digit -> digit * round))
                .distinct()
                .mapToObj(round -> new Mark(position(round * one), label(unit, round * one)))
                .filter(mark -> mark.position >= from && mark.position <= to)
                .toList(),
            most);
      }
    };
  }

  /** Label i stands at position i. */
  static Scale categories(List<String> labels) {
    return categories(labels, 18);
  }

  /** The same, with labels of up to so many characters. */
  static Scale categories(List<String> labels, int longest) {
    return (from, to, most) ->
        thin(
            IntStream.range(0, labels.size())
                .mapToObj(i -> new Mark(i, Lettering.shorten(labels.get(i), longest)))
                .toList(),
            most);
  }

  private static List<Mark> thin(List<Mark> marks, int most) {
    int stride = Math.max(1, (marks.size() + most - 1) / most);
    return IntStream.range(0, marks.size())
        .filter(i -> i % stride == 0)
        .mapToObj(marks::get)
        .toList();
  }
}
