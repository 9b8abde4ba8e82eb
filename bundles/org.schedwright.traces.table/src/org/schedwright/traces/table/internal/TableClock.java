package org.schedwright.traces.table.internal;

import java.time.LocalDateTime;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.Notation;
import org.schedwright.traces.Values;

/** Reads the times of a table, which are all dates or all counted from its start. */
final class TableClock {
  static final Setting<String> TIMES =
      Setting.choice(
              "times",
              "Times as numbers",
              List.of("auto", "seconds", "spreadsheet days", "milliseconds", "microseconds"))
          .help(
              "Whether a time such as 45321.5 counts from the log's start, and in what, or days as spreadsheets do. Unix times are known by their size.");
  private static final LocalDateTime SPREADSHEET_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);

  /** The days of 1990 and 2050, as spreadsheets count. */
  private static final long FIRST_SERIAL = 32_874;

  private static final long LAST_SERIAL = 54_789;

  private final Notation notation;
  private final String numericTimes;
  private boolean dated;
  private boolean elapsed;
  private boolean allSerials = true;
  private String fractional = "";

  TableClock(Notation notation, Settings settings) {
    this.notation = notation;
    numericTimes = settings.get(TIMES);
  }

  /** The unit of a number whose column names none. */
  Measure.Scale unit() {
    return Measure.DURATION.find(numericTimes).orElse(Measure.DURATION.usual());
  }

  long instant(String text, Measure.Scale unit, boolean utc) {
    long number =
        text.indexOf(':') < 0 && !text.matches("\\d+\\.\\d+\\.\\d+")
            ? unit.apply(factor -> notation.number(text, factor))
            : Values.UNREADABLE;
    if (Values.isKnown(number) && numericTimes.equals("spreadsheet days")) {
      dated = true;
      return number > LAST_SERIAL * 10 * Durations.SECOND
          ? Values.UNREADABLE
          : notation.instant(
              SPREADSHEET_ZERO
                  .plusSeconds(Math.round(notation.number(text, Durations.DAY) / 1000.0))
                  .toString());
    }
    // Below ten years a number counts from the log's start, and above it from 1970.
    return Values.isKnown(number) && number < 3653 * Durations.DAY
        ? elapsed(number, text)
        : date(text, utc);
  }

  private long date(String text, boolean utc) {
    long instant =
        notation.instant(
            utc && text.matches(".*:\\d\\d") && !text.contains("+") ? text + "Z" : text);
    dated |= Values.isKnown(instant);
    return instant;
  }

  private long elapsed(long millis, String text) {
    if (dated) {
      // Among dates, 0 stands for "never".
      return millis == 0 ? Values.MISSING : Values.UNREADABLE;
    }
    elapsed |= millis != 0;
    allSerials &=
        millis >= FIRST_SERIAL * Durations.SECOND && millis <= LAST_SERIAL * Durations.SECOND;
    fractional = StringUtils.isNumeric(text) ? fractional : text;
    return millis;
  }

  void finish(LogImport log) {
    if (dated && elapsed) {
      throw new InputException(
          "The table gives some times as dates and others as seconds from its start, so they cannot share a clock. If they are milliseconds or microseconds from its start, add --set workload.source.times=milliseconds.");
    }
    if (elapsed && allSerials && !fractional.isEmpty() && numericTimes.equals("auto")) {
      throw new InputException(
          "Times such as "
              + fractional
              + " could be seconds, or dates as a spreadsheet counts them. Choose under \""
              + TIMES.label()
              + "\" in the import wizard, or add --set 'workload.source.times=spreadsheet days' (or"
              + " seconds).");
    }
    if (!dated) {
      log.setUndated();
    }
  }
}
