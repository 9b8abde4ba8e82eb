package org.schedwright.traces.internal;

import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.Notation;
import org.schedwright.traces.Values;

/** The spelling of one log. */
public final class LogNotation implements Notation {
  private static final Pattern GROUPING =
      Pattern.compile("(?<=\\d)[ '’\u00A0\u202F](?=\\d{3}(?!\\d))");
  private static final Pattern OPEN = Pattern.compile("-?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern WITH_POINT =
      Pattern.compile("-?(\\d{1,3}(,\\d{3}){1,6}|\\d*)(\\.\\d*)?([eE][-+]?\\d+)?");
  private static final Pattern WITH_COMMA =
      Pattern.compile("-?(\\d{1,3}(\\.\\d{3}){1,6}|\\d*)(,\\d*)?([eE][-+]?\\d+)?");
  private static final Pattern DAYS =
      Pattern.compile("(?i)(\\d+) ?d(?:ays?)?,? +(\\d+:\\d+:[\\d.,]+)");
  private static final Pattern TWO_PARTS = Pattern.compile("\\d+:\\d\\d");
  private static final Pattern SUFFIX = Pattern.compile("(.*\\d) ?([A-Za-z]{1,3})");
  private static final int LONGEST = 60;

  final DateReader dates;
  private final Convention dateOrder;
  private final Convention decimals;
  private final Convention shortTimes;
  private boolean pointsDoubtful;

  private final ZoneId zone;
  private final Map<String, String> settings;

  LogNotation(ZoneId zone, Map<String, String> settings) {
    this.zone = zone;
    this.settings = settings;
    dateOrder =
        new Convention(
            DATES,
            settings,
            "\"%s\" could be day-first or month-first, and no other date settles it.");
    decimals =
        new Convention(
            DECIMALS,
            settings,
            "\"%s\" could have decimals or be in thousands, and no other number settles it.");
    shortTimes =
        new Convention(
            SHORT_TIMES, settings, "\"%s\" could be minutes and seconds, or hours and minutes.");
    dates = new DateReader(zone, dateOrder);
  }

  void locate(LogFile file, long line) {
    dateOrder.locate(file, line);
    decimals.locate(file, line);
    shortTimes.locate(file, line);
  }

  /** The settings to read again with, if this reading was wrong. See {@link Convention#correct}. */
  Optional<Map<String, String>> correct(Function<Setting<String>, String> advice) {
    return Stream.of(dateOrder, decimals, shortTimes)
        .flatMap(convention -> convention.correct(advice).stream())
        .findFirst()
        .map(
            change ->
                new PluginConfig("", settings).with(change.getKey(), change.getValue()).settings());
  }

  /** How a user settles a spelling of a log. */
  static String inImport(Setting<String> setting) {
    return "Choose under \""
        + setting.label()
        + "\" in the import wizard, or add --set workload.source."
        + setting.key()
        + "="
        + setting.choices().get(1)
        + " (or "
        + setting.choices().get(2)
        + ").";
  }

  /** See {@link Notation#settled}. */
  public static <T> T settled(
      String file,
      Map<String, String> settings,
      Function<Setting<String>, String> advice,
      Function<Notation, T> reader) {
    var notation = new LogNotation(LogClock.UNDATED.zone(), settings);
    T read = reader.apply(notation);
    Optional<Map<String, String>> corrected;
    try {
      corrected = notation.correct(advice);
    } catch (InputException open) {
      throw new InputException(file + ": " + open.getMessage(), open);
    }
    return corrected.isEmpty() ? read : settled(file, corrected.get(), advice, reader);
  }

  @Override
  public long instant(String text) {
    long instant = dates.read(text);
    return instant != Values.UNREADABLE ? instant : Values.epoch(plain(text));
  }

  @Override
  public long number(String text, long unit) {
    return Values.number(plain(text), unit);
  }

  /** The same number with a decimal point and no grouping. */
  String plain(String text) {
    if (text.isEmpty() || StringUtils.isNumeric(text) || text.length() > LONGEST) {
      return text;
    }
    String number = GROUPING.matcher(text).replaceAll("").replace('−', '-');
    if (!StringUtils.containsAny(number, '.', ',')) {
      return number;
    }
    int reading = reading(number);
    if (reading < 0) {
      return "?";
    }
    return reading == 0 ? number.replace(",", "") : number.replace(".", "").replace(',', '.');
  }

  /** 0 for a decimal point, 1 for a comma and -1 for no number. */
  private int reading(String number) {
    if (OPEN.matcher(number).matches()) {
      return decimals.read(number, pointsDoubtful || number.contains(","));
    }
    if (WITH_POINT.matcher(number).matches()) {
      return decimals.prove(0) ? 0 : -1;
    }
    return WITH_COMMA.matcher(number).matches() && decimals.prove(1) ? 1 : -1;
  }

  @Override
  public long duration(String text, long unit) {
    if (text.indexOf(':') >= 0) {
      if (TWO_PARTS.matcher(text).matches()) {
        return Values.clock(shortTimes.read(text, true) == 0 ? text : text + ":00");
      }
      Matcher days = DAYS.matcher(text);
      return Values.clock(days.matches() ? days.group(1) + "-" + days.group(2) : text);
    }
    long number = number(text, unit);
    try {
      return number != Values.UNREADABLE
          ? number
          : Durations.parse(Strings.CS.removeStart(text, "P").replace("T", ""));
    } catch (InputException notADuration) {
      return Values.UNREADABLE;
    }
  }

  @Override
  public long size(String text, long bareUnit) {
    if (text.isEmpty()) {
      return Values.MISSING;
    }
    Matcher suffixed = SUFFIX.matcher(text);
    return text.length() < LONGEST && suffixed.matches()
        ? Values.size(plain(suffixed.group(1)) + suffixed.group(2), bareUnit)
        : number(text, bareUnit);
  }

  @Override
  public void doubtDecimalPoints() {
    pointsDoubtful = true;
  }

  @Override
  public Notation trial() {
    return new LogNotation(zone, settings);
  }
}
