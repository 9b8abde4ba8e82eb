package org.schedwright.energy.internal.series;

import java.io.File;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongBinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Unit;

/**
 * A number, a generated series or a file, laid over a log.
 *
 * @param covered the time for which it has values of its own
 */
public record Tariff(HourlySeries series, Span covered, List<String> remarks) {
  public static final String FORMS =
      " A number, a file, or a generated series such as daily 100..400.";
  private static final String NUMBER = "-?\\d+(?:[.,]\\d+)?(?:[eE]-?\\d+)?";
  private static final Pattern DAILY =
      Pattern.compile("(?i)daily\\s+(" + NUMBER + ")\\s*\\.\\.\\s*(" + NUMBER + ")");

  /** A replay may run on for so long after the last submission. */
  private static final long AFTERMATH = 400 * Durations.DAY;

  /** Every run of a sweep asks for the same few. */
  private static final Map<List<Object>, Tariff> RECENT = new ConcurrentHashMap<>();

  /**
   * Where and how a series is laid.
   *
   * @param jobs from the first submission to the last
   */
  public record Setup(Span jobs, LogClock clock, SeriesChoice choice, boolean byCalendar) {}

  /** Declares a setting that takes a tariff. */
  public static Setting<String> setting(String key, String label, Quantity quantity) {
    return Setting.text(key, label, "")
        .orFile()
        .naming(
            (text, aliases) -> {
              if (text.matches(NUMBER) || DAILY.matcher(text).matches()) {
                return text;
              }
              return new File(text).isFile()
                  ? aliases.file(
                      "csv", SeriesTable.read(Path.of(text), quantity).disguised(aliases))
                  : "missing.csv";
            });
  }

  private static double number(String text) {
    return Double.parseDouble(text.replace(',', '.'));
  }

  /** Fails if the text is none of the three, or does not cover the jobs. */
  public static Tariff of(String text, Quantity quantity, Setup setup) {
    if (text.matches(NUMBER)) {
      return new Tariff(
          HourlySeries.constant(number(text) * quantity.factor(setup.choice.unit()).orElse(1)),
          Span.ALWAYS,
          List.of());
    }
    if (RECENT.size() > 16) {
      RECENT.clear();
    }
    var file = new File(text);
    return RECENT.computeIfAbsent(
        List.of(text, quantity, setup, file.lastModified(), file.length()),
        unseen -> make(text, quantity, setup));
  }

  private static Tariff make(String text, Quantity quantity, Setup setup) {
    var longer = new Span(setup.jobs.from(), setup.jobs.to() + AFTERMATH);
    Matcher daily = DAILY.matcher(text);
    if (daily.matches()) {
      return new Tariff(
          HourlySeries.daily(number(daily.group(1)), number(daily.group(2)), longer, setup.clock),
          longer,
          List.of("The " + quantity.noun + " is generated, with the same curve every day."));
    }
    if (!new File(text).isFile()) {
      throw new InputException(
          "The " + quantity.noun + " \"" + text + "\" is no number, and no file that exists.");
    }
    SeriesFile file = SeriesFile.read(Path.of(text), quantity, setup.choice, setup.jobs);
    String name = new File(text).getName();
    Span has = file.series().span();
    List<String> remarks = new ArrayList<>(file.remarks());
    if (file.series().covers(setup.jobs)) {
      gaps(file.series(), setup.jobs, name).ifPresent(remarks::add);
      return new Tariff(file.series(), has, remarks);
    }
    var utc = new LogClock(setup.clock.zone(), 0, true);
    if (!setup.byCalendar || has.length() < 365 * Durations.DAY) {
      throw new InputException(
          name
              + " does not cover the log: it runs "
              + has.format(utc)
              + ", and the jobs come "
              + setup.jobs.format(setup.clock)
              + ". A row with no readable value does not count. Give a series of that time, or one of a whole year with platform.power.calendar on.");
    }
    Span year = nearestYear(has, setup.jobs);
    remarks.add(
        "The "
            + quantity.noun
            + " in "
            + name
            + " is from another year ("
            + year.format(utc)
            + "), and is laid over the log by the calendar.");
    gaps(file.series(), year, name).ifPresent(remarks::add);
    return new Tariff(file.series().byCalendar(year, longer), longer, remarks);
  }

  private static Span nearestYear(Span has, Span jobs) {
    LongBinaryOperator shifted =
        (time, years) -> LogClock.UNDATED.local(time).plusYears(years).toInstant().toEpochMilli();
    return jobs.to() > has.to()
        ? new Span(shifted.applyAsLong(has.to(), -1), has.to())
        : new Span(has.from(), shifted.applyAsLong(has.from(), 1));
  }

  private static Optional<String> gaps(HourlySeries series, Span within, String name) {
    List<Span> gaps = series.gaps(within);
    return gaps.stream()
        .max(Comparator.comparingLong(Span::length))
        .map(
            longest ->
                name
                    + " has "
                    + Unit.count(gaps.size(), "gap")
                    + ", through which the value before holds. The longest is "
                    + Durations.format(longest.length())
                    + " from "
                    + Instant.ofEpochMilli(longest.from())
                    + ".");
  }
}
