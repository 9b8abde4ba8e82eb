package org.schedwright.study;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.Evidence;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Ruling;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.Trust;
import org.schedwright.analysis.internal.trust.RecordGap;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.Money;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Unit;

/** Puts what the judge has found into words. Figures are rounded to what is known. */
public final class Wording {
  private static final MathContext TWO_DIGITS = new MathContext(2);

  /** From this factor on, a rise is given as one. */
  private static final double MANIFOLD = 3;

  /** A headline says "about 8 min", and not "about 7.7 min". */
  private static final double ONE_DIGIT_FROM = 3;

  private Wording() {}

  /** The first of them that is short enough for a headline, or else the last. */
  public static String headline(String... fullestFirst) {
    return Stream.of(fullestFirst)
        .filter(text -> text.split("\\s+").length <= Answer.MOST_WORDS)
        .findFirst()
        .orElse(fullestFirst[fullestFirst.length - 1]);
  }

  /** Such as "With 125 cores, the mean wait falls by about 35%." */
  public static String headline(String change, Ruling ruling) {
    if (ruling.doubt() == Ruling.Doubt.FEW_JOBS) {
      return headline(
          "Too few jobs to tell what happens with " + change + ".", "Too few jobs to tell.");
    }
    return headline(
        "With " + change + ", " + outcome(ruling) + ".", Words.sentence(outcome(ruling)));
  }

  /**
   * The change that makes a scenario, such as "cores at 125". One of several settings goes by the
   * scenario's name.
   */
  public static String describe(Change change, Scenario made) {
    List<SettingValue> changed =
        made.settings().stream()
            .filter(setting -> change.settings().containsKey(setting.path()))
            .toList();
    if (changed.size() != 1) {
      return "“" + made.name() + "”";
    }
    SettingValue only = changed.get(0);
    if (only.setting().kind() == Setting.Kind.FLAG) {
      return Unit.inSentence(only.setting() == SettingsByPath.ENABLED ? only.owner() : only.label())
          + (Boolean.parseBoolean(only.value()) ? " on" : " off");
    }
    String owner =
        only.label().equals(only.setting().label()) ? "" : " in " + Unit.inSentence(only.owner());
    return Unit.inSentence(only.setting().label())
        + (only.setting().isNumeric() ? " at " : " ")
        + only.display()
        + owner;
  }

  /**
   * Of a scenario against the baseline, by the one run of each. The record is no fair rival, so
   * beside it the replay that is nearest to it stands in. Empty where there is nothing to set it
   * against.
   */
  public static String headline(FilteredResults results, int scenario) {
    return results.cached(
        String.class,
        List.of(Wording.class, scenario),
        () ->
            rival(results)
                .filter(
                    base ->
                        base != results.get(scenario)
                            && !results.get(scenario).schedule().recorded())
                .map(
                    base -> {
                      FilteredResults pair =
                          base == results.get(results.baseline())
                              ? results
                              : FilteredResults.of(
                                      List.of(base, results.get(scenario)), 0, results.filter())
                                  .within(results.window());
                      int own = pair == results ? scenario : 1;
                      var evidence =
                          new Evidence(List.of(), false, List.of(), 0, Judge.trustIn(base));
                      return "Against “"
                          + base.name()
                          + "”, "
                          + outcome(Judge.rule(pair, own, Judge.yardstick(pair, own), evidence))
                          + ".";
                    })
                .orElse(""));
  }

  private static Optional<ScenarioResult> rival(FilteredResults results) {
    ScenarioResult base = results.get(results.baseline());
    return !base.schedule().recorded()
        ? Optional.of(base)
        : results.all().stream()
            .filter(one -> !one.schedule().recorded() && one.replaysLog())
            .min(
                Comparator.comparingDouble(
                    one ->
                        RecordGap.of(one)
                            .map(gap -> Math.abs(gap.simulated() - gap.recorded()))
                            .orElse(0.0)));
  }

  /**
   * A clause such as "the mean wait falls by about 35%". It gives a size only where one is trusted.
   */
  public static String outcome(Ruling ruling) {
    KeyFigure figure = ruling.figure();
    String subject = "the " + Metrics.inSentence(figure.metric());
    if (ruling.doubt() == Ruling.Doubt.FEW_JOBS) {
      return "there are too few jobs to tell";
    }
    return switch (ruling.verdict()) {
      case UNCLEAR -> "we cannot tell whether " + subject + " rises or falls";
      case SAME ->
          subject + " stays about the same" + (ruling.trust() == Trust.NONE ? size(ruling) : "");
      case DROPS_JOBS -> "more jobs are rejected or killed";
      default -> subject + (figure.after() < figure.before() ? " falls" : " rises") + size(ruling);
    };
  }

  private static String size(Ruling ruling) {
    KeyFigure figure = ruling.figure();
    if (ruling.doubt() == Ruling.Doubt.MODEL) {
      return ruling.trust() == Trust.NONE
          ? " in a replay that does not match the recorded waits"
          : ", but we cannot say how far";
    }
    if (ruling.trust() == Trust.SIZE) {
      return figure.after() == 0 ? " to nothing" : distance(figure, figure.after(), figure.after());
    }
    return figure.after() < figure.before()
        ? distance(figure, figure.high(), figure.low())
        : distance(figure, figure.low(), figure.high());
  }

  /** From the value before to somewhere between two others, of which the first is nearer. */
  private static String distance(KeyFigure figure, double near, double far) {
    Unit unit = figure.metric().field().unit();
    double before = figure.before();
    if (unit == Unit.FRACTION) {
      return " by "
          + between(near, far, value -> twoDigits(100 * Math.abs(value - before)))
          + " points";
    }
    if (figure.metric().equals(Metrics.TIME_TO_FINISH) || !(before > 0)) {
      return " by "
          + between(near, far, value -> about(Math.abs(value - before), unit, ONE_DIGIT_FROM));
    }
    if (far >= MANIFOLD * before) {
      return " to " + between(near, far, value -> twoDigits(value / before)) + " times what it is";
    }
    return " by " + between(near, far, value -> percent(Math.abs(value / before - 1))) + "%";
  }

  private static String between(double near, double far, DoubleFunction<String> text) {
    return text.apply(near).equals(text.apply(far))
        ? "about " + text.apply(near)
        : "between " + text.apply(near) + " and " + text.apply(far);
  }

  /** In steps of 5 from 20 to 95. */
  private static String percent(double part) {
    double percent = 100 * part;
    if (percent < 1) {
      return new BigDecimal(percent, new MathContext(1)).stripTrailingZeros().toPlainString();
    }
    return Long.toString(
        percent >= 20 && Math.abs(percent - 100) > 5
            ? 5 * Math.round(percent / 5)
            : (long) percent);
  }

  private static String twoDigits(double value) {
    return Unit.NUMBER.format(new BigDecimal(value, TWO_DIGITS).doubleValue(), LogClock.UNDATED);
  }

  /** To two digits and in one unit, such as "3.5 h". */
  public static String about(double value, Unit unit) {
    return about(value, unit, Double.POSITIVE_INFINITY);
  }

  /** A duration of so many of its units, or more, has no decimal. */
  private static String about(double value, Unit unit, double whole) {
    if (!Double.isFinite(value)) {
      return Unit.MISSING;
    }
    return switch (unit) {
      case DURATION ->
          aboutDuration(value, amount -> twoDigits(amount >= whole ? Math.rint(amount) : amount));
      // Nearly all must not read as all.
      case FRACTION ->
          value >= 0.995 && value < 0.9995
              ? unit.format(value, LogClock.UNDATED)
              : twoDigits(100 * value) + "%";
      case COUNT, NUMBER -> twoDigits(value);
      case MONEY -> Money.format(new BigDecimal(value, TWO_DIGITS).doubleValue());
      default -> unit.format(value, LogClock.UNDATED);
    };
  }

  private static String aboutDuration(double millis, DoubleFunction<String> number) {
    if (millis < 90 * Durations.SECOND) {
      return number.apply(millis / Durations.SECOND) + " s";
    }
    if (millis < 90 * Durations.MINUTE) {
      return number.apply(millis / Durations.MINUTE) + " min";
    }
    return millis < 2 * Durations.DAY
        ? number.apply(millis / Durations.HOUR) + " h"
        : number.apply(millis / Durations.DAY) + " d";
  }

  /** One of a figure's values, as exactly as its range warrants. */
  public static String value(KeyFigure figure, double value) {
    Unit unit = figure.metric().field().unit();
    boolean isRough = figure.high() - figure.low() > 0.05 * Math.abs(figure.after());
    boolean tenthsMatter =
        Math.abs(figure.after() - figure.before()) < 0.02
            && Math.abs(figure.after() - figure.before()) >= 0.001;
    return isRough || unit == Unit.FRACTION && !tenthsMatter && value < 0.995
        ? about(value, unit)
        : unit.format(value, LogClock.UNDATED);
  }

  /** Such as "44 min → 28 min", or the one value of a fact. */
  public static String values(KeyFigure figure) {
    String after = value(figure, figure.after());
    return Double.isNaN(figure.before()) || value(figure, figure.before()).equals(after)
        ? after
        : value(figure, figure.before()) + " → " + after;
  }

  /** Such as "26 min to 33 min". Empty if its ends read the same. */
  public static String range(KeyFigure figure) {
    String low = value(figure, figure.low());
    String high = value(figure, figure.high());
    return low.equals(high) ? "" : low + " to " + high;
  }

  /** A clause such as "mean wait falls from 44 min to 12 min (−73%)". */
  public static String change(KeyFigure figure) {
    String from = value(figure, figure.before());
    String to = value(figure, figure.after());
    String difference = Comparison.difference(figure.metric(), figure.before(), figure.after());
    String subject = Metrics.inSentence(figure.metric());
    if (from.equals(to)) {
      return subject + " stays at " + to;
    }
    return subject
        + (figure.after() < figure.before() ? " falls from " : " rises from ")
        + from
        + " to "
        + to
        + (difference.isEmpty() ? "" : " (" + difference + ")");
  }
}
