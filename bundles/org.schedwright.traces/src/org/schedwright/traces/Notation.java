package org.schedwright.traces;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.schedwright.model.plugin.Setting;
import org.schedwright.traces.internal.LogNotation;

/**
 * Reads dates, numbers and durations as people and spreadsheets spell them, with the results of
 * {@link Values}. What can be read in two ways is settled by the rest of the log, or else ends the
 * import with a question, so an importer declares the settings here that answer it. Plug-ins do not
 * implement it.
 */
public interface Notation {
  Setting<String> DATES =
      Setting.choice("dates", "Dates", List.of("auto", "day-first", "month-first"))
          .help("How to read 01/02/2024, where no other date of the log settles it.");
  Setting<String> DECIMALS =
      Setting.choice("decimals", "Decimal mark", List.of("auto", "point", "comma"))
          .help("How to read 1,234, where no other number of the log settles it.");
  Setting<String> SHORT_TIMES =
      Setting.choice("shortTimes", "Times like 01:30", List.of("auto", "minutes", "hours"))
          .help("Whether a duration in two parts begins with minutes or with hours.");

  /**
   * A date with its time, or a number as {@link Values#epoch} reads it. With no offset, it is the
   * site's local time.
   */
  long instant(String text);

  /** A number, with either decimal mark and any grouping, times its unit. */
  long number(String text, long unit);

  /** Such as "1-02:03:04", "2 days, 1:00:00" or "1h30m", or a number in the given unit. */
  long duration(String text, long unit);

  /** As {@link Values#size}, with either decimal mark. */
  long size(String text, long bareUnit);

  /** Says that the file comes from a place where 1.234 may well be a thousand and more. */
  void doubtDecimalPoints();

  /**
   * The same spelling, for a look ahead at some rows. What it reads settles nothing and asks
   * nothing.
   */
  Notation trial();

  /**
   * Reads a table that is no log, and reads it again if its later values prove an earlier reading
   * wrong. Local times come as if they were UTC.
   *
   * @param settings the values of those declared here, by key
   * @param advice how a user settles one of them, for the error if the table does not
   */
  static <T> T settled(
      String file,
      Map<String, String> settings,
      Function<Setting<String>, String> advice,
      Function<Notation, T> reader) {
    return LogNotation.settled(file, settings, advice, reader);
  }
}
