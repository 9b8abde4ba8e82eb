package org.schedwright.traces.table.internal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.schedwright.model.Durations;
import org.schedwright.traces.TableLayout;
import org.schedwright.traces.Values;

/**
 * A column's name, with the unit that it may end in, as in "Run time (min)" or "memGB".
 *
 * @param key the whole name, as {@link TableLayout#key} gives it
 * @param stem the same without its unit
 */
record Heading(String key, String stem, String unit) {
  private static final Map<String, Long> DURATIONS =
      units(
          Map.of(
              "ms millis milliseconds",
              1L,
              "s sec secs second seconds",
              Durations.SECOND,
              "min mins minute minutes",
              Durations.MINUTE,
              "h hr hrs hour hours",
              Durations.HOUR,
              "d day days",
              Durations.DAY));
  private static final Map<String, Long> SIZES =
      units(
          Map.of(
              "b bytes",
              1L,
              "kb kib",
              Values.KIB,
              "mb mib",
              Values.MIB,
              "gb gib",
              Values.MIB << 10,
              "tb tib",
              Values.MIB << 20));
  private static final Pattern LAST_WORD =
      Pattern.compile(
          "(.*?[\\p{L}\\p{N}])(?:[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu}))(\\p{L}+)[^\\p{L}\\p{N}]*");

  private static Map<String, Long> units(Map<String, Long> byNames) {
    Map<String, Long> units = new HashMap<>();
    byNames.forEach(
        (names, size) -> Arrays.stream(names.split(" ")).forEach(name -> units.put(name, size)));
    return units;
  }

  static Heading of(String name) {
    String key = TableLayout.key(name);
    Matcher words = LAST_WORD.matcher(StringUtils.left(name, 100));
    String last = words.matches() ? words.group(2).toLowerCase(Locale.ROOT) : "";
    boolean isUnit =
        DURATIONS.containsKey(last) || SIZES.containsKey(last) || last.matches("utc|epoch|unix|ts");
    return isUnit
        ? new Heading(key, Strings.CS.removeEnd(key, last), last)
        : new Heading(key, key, "");
  }

  boolean isNamed(String name) {
    return key.equals(name) || stem.equals(name);
  }

  long durationUnit(long otherwise) {
    return DURATIONS.getOrDefault(unit, otherwise);
  }

  long sizeUnit() {
    return SIZES.getOrDefault(unit, Values.MIB);
  }

  static long durationUnit(String name) {
    return DURATIONS.getOrDefault(name, Durations.SECOND);
  }
}
