package org.schedwright.study.internal.sweep;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.analysis.SweepTable;
import org.schedwright.model.Durations;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.Sweep;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.SettingValue;
import org.schedwright.study.internal.settings.ScenarioSettings;

/**
 * What a sweep varies: one setting, or several that are tied.
 *
 * @param owner the platform's part that a lone setting belongs to, or empty
 */
record Axis(String path, String owner, List<Setting<?>> settings, List<String> values) {
  private static final MathContext DIGITS = new MathContext(3);

  static List<Axis> all(Sweep sweep, ScenarioVariants cases, Map<String, String> fixed) {
    Map<String, String> texts = Entries.toMap(sweep.getAxes());
    if (texts.isEmpty()) {
      throw new InputException("The sweep \"" + sweep.getName() + "\" has no setting to vary yet.");
    }
    // A swept policy may bring settings that the scenario's own lacks.
    List<ScenarioSettings> variants =
        Stream.concat(
                Stream.of(cases.own),
                Setting.names(texts.getOrDefault(SettingPaths.POLICY, "")).stream()
                    .map(name -> cases.settings(Map.of(SettingPaths.POLICY, name))))
            .toList();
    fixed.keySet().forEach(path -> ScenarioSettings.requirePath(path, variants));
    return texts.entrySet().stream()
        .map(
            text -> {
              List<SettingValue> slots =
                  Stream.of(text.getKey().split(SweepTable.TIE))
                      .map(
                          path -> {
                            ScenarioSettings.requirePath(path, variants);
                            return variants.stream()
                                .flatMap(variant -> variant.find(path).stream())
                                .findFirst()
                                .orElseThrow();
                          })
                      .toList();
              List<Setting<?>> tied =
                  slots.stream().<Setting<?>>map(SettingValue::setting).toList();
              boolean ofPart = slots.size() == 1 && text.getKey().matches("platform(\\.[^.]+){3,}");
              return new Axis(
                  text.getKey(),
                  ofPart ? slots.get(0).owner() : "",
                  tied,
                  tied.size() == 1
                      ? SweepValues.parse(tied.get(0), text.getValue())
                      : SweepValues.parseTied(tied, text.getValue()));
            })
        .toList();
  }

  String label() {
    return settings.stream()
        .map(Setting::labelWithUnit)
        .collect(Collectors.joining(" : ", owner.isEmpty() ? "" : owner + ", ", ""))
        .replace(" weight :", " :");
  }

  boolean isNumeric() {
    return settings.size() == 1 && settings.get(0).isNumeric();
  }

  double number(String value) {
    return ((Number) settings.get(0).parse(value)).doubleValue();
  }

  private DoubleSummaryStatistics range() {
    return values.stream().mapToDouble(this::number).summaryStatistics();
  }

  /**
   * The value at a place from 0 to 1. A number may lie anywhere between the least and the greatest,
   * to three digits.
   */
  String at(double place) {
    if (!isNumeric()) {
      return values.get((int) Math.min(values.size() - 1, place * values.size()));
    }
    DoubleSummaryStatistics range = range();
    double value = range.getMin() + place * (range.getMax() - range.getMin());
    double rounded =
        switch (settings.get(0).kind()) {
          case INTEGER -> Math.rint(value);
          case DURATION -> Math.rint(value / Durations.SECOND) * Durations.SECOND;
          default -> new BigDecimal(value, DIGITS).doubleValue();
        };
    return settings.get(0).spell(Math.max(range.getMin(), Math.min(range.getMax(), rounded)));
  }

  /** The place from 0 to 1 that is nearest to a value. */
  double placeOf(String value) {
    if (!isNumeric()) {
      return (Math.max(0, values.indexOf(value)) + 0.5) / values.size();
    }
    DoubleSummaryStatistics range = range();
    return range.getMax() == range.getMin()
        ? 0
        : Math.max(
            0, Math.min(1, (number(value) - range.getMin()) / (range.getMax() - range.getMin())));
  }
}
