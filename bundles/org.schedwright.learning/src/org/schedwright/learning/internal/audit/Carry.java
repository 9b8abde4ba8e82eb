package org.schedwright.learning.internal.audit;

import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.Setting;

/**
 * The strength of the holds in each week. It is as low as reaches the record.
 *
 * @param since when the first week begins
 */
public record Carry(long since, List<Integer> percents) {
  public static final Carry NONE = new Carry(0, List.of());

  /** Other weeks, as of a later log, get the mean. */
  public LongToDoubleFunction strengths() {
    double mean = percents.stream().mapToInt(percent -> percent).average().orElse(0);
    return time -> {
      long week = Math.floorDiv(time - since, Durations.WEEK);
      return (week >= 0 && week < percents.size() ? percents.get((int) week) : mean) / 100;
    };
  }

  public boolean isNone() {
    return percents.stream().allMatch(percent -> percent == 0);
  }

  public String encode() {
    return isNone()
        ? ""
        : percents.stream()
            .map(String::valueOf)
            .collect(Collectors.joining(" ", since / Durations.SECOND + " ", ""));
  }

  public static Carry decode(String text) {
    if (text.isEmpty()) {
      return NONE;
    }
    String[] words = text.split(" +");
    Setting<Integer> percent =
        Setting.integer("", "Strength of the fitted delays", 0, 0, (int) (100 * Holds.FULL));
    return new Carry(
        Setting.large("", "First week", 0, -Durations.MAX, Durations.MAX).parse(words[0])
            * Durations.SECOND,
        Stream.of(words).skip(1).map(percent::parse).toList());
  }
}
