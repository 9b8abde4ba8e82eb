package org.schedwright.formula;

import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/** A parsed part of a formula, waiting for the values of its variables. */
sealed interface Term {
  /** One that yields a number. */
  record Numeric(Function<Formula.Values, IntToDoubleFunction> binder) implements Term {
    static Numeric of(double constant) {
      return new Numeric(values -> subject -> constant);
    }

    Numeric join(Numeric other, DoubleBinaryOperator operation) {
      return new Numeric(
          values -> {
            IntToDoubleFunction left = binder.apply(values);
            IntToDoubleFunction right = other.binder.apply(values);
            return subject ->
                operation.applyAsDouble(left.applyAsDouble(subject), right.applyAsDouble(subject));
          });
    }

    Numeric choose(Numeric then, Numeric otherwise) {
      return new Numeric(
          values -> {
            IntToDoubleFunction test = binder.apply(values);
            IntToDoubleFunction yes = then.binder.apply(values);
            IntToDoubleFunction no = otherwise.binder.apply(values);
            return subject ->
                (Formula.isTrue(test.applyAsDouble(subject)) ? yes : no).applyAsDouble(subject);
          });
    }
  }

  /** One that yields text. */
  record Textual(Function<Formula.Values, IntFunction<String>> binder) implements Term {
    Numeric compare(Textual other, boolean equal) {
      return new Numeric(
          values -> {
            IntFunction<String> left = binder.apply(values);
            IntFunction<String> right = other.binder.apply(values);
            return subject -> left.apply(subject).equals(right.apply(subject)) == equal ? 1 : 0;
          });
    }
  }
}
