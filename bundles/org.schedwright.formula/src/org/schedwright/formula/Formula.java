package org.schedwright.formula;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;

/** A checked formula over named variables. True is 1, false is 0, and durations are seconds. */
public final class Formula {
  /**
   * The values of the variables for each subject, such as a job. Each variable is looked up once,
   * by its id.
   */
  public interface Values {
    IntToDoubleFunction number(String variable);

    /** Empty where it is missing. */
    IntFunction<String> text(String variable);

    static Values of(
        Function<String, IntToDoubleFunction> numbers,
        Function<String, IntFunction<String>> texts) {
      return new Values() {
        @Override
        public IntToDoubleFunction number(String variable) {
          return numbers.apply(variable);
        }

        @Override
        public IntFunction<String> text(String variable) {
          return texts.apply(variable);
        }
      };
    }
  }

  public static final int MAX_LENGTH = 2000;
  public static final int MAX_DEPTH = 50;

  /** Begins the id under which {@code column("name")} looks its variable up. */
  public static final String COLUMN = "column:";

  private final String text;
  private final Term.Numeric term;
  private final Map<String, Term.Numeric> parts;

  private Formula(String text, Parser parser) {
    this.text = text;
    term = parser.formula();
    parts = parser.parts();
  }

  /**
   * A variable whose unit is {@link Unit#TEXT} holds text, and any other a number.
   *
   * @throws FormulaException at the first fault
   */
  public static Formula parse(String text, List<Field> variables) {
    if (text.length() > MAX_LENGTH) {
      throw new FormulaException(
          "A formula has at most " + Unit.count(MAX_LENGTH, "character") + ".",
          new Token(Token.Kind.STRAY, text.substring(MAX_LENGTH), MAX_LENGTH));
    }
    return new Formula(text, new Parser(text, variables));
  }

  /** Declares a setting that holds a formula. */
  public static Setting<Formula> setting(
      String key, String label, String byDefault, List<Field> variables) {
    return Setting.formula(key, label, byDefault, variables, text -> parse(text, variables));
  }

  /** Its value for each subject. NaN where a number that it needs is missing. */
  public IntToDoubleFunction bind(Values values) {
    return term.binder().apply(values);
  }

  /**
   * The same, but where it has no value it fails, and names the subject and the term.
   *
   * @param naming such as "job 17"
   */
  public IntToDoubleFunction bind(Values values, IntFunction<String> naming) {
    IntToDoubleFunction bound = bind(values);
    return subject -> {
      double value = bound.applyAsDouble(subject);
      if (Double.isNaN(value)) {
        throw new InputException(
            "The formula has no value for "
                + naming.apply(subject)
                + ": "
                + blame(values, subject)
                + " Guard the term with if(test, a, b) or max(a, b).");
      }
      return value;
    };
  }

  private String blame(Values values, int subject) {
    Term.Numeric culprit = term.culprit(values, subject);
    List<String> operands =
        culprit.operands().of(values, subject).stream()
            .filter(operand -> operand.source().matches("(?s).*\\p{L}.*"))
            .map(
                operand ->
                    operand.source()
                        + " is "
                        + Unit.NUMBER.format(operand.value(values, subject), LogClock.UNDATED))
            .toList();
    return "“"
        + culprit.source()
        + "” is "
        + (operands.isEmpty() ? "missing." : "not a number where " + Words.list(operands) + ".");
  }

  /** The value of each named part, in their order. */
  public Map<String, IntToDoubleFunction> parts(Values values) {
    Map<String, IntToDoubleFunction> bound = new LinkedHashMap<>();
    parts.forEach((name, part) -> bound.put(name, part.binder().apply(values)));
    return bound;
  }

  /** True if it has any of these names, in whatever letter case. */
  public boolean names(String... names) {
    return Token.split(text).stream()
        .anyMatch(token -> Stream.of(names).anyMatch(token.text()::equalsIgnoreCase));
  }

  /** Neither 0 nor missing. */
  public static boolean isTrue(double value) {
    return value != 0 && !Double.isNaN(value);
  }

  @Override
  public String toString() {
    return text;
  }
}
