package org.schedwright.formula;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;

/** The infix operators. A higher level binds more tightly. */
enum Operator {
  OR(1, (a, b) -> truth(Formula.isTrue(a) || Formula.isTrue(b)), "or", "||"),
  AND(2, (a, b) -> truth(Formula.isTrue(a) && Formula.isTrue(b)), "and", "&&"),
  EQUAL(3, (a, b) -> truth(a == b), "==", "="),
  UNEQUAL(3, (a, b) -> truth(a != b), "!="),
  LESS(3, (a, b) -> truth(a < b), "<"),
  AT_MOST(3, (a, b) -> truth(a <= b), "<="),
  GREATER(3, (a, b) -> truth(a > b), ">"),
  AT_LEAST(3, (a, b) -> truth(a >= b), ">="),
  PLUS(4, Double::sum, "+"),
  MINUS(4, (a, b) -> a - b, "-"),
  TIMES(5, (a, b) -> a * b, "*"),
  OVER(5, (a, b) -> a / b, "/"),
  REMAINDER(5, (a, b) -> a % b, "%"),
  POWER(6, StrictMath::pow, "^");

  final int level;
  final DoubleBinaryOperator operation;
  private final List<String> spellings;

  Operator(int level, DoubleBinaryOperator operation, String... spellings) {
    this.level = level;
    this.operation = operation;
    this.spellings = List.of(spellings);
  }

  private static double truth(boolean value) {
    return value ? 1 : 0;
  }

  static Optional<Operator> of(Token token) {
    return Arrays.stream(values())
        .filter(operator -> operator.spellings.contains(token.text().toLowerCase(Locale.ROOT)))
        .findFirst();
  }
}
