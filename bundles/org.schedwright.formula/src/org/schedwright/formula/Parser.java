package org.schedwright.formula;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;

/** Reads a formula by precedence climbing, and checks names and types on the way. */
final class Parser {
  private final List<Token> tokens;
  private final List<Field> variables;
  private int place;
  private int depth;

  Parser(List<Token> tokens, List<Field> variables) {
    this.tokens = tokens;
    this.variables = variables;
  }

  Function<Formula.Values, IntToDoubleFunction> formula() {
    Term.Numeric all = number();
    if (peek().kind() != Token.Kind.END) {
      throw unexpected("an operator");
    }
    return all.binder();
  }

  private Token peek() {
    return tokens.get(place);
  }

  private boolean take(String text) {
    boolean found = peek().text().equalsIgnoreCase(text);
    place += found ? 1 : 0;
    return found;
  }

  private void expect(String sign) {
    if (!take(sign)) {
      throw unexpected("“" + sign + "”");
    }
  }

  private FormulaException unexpected(String wanted) {
    return new FormulaException(
        "Expected "
            + wanted
            + (peek().kind() == Token.Kind.END
                ? ", but the formula ends."
                : " in place of “" + peek().text() + "”."),
        peek());
  }

  private Term.Numeric number() {
    Token first = peek();
    return numeric(conditional(), first);
  }

  private static Term.Numeric numeric(Term term, Token at) {
    if (term instanceof Term.Numeric number) {
      return number;
    }
    throw new FormulaException("Text can only be compared with text, as in user == \"name\".", at);
  }

  private Term conditional() {
    Token first = peek();
    Term test = infix(1);
    if (!take("?")) {
      return test;
    }
    depth++;
    Term.Numeric then = number();
    expect(":");
    Term.Numeric otherwise = number();
    depth--;
    return numeric(test, first).choose(then, otherwise);
  }

  private Term infix(int least) {
    if (++depth > Formula.MAX_DEPTH) {
      throw new FormulaException(
          "A formula is nested at most " + Formula.MAX_DEPTH + " deep.", peek());
    }
    Token first = peek();
    Term left = prefixed();
    boolean compared = false;
    for (Optional<Operator> next = Operator.of(peek());
        next.isPresent() && next.get().level >= least;
        next = Operator.of(peek())) {
      Operator operator = next.get();
      if (compared && operator.level == Operator.LESS.level) {
        throw new FormulaException("Join two comparisons with “and”.", peek());
      }
      compared = operator.level == Operator.LESS.level;
      Token second = tokens.get(++place);
      left =
          apply(
              operator,
              left,
              first,
              infix(operator == Operator.POWER ? operator.level : operator.level + 1),
              second);
    }
    depth--;
    return left;
  }

  private static Term apply(Operator operator, Term left, Token first, Term right, Token second) {
    if (left instanceof Term.Textual one
        && right instanceof Term.Textual other
        && (operator == Operator.EQUAL || operator == Operator.UNEQUAL)) {
      return one.compare(other, operator == Operator.EQUAL);
    }
    return numeric(left, first).join(numeric(right, second), operator.operation);
  }

  private Term prefixed() {
    Token sign = peek();
    if (take("-")) {
      return Term.Numeric.of(0)
          .join(numeric(infix(Operator.POWER.level), sign), Operator.MINUS.operation);
    }
    if (take("not") || take("!")) {
      return numeric(infix(Operator.LESS.level), sign)
          .choose(Term.Numeric.of(0), Term.Numeric.of(1));
    }
    if (take("(")) {
      Term inner = conditional();
      expect(")");
      return inner;
    }
    return atom();
  }

  private Term atom() {
    Token token = peek();
    if (token.kind().compareTo(Token.Kind.TEXT) > 0) {
      throw unexpected("a number, a name or “(”");
    }
    place++;
    String text = token.text();
    return switch (token.kind()) {
      case DURATION -> Term.Numeric.of(Durations.parse(text) / 1000.0);
      case NUMBER -> Term.Numeric.of(Double.parseDouble(text));
      case TEXT -> {
        String quoted = text.substring(1, text.length() - 1);
        yield new Term.Textual(values -> subject -> quoted);
      }
      default -> take("(") ? call(token) : variable(token);
    };
  }

  private Term variable(Token name) {
    Field field =
        variables.stream()
            .filter(known -> known.id().equalsIgnoreCase(name.text()))
            .findFirst()
            .orElseThrow(() -> unknown("variable", name, variables.stream().map(Field::id)));
    return field.unit() == Unit.TEXT
        ? new Term.Textual(values -> values.text(field.id()))
        : new Term.Numeric(values -> values.number(field.id()));
  }

  private Term call(Token name) {
    if (name.text().equalsIgnoreCase("if")) {
      List<Term.Numeric> parts = arguments(name, 3);
      return parts.get(0).choose(parts.get(1), parts.get(2));
    }
    Builtin function =
        Arrays.stream(Builtin.values())
            .filter(known -> known.id().equalsIgnoreCase(name.text()))
            .findFirst()
            .orElseThrow(
                () ->
                    unknown(
                        "function",
                        name,
                        Stream.concat(
                            Stream.of("if"), Arrays.stream(Builtin.values()).map(Builtin::id))));
    List<Term.Numeric> parts = arguments(name, function.arguments);
    return parts
        .get(0)
        .join(parts.size() > 1 ? parts.get(1) : Term.Numeric.of(0), function.operation);
  }

  private List<Term.Numeric> arguments(Token name, int wanted) {
    List<Term.Numeric> parts = new ArrayList<>();
    do {
      parts.add(number());
    } while (take(","));
    expect(")");
    if (parts.size() != wanted) {
      throw new FormulaException(
          name.text() + " takes " + Unit.count(wanted, "argument") + ".", name);
    }
    return parts;
  }

  private static FormulaException unknown(String what, Token name, Stream<String> known) {
    return new FormulaException(
        known.collect(
            Collectors.joining(
                ", ", "There is no " + what + " “" + name.text() + "”. There are: ", ".")),
        name);
  }
}
