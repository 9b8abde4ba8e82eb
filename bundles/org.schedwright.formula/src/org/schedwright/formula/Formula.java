package org.schedwright.formula;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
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

  private final String text;
  private final Function<Values, IntToDoubleFunction> binder;

  private Formula(String text, Function<Values, IntToDoubleFunction> binder) {
    this.text = text;
    this.binder = binder;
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
    return new Formula(text, new Parser(Token.split(text), variables).formula());
  }

  /** Declares a setting that holds a formula. */
  public static Setting<Formula> setting(
      String key, String label, String byDefault, List<Field> variables) {
    return Setting.formula(key, label, byDefault, variables, text -> parse(text, variables));
  }

  /** Its value for each subject. NaN where a number that it needs is missing. */
  public IntToDoubleFunction bind(Values values) {
    return binder.apply(values);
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
