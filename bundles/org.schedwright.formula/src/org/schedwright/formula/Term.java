package org.schedwright.formula;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/** A parsed part of a formula, waiting for the values of its variables. */
sealed interface Term {
  /**
   * One that yields a number.
   *
   * @param source as it was written
   * @param operands those that it works out for a subject
   */
  record Numeric(
      Function<Formula.Values, IntToDoubleFunction> binder, String source, Operands operands)
      implements Term {
    /** The terms that make a term's value. */
    @FunctionalInterface
    interface Operands {
      List<Numeric> of(Formula.Values values, int subject);
    }

    static Numeric of(Function<Formula.Values, IntToDoubleFunction> binder) {
      return new Numeric(binder, "", (values, subject) -> List.of());
    }

    static Numeric of(double constant) {
      return of(values -> subject -> constant);
    }

    Numeric written(String text) {
      return new Numeric(binder, text, operands);
    }

    double value(Formula.Values values, int subject) {
      return binder.apply(values).applyAsDouble(subject);
    }

    Numeric join(Numeric other, DoubleBinaryOperator operation) {
      return new Numeric(
          values -> {
            IntToDoubleFunction left = binder.apply(values);
            IntToDoubleFunction right = other.binder.apply(values);
            return subject ->
                operation.applyAsDouble(left.applyAsDouble(subject), right.applyAsDouble(subject));
          },
          "",
          (values, subject) -> List.of(this, other));
    }

    Numeric choose(Numeric then, Numeric otherwise) {
      return new Numeric(
          values -> {
            IntToDoubleFunction test = binder.apply(values);
            IntToDoubleFunction yes = then.binder.apply(values);
            IntToDoubleFunction no = otherwise.binder.apply(values);
            return subject ->
                (Formula.isTrue(test.applyAsDouble(subject)) ? yes : no).applyAsDouble(subject);
          },
          "",
          (values, subject) -> List.of(Formula.isTrue(value(values, subject)) ? then : otherwise));
    }

    /** For a term that has no value: the innermost one from which that comes. */
    Numeric culprit(Formula.Values values, int subject) {
      return operands.of(values, subject).stream()
          .filter(operand -> Double.isNaN(operand.value(values, subject)))
          .findFirst()
          .map(operand -> operand.culprit(values, subject))
          .orElse(this);
    }
  }

  /** One that yields text. */
  record Textual(Function<Formula.Values, IntFunction<String>> binder) implements Term {
    Numeric compare(Textual other, boolean equal) {
      return Numeric.of(
          values -> {
            IntFunction<String> left = binder.apply(values);
            IntFunction<String> right = other.binder.apply(values);
            return subject -> left.apply(subject).equals(right.apply(subject)) == equal ? 1 : 0;
          });
    }
  }

  /**
   * A column of the log, whose type is not known until it runs. It is text where it is compared
   * with text.
   */
  record OfLog(String column) implements Term {
    Numeric number() {
      return Numeric.of(values -> values.number(Formula.COLUMN + column))
          .written("column(\"" + column + "\")");
    }

    Textual text() {
      return new Textual(values -> values.text(Formula.COLUMN + column));
    }
  }
}
