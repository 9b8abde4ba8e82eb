package org.schedwright.energy.internal.series;

import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a series measures, with the units in which operators publish it. */
public enum Quantity {
  /** In g/kWh. */
  CARBON("carbon intensity", "carbon|co2|intensity|emission", "g/kWh"),
  /** For a kWh. */
  PRICE("price", "price|preis|prix|hinta|cost|tariff|lmp|eur|usd|gbp", "EUR/MWh"),
  /** In kW. */
  POWER("power cap", "cap|power|limit|watt", "kW");

  public final String noun;
  final String names;
  final String example;

  Quantity(String noun, String names, String example) {
    this.noun = noun;
    this.names = names;
    this.example = example;
  }

  /** By what the values under a heading are multiplied. Empty if it names no unit. */
  OptionalDouble factor(String heading) {
    String text = heading.toLowerCase(Locale.ROOT);
    Matcher per =
        Pattern.compile(this == POWER ? "(?<![a-z])([km]?)w(?![a-z])" : "([km])wh").matcher(text);
    if (!per.find()) {
      return OptionalDouble.empty();
    }
    double size = Map.of("", 1e-3, "m", 1e3).getOrDefault(per.group(1), 1.0);
    return OptionalDouble.of(this == POWER ? size : amount(text.substring(0, per.start())) / size);
  }

  /** Of the unit's part above the line. */
  private double amount(String text) {
    Map<String, Double> units =
        this == PRICE
            ? Map.of("c|ct|cents?|p|pence|øre|öre|snt", 0.01)
            : Map.of("kg", 1e3, "t|tonnes?", 1e6, "lbs?", 453.59237);
    return units.entrySet().stream()
        .filter(
            unit ->
                text.matches(
                    "(?s)(.*[^\\p{L}])?("
                        + unit.getKey()
                        + ")[ _]?(co[2₂]\\p{L}*)?[ _]?(/|per)?[ _]?"))
        .mapToDouble(Map.Entry::getValue)
        .findFirst()
        .orElse(1);
  }

  /** Of the power part's setting that names its column. */
  public String columnKey() {
    return name().toLowerCase(Locale.ROOT) + "Column";
  }
}
