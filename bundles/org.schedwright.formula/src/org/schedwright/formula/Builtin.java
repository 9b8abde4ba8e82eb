package org.schedwright.formula;

import java.util.Locale;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** The functions of the language. Strict arithmetic keeps results the same on every machine. */
public enum Builtin {
  ABS("abs(x): without its sign", Math::abs),
  CEIL("ceil(x): rounded up", Math::ceil),
  FLOOR("floor(x): rounded down", Math::floor),
  SQRT("sqrt(x): the square root", Math::sqrt),
  EXP("exp(x): e to the power of x", StrictMath::exp),
  LOG("log(x): the natural logarithm", StrictMath::log),
  LOG2("log2(x): the logarithm to base 2", x -> StrictMath.log(x) / StrictMath.log(2)),
  LOG10("log10(x): the logarithm to base 10", StrictMath::log10),
  MIN("min(a, b): the smaller", 2, Math::min),
  MAX("max(a, b): the larger", 2, Math::max);

  final int arguments;
  final DoubleBinaryOperator operation;
  private final String help;

  Builtin(String help, DoubleUnaryOperator operation) {
    this(help, 1, (x, unused) -> operation.applyAsDouble(x));
  }

  Builtin(String help, int arguments, DoubleBinaryOperator operation) {
    this.help = help;
    this.arguments = arguments;
    this.operation = operation;
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String help() {
    return help;
  }
}
