package org.schedwright.energy.internal.series;

import java.time.ZoneId;
import java.util.Map;

/**
 * Which series of a file is meant, and how to read it. Empty texts leave that to the file.
 *
 * @param zone for times that name none
 * @param unit in place of the heading's
 * @param area a label in the rows to take, where each time has several
 * @param spelling the values of {@link Notation#DATES} and {@link Notation#DECIMALS}, by key
 */
public record SeriesChoice(
    ZoneId zone, String unit, String column, String area, Map<String, String> spelling) {
  public static SeriesChoice in(ZoneId zone) {
    return new SeriesChoice(zone, "", "", "", Map.of());
  }

  /** The advice to give one of the power part's settings a value, as a shell takes it. */
  static String set(String key, String value) {
    String pair = "platform.power." + key + "=" + value;
    return "--set " + (pair.matches("[\\w.=/-]+") ? pair : "'" + pair.replace("'", "'\\''") + "'");
  }
}
