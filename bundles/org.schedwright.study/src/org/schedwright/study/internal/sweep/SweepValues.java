package org.schedwright.study.internal.sweep;

import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.schedwright.analysis.SweepTable;
import org.schedwright.analysis.TimeBins;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Unit;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.SettingValue;

/**
 * Reads the values of a sweep's axis: a list such as {@code fcfs, easy}, a range such as {@code
 * 100..140 step 10}, or both.
 */
public final class SweepValues {
  public static final int MAX_POINTS = 100_000;
  private static final Pattern RANGE =
      Pattern.compile(
          "(.+?)(?:\\.\\.| to )((?:[^:]*:\\d\\d:\\d\\d|.+? \\d\\d:\\d\\d(?= step)|.+?))(?:(?: step |:)(.+))?");
  private static final Setting<Long> TIME = Setting.duration("time", "Time", 0, 0, Durations.MAX);
  private static final Pattern TIMES = Pattern.compile("\\d[\\w :.-]*(\\.\\.| to ) ?\\d.*");

  /** The study's own come first, then the usual ones for a cluster. */
  private static final int MOST_POLICIES = 6;

  private SweepValues() {}

  public static List<String> parse(Setting<?> setting, String text) {
    Set<String> values = new LinkedHashSet<>();
    for (String part : text.split(setting.kind() == Setting.Kind.FORMULA ? ";" : ",")) {
      Matcher range = RANGE.matcher(part.strip());
      if (setting.isNumeric() && range.matches()) {
        values.addAll(range(setting, range));
      } else if (setting.kind() == Setting.Kind.TEXT
          && TIMES.matcher(part.strip()).matches()
          && range.matches()) {
        values.addAll(times(range));
      } else if (!part.isBlank()) {
        values.add(setting.normalise(part));
      }
      requireWithinLimit(values.size());
    }
    if (values.isEmpty()) {
      throw new InputException(
          setting.label()
              + ": give values, as a list such as 1, 2, 4 or a range such as 100..140 step 10.");
    }
    return List.copyOf(values);
  }

  /** A list in which each entry has a value for each setting, as in {@code 1:0, 1:1}. */
  static List<String> parseTied(List<Setting<?>> settings, String text) {
    return Stream.of(text.split(","))
        .map(
            entry -> {
              String[] parts = entry.split(SweepTable.TIE, -1);
              if (parts.length != settings.size()) {
                throw new InputException(
                    "\""
                        + entry.strip()
                        + "\" needs "
                        + settings.size()
                        + " values, with colons between them.");
              }
              return IntStream.range(0, parts.length)
                  .mapToObj(i -> settings.get(i).normalise(parts[i]))
                  .collect(Collectors.joining(SweepTable.TIE));
            })
        .distinct()
        .toList();
  }

  /**
   * Values to begin with: all choices or the first policies, the usual range, or for cores from the
   * machine's own size up.
   */
  public static String suggest(SettingValue slot) {
    return slot.setting().kind() == Setting.Kind.INTEGER
            && slot.path().matches("platform\\..+\\..+")
            && slot.value().matches("[1-9]\\d{0,7}")
        ? around(slot)
        : usual(slot);
  }

  /** Round steps to either side of its own value. */
  private static String around(SettingValue slot) {
    long own = Long.parseLong(slot.value());
    long step = (long) roundStep(slot.setting(), own / 6.0);
    return Math.max(own - 3 * step, own % step == 0 ? step : own % step)
        + ".."
        + (own + 4 * step)
        + " step "
        + step;
  }

  private static String usual(SettingValue slot) {
    Setting<?> setting = slot.setting();
    if (slot.path().equals(SettingPaths.POLICY)) {
      return setting.choices().stream().limit(MOST_POLICIES).collect(Collectors.joining(", "));
    }
    if (!setting.isNumeric()) {
      return setting.kind() == Setting.Kind.TEXT || setting.kind() == Setting.Kind.FORMULA
          ? slot.value()
          : setting.accepted();
    }
    boolean cores = slot.path().equals(SettingPaths.CORES);
    double from = cores ? Double.parseDouble(setting.defaultText()) : setting.usual().min();
    double to =
        cores ? Math.min(setting.range().max(), Math.ceil(1.5 * from)) : setting.usual().max();
    return setting.spell(from)
        + ".."
        + setting.spell(to)
        + " step "
        + setting.spell(roundStep(setting, (to - from) / 10));
  }

  static void requireWithinLimit(double points) {
    if (points > MAX_POINTS) {
      throw new InputException(
          "The sweep has "
              + Unit.NUMBER.format(points, LogClock.UNDATED)
              + " points, and the limit is "
              + Unit.count(MAX_POINTS)
              + ".");
    }
  }

  /** In decimal arithmetic, so that 0.1 steps land on their end. */
  private static List<String> range(Setting<?> setting, Matcher range) {
    BigDecimal from = number(setting.parse(range.group(1)));
    BigDecimal to = number(setting.parse(range.group(2)));
    BigDecimal step =
        range.group(3) == null
            ? BigDecimal.valueOf(roundStep(setting, to.subtract(from).doubleValue() / 12))
            : number(
                setting.kind() == Setting.Kind.DURATION
                    ? Durations.parse(range.group(3))
                    : Setting.number("step", "Step", 1, 0, 1e12).parse(range.group(3)));
    if (step.signum() <= 0 || to.compareTo(from) < 0) {
      throw new InputException(setting.label() + ": a range must rise, in steps above zero.");
    }
    double count = to.subtract(from).divideToIntegralValue(step).doubleValue() + 1;
    requireWithinLimit(count);
    return IntStream.range(0, (int) count)
        .mapToObj(
            i ->
                setting.normalise(
                    setting.spell(from.add(step.multiply(BigDecimal.valueOf(i))).doubleValue())))
        .toList();
  }

  /** For a setting that takes a date, or a time after the first submission. */
  private static List<String> times(Matcher range) {
    if (!range.group(1).matches("\\d{4}-.*")) {
      return range(TIME, range);
    }
    var calendar = new LogClock(LogClock.UNDATED.zone(), 0, true);
    long from = calendar.parse(range.group(1));
    long length = Math.max(-1, calendar.parse(range.group(2)) - from);
    long step = range.group(3) == null ? Durations.DAY : Durations.parse(range.group(3));
    if (step == 0 || length < 0) {
      throw new InputException("A range must rise, in steps above zero.");
    }
    requireWithinLimit(length / step + 1.0);
    return LongStream.rangeClosed(0, length / step)
        .mapToObj(i -> calendar.format(from + i * step).replace(" 00:00:00", ""))
        .toList();
  }

  private static BigDecimal number(Object value) {
    return new BigDecimal(value.toString());
  }

  /** The smallest round step for the setting that is at least the given one. */
  public static double roundStep(Setting<?> setting, double least) {
    if (setting.kind() == Setting.Kind.DURATION) {
      return TimeBins.roundLength(least);
    }
    int exponent = (int) Math.floor(Math.log10(least > 0 ? least : 1));
    double step =
        LongStream.of(1, 2, 5, 10)
            .mapToDouble(digit -> BigDecimal.valueOf(digit, -exponent).doubleValue())
            .filter(round -> round >= least)
            .findFirst()
            .orElse(least);
    return setting.kind() == Setting.Kind.INTEGER ? Math.max(1, step) : step;
  }
}
