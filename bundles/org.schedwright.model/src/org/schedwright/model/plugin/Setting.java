package org.schedwright.model.plugin;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Money;
import org.schedwright.model.table.Field;

/**
 * Declares a setting. Forms, sliders, {@code --set}, sweeps, validation and {@code list} all come
 * from this.
 *
 * @param <T> the type of its value
 */
public final class Setting<T> {
  /** The type of a setting, which decides its control in a form. */
  public enum Kind {
    INTEGER,
    NUMBER,
    DURATION,
    FLAG,
    CHOICE,
    TEXT,
    FORMULA
  }

  /** The control that suits a text, where a plain field does not. */
  public enum Form {
    PLAIN,
    /** One of the names that are on offer, or none. */
    NAME,
    /** Some of them, with commas between them. */
    NAMES,
    DATE,
    DATES,
    /** Names with their prices, as in "gpu: 70000; cpu: 5000". */
    PRICES
  }

  /** Inclusive bounds; milliseconds for a duration. */
  public record Range(double min, double max) {}

  /** Stands for the currency's symbol, which is looked up when it is shown. */
  private static final String MONEY = "¤";

  private static final Range UNBOUNDED =
      new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?");

  /** Nobody means 150 by "150,000", but "1,5" and "0,125" may have a decimal comma. */
  private static final Pattern GROUPED =
      Pattern.compile("[1-9]\\d{0,2}([, _\u00A0\u202F']\\d{3})+(\\.\\d+)?");

  /**
   * A setting that cannot exceed this takes no groups of digits, so that "1,500" is never misread.
   */
  private static final double GROUPED_FROM = 100_000;

  private final String key;
  private final String label;
  private final Kind kind;
  private final String defaultText;
  private final Function<String, T> reader;
  private Range range = UNBOUNDED;
  private Range usual = UNBOUNDED;
  private List<String> choices = List.of();
  private List<Field> variables = List.of();
  private String unit = "";
  private String help = "";
  private boolean takesFile;
  private Form form = Form.PLAIN;
  private Naming naming = Naming.ANY_WORD;

  private Setting(
      String key, String label, Kind kind, String defaultText, Function<String, T> reader) {
    this.key = key;
    this.label = label;
    this.kind = kind;
    this.defaultText = defaultText;
    this.reader = reader;
  }

  public static Setting<Integer> integer(
      String key, String label, int byDefault, int min, int max) {
    return new Setting<>(key, label, Kind.INTEGER, Integer.toString(byDefault), Setting::whole)
        .within(min, max);
  }

  /** For whole numbers beyond an int. */
  public static Setting<Long> large(String key, String label, long byDefault, long min, long max) {
    return new Setting<>(key, label, Kind.INTEGER, Long.toString(byDefault), Setting::large)
        .within(min, max);
  }

  public static Setting<Double> number(
      String key, String label, double byDefault, double min, double max) {
    return new Setting<>(key, label, Kind.NUMBER, plain(byDefault), Setting::decimal)
        .within(min, max);
  }

  /** It takes "150,000", "150k" and the currency's symbol. */
  public static Setting<Double> money(String key, String label, double byDefault) {
    return new Setting<>(
            key, label, Kind.NUMBER, plain(byDefault), text -> decimal(ungrouped(Money.bare(text))))
        .within(0, 1e12)
        .unit(MONEY);
  }

  /** In milliseconds. */
  public static Setting<Long> duration(
      String key, String label, long byDefault, long min, long max) {
    return new Setting<>(key, label, Kind.DURATION, Durations.exact(byDefault), Durations::parse)
        .within(min, max);
  }

  public static Setting<Boolean> flag(String key, String label, boolean byDefault) {
    return new Setting<>(key, label, Kind.FLAG, Boolean.toString(byDefault), Setting::truth);
  }

  /** The first choice is the default. */
  public static Setting<String> choice(String key, String label, List<String> choices) {
    List<String> all = List.copyOf(choices);
    var setting = new Setting<String>(key, label, Kind.CHOICE, all.get(0), text -> pick(all, text));
    setting.choices = all;
    return setting;
  }

  public static Setting<String> text(String key, String label, String byDefault) {
    return new Setting<>(key, label, Kind.TEXT, byDefault, text -> text);
  }

  /**
   * A formula over the variables. The reader checks it, and its value's {@code toString} is the
   * formula.
   */
  public static <T> Setting<T> formula(
      String key,
      String label,
      String byDefault,
      List<Field> variables,
      Function<String, T> reader) {
    var setting = new Setting<>(key, label, Kind.FORMULA, byDefault, reader);
    setting.variables = List.copyOf(variables);
    setting.naming = Naming.formula(setting.variables);
    return setting;
  }

  private Setting<T> within(double min, double max) {
    range = new Range(min, max);
    usual = range;
    return this;
  }

  /** A copy with a line of help. */
  public Setting<T> help(String text) {
    return copy(setting -> setting.help = text);
  }

  /** A copy with a unit, such as "cores". */
  public Setting<T> unit(String text) {
    return copy(setting -> setting.unit = text);
  }

  /** A copy whose slider covers only the usual values. Others can still be typed. */
  public Setting<T> usually(double min, double max) {
    return copy(setting -> setting.usual = new Range(min, max));
  }

  private Setting<T> copy(Consumer<Setting<T>> change) {
    var copy = new Setting<>(key, label, kind, defaultText, reader);
    copy.range = range;
    copy.usual = usual;
    copy.choices = choices;
    copy.variables = variables;
    copy.unit = unit;
    copy.help = help;
    copy.takesFile = takesFile;
    copy.form = form;
    copy.naming = naming;
    change.accept(copy);
    return copy;
  }

  public String key() {
    return key;
  }

  public String label() {
    return label;
  }

  /** Such as "Length (days)". */
  public String labelWithUnit() {
    return unit.isEmpty() ? label : label + " (" + unit() + ")";
  }

  public Kind kind() {
    return kind;
  }

  public String defaultText() {
    return defaultText;
  }

  public Range range() {
    return range;
  }

  public Range usual() {
    return usual;
  }

  public List<String> choices() {
    return choices;
  }

  /** What a formula may name. */
  public List<Field> variables() {
    return variables;
  }

  public String unit() {
    return unit.equals(MONEY) ? Money.symbol() : unit;
  }

  public String help() {
    return help;
  }

  /** A copy whose text may be the path of a file, which a form then offers to browse for. */
  public Setting<T> orFile() {
    return copy(setting -> setting.takesFile = true);
  }

  public boolean takesFile() {
    return takesFile;
  }

  /** A copy that a form shows with this control. */
  public Setting<T> as(Form control) {
    return copy(setting -> setting.form = control);
  }

  public Form form() {
    return form;
  }

  /** A copy that says which parts of its text are names. Without that, any word may be one. */
  public Setting<T> naming(Naming declared) {
    return copy(setting -> setting.naming = declared);
  }

  public Naming naming() {
    return naming;
  }

  public boolean isNumeric() {
    return kind == Kind.INTEGER || kind == Kind.NUMBER || kind == Kind.DURATION;
  }

  /** The value under this setting's key, or its default. */
  public T read(Map<String, String> texts) {
    return parse(texts.getOrDefault(key, defaultText));
  }

  /** The value, or an error that names the setting and what it accepts. */
  public T parse(String text) {
    try {
      T value =
          reader.apply(
              isNumeric() && range.max >= GROUPED_FROM ? ungrouped(text.strip()) : text.strip());
      if (value instanceof Number number
          && (number.doubleValue() < range.min || number.doubleValue() > range.max)) {
        throw new InputException(text.strip() + " is out of range. It takes " + accepted() + ".");
      }
      return value;
    } catch (InputException e) {
      throw new InputException(label + ": " + e.getMessage(), e);
    }
  }

  /** The one spelling of a value, so that equal values are equal texts. */
  public String normalise(String text) {
    T value = parse(text);
    return value instanceof Number number ? spell(number.doubleValue()) : String.valueOf(value);
  }

  /** A numeric value as text that {@link #parse} reads. */
  public String spell(double value) {
    return kind == Kind.DURATION ? Durations.exact(Math.round(value)) : plain(value);
  }

  /** Such as "1 to 100" or "queue, shortest". */
  public String accepted() {
    return switch (kind) {
      case INTEGER, NUMBER, DURATION -> spell(range.min) + " to " + spell(range.max);
      case FLAG -> "true, false";
      case CHOICE -> String.join(", ", choices);
      case TEXT -> "any text";
      case FORMULA ->
          variables.stream()
              .map(Field::id)
              .collect(Collectors.joining(", ", "a formula over ", ""));
    };
  }

  private static String plain(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }

  private static String ungrouped(String text) {
    return GROUPED.matcher(text).matches() ? text.replaceAll("[^\\d.]", "") : text;
  }

  /** "k" stands for thousands, and "M" for millions. */
  private static Double decimal(String text) {
    String spelt = text.replaceFirst("(?<=\\d) ?[kK]$", "e3").replaceFirst("(?<=\\d) ?M$", "e6");
    if (!DECIMAL.matcher(spelt).matches()) {
      throw new InputException(
          "\"" + text + "\" is not a number. Use digits and a decimal point only.");
    }
    return Double.valueOf(spelt);
  }

  private static Long large(String text) {
    double value = decimal(text);
    if (value != Math.rint(value)) {
      throw new InputException(text + " is not a whole number.");
    }
    return (long) value;
  }

  private static Integer whole(String text) {
    long value = large(text);
    if (value != (int) value) {
      throw new InputException(text + " is out of range.");
    }
    return (int) value;
  }

  private static Boolean truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw new InputException("\"" + text + "\" is neither true nor false.");
    };
  }

  private static String pick(List<String> choices, String text) {
    return choices.contains(text)
        ? text
        : choices.stream()
            .filter(text::equalsIgnoreCase)
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        "\"" + text + "\" is not one of " + String.join(", ", choices) + "."));
  }

  /** The names in a text that lists them with commas between them. Blank ones are left out. */
  public static List<String> names(String list) {
    return Stream.of(list.split(",")).map(String::strip).filter(name -> !name.isEmpty()).toList();
  }
}
