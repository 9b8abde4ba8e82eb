package org.schedwright.traces.slurm.internal.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.Limits;
import org.schedwright.model.plugin.Setting;
import org.schedwright.traces.Values;
import org.schedwright.traces.slurm.internal.Tres;

/** Keys and values in any letter case. It remembers which were never asked for. */
final class Parameters {

  private static final Map<String, String> VICTIMS =
      Map.of("OFF", "safe", "CANCEL", "cancelled", "REQUEUE", "requeued", "SUSPEND", "suspended");

  /** From here on, a number stands for "no value" or "infinite". */
  private static final long NO_VALUE = 0xFFFF_FFFEL;

  private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<String> order = new ArrayList<>();
  private final Set<String> asked = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  /** From a list such as "bf_continue,bf_window=4320". A flag's value is empty. */
  static Parameters ofList(String text) {
    var list = new Parameters();
    for (String item : StringUtils.split(text, ',')) {
      list.put(
          StringUtils.substringBefore(item, "=").strip(),
          StringUtils.substringAfter(item, "=").strip());
    }
    return list;
  }

  void put(String key, String value) {
    if (values.put(key, value) == null) {
      order.add(key);
    }
  }

  void remove(String key) {
    values.remove(key);
    order.removeIf(key::equalsIgnoreCase);
  }

  /** Each key with its value, as and in the order in which they were written. */
  Stream<String> pairs() {
    return order.stream()
        .map(
            key -> {
              String value = values.getOrDefault(key, "");
              return value.isEmpty()
                  ? key
                  : key
                      + "="
                      + (value.contains(" ") || key.equalsIgnoreCase("TRESBillingWeights")
                          ? '"' + value + '"'
                          : value);
            });
  }

  /** As one line of slurm.conf. */
  String line() {
    return pairs().filter(pair -> pair.contains("=")).collect(Collectors.joining(" "));
  }

  Parameters over(Parameters defaults) {
    var both = new Parameters();
    order.forEach(key -> both.put(key, values.getOrDefault(key, "")));
    defaults.order.stream()
        .filter(key -> !values.containsKey(key))
        .forEach(key -> both.put(key, defaults.values.getOrDefault(key, "")));
    return both;
  }

  /** The value of the first of the keys that has one, or nothing. */
  String get(String... keys) {
    asked.addAll(List.of(keys));
    return Stream.of(keys)
        .map(key -> values.getOrDefault(key, ""))
        .filter(value -> !value.isEmpty())
        .findFirst()
        .orElse("");
  }

  boolean has(String key) {
    asked.add(key);
    return values.containsKey(key);
  }

  boolean contains(String key, String word) {
    return get(key).toLowerCase(Locale.ROOT).contains(word);
  }

  boolean isYes(String key) {
    return get(key).matches("(?i)yes|true|up|1");
  }

  /** What PreemptMode does to victims, in our words. Nothing if it leaves that to the cluster. */
  String victims() {
    return Setting.names(get("PreemptMode")).stream()
        .map(mode -> VICTIMS.getOrDefault(mode.toUpperCase(Locale.ROOT), ""))
        .collect(Collectors.joining());
  }

  /**
   * A limit in our terms, where 0 is none and a limit of 0 is {@link Limits#NOTHING}. Empty if
   * there is none.
   */
  String limit(String... keys) {
    long most = whole(NO_VALUE, keys);
    return most >= NO_VALUE
        ? ""
        : Long.toString(most == 0 ? Limits.NOTHING : Math.min(most, 1_000_000_000));
  }

  /** "UNLIMITED" and the like count as not given. */
  long whole(long otherwise, String... keys) {
    String text = get(keys);
    long value = Values.isNothing(text) ? Values.MISSING : Tres.count(text);
    if (value != Values.MISSING && (value < 0 || !text.matches("\\d+(\\.0*)?[kKmM]?"))) {
      throw new InputException(keys[0] + " is \"" + text + "\", which is not a whole number.");
    }
    return value == Values.MISSING ? otherwise : value;
  }

  long signed(String key) {
    return get(key).matches("-\\d{1,10}") ? Long.parseLong(get(key)) : whole(0, key);
  }

  /**
   * In milliseconds, from minutes, minutes:seconds, hours:minutes:seconds or
   * days-hours[:minutes[:seconds]].
   */
  long time(String key, long otherwise) {
    String text = get(key);
    if (Values.isNothing(text)) {
      return otherwise;
    }
    double millis = Durations.ofClock(text.matches("\\d+") ? text + ":00" : text);
    if (!(millis <= Long.MAX_VALUE / 4)) {
      throw new InputException(
          key + " is \"" + text + "\", which is not a time such as 60 or 7-00:00:00.");
    }
    return (long) millis;
  }

  Map<String, String> unused() {
    Map<String, String> unused = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    unused.putAll(values);
    unused.keySet().removeIf(asked::contains);
    return unused;
  }

  /** Each as it was written, after a prefix. */
  Stream<String> unused(String prefix) {
    return unused().entrySet().stream()
        .map(
            entry ->
                prefix
                    + entry.getKey()
                    + (entry.getValue().isEmpty() ? "" : "=" + entry.getValue()));
  }
}
