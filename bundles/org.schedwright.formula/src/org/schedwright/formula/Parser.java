package org.schedwright.formula;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;

/** Reads a formula by precedence climbing, and checks names and types on the way. */
final class Parser {
  /**
   * A part is worked out wherever it is named, so parts of parts could double the work line by
   * line.
   */
  private static final int MOST_TERMS = 2000;

  private final String source;
  private final List<Token> tokens;
  private final List<Field> variables;
  private final Map<String, Term.Numeric> parts = new LinkedHashMap<>();
  private final Map<String, Integer> sizes = new HashMap<>();
  private int terms;
  private int place;
  private int depth;

  Parser(String source, List<Field> variables) {
    this.source = source;
    tokens = Token.split(source);
    this.variables = variables;
  }

  /** The named parts so far, in their order. */
  Map<String, Term.Numeric> parts() {
    return parts;
  }

  Term.Numeric formula() {
    while (tokens.subList(place, tokens.size()).stream()
        .anyMatch(token -> token.text().equals(";"))) {
      part();
    }
    Term.Numeric all = number();
    if (peek().kind() != Token.Kind.END) {
      throw unexpected("an operator");
    }
    return all;
  }

  /** As in "age = wait / 1h;". */
  private void part() {
    Token name = peek();
    if (name.kind() != Token.Kind.NAME || !tokens.get(place + 1).text().equals("=")) {
      throw new FormulaException(
          "Only a named part ends in “;”, as in age = wait / 1h; age * cores.", name);
    }
    String key = name.text().toLowerCase(Locale.ROOT);
    if (parts.containsKey(key)
        || key.matches("and|or|not")
        || variables.stream().anyMatch(field -> field.id().equalsIgnoreCase(key))) {
      throw new FormulaException(
          "“" + name.text() + "” has a meaning already. Choose another name.", name);
    }
    place += 2;
    terms = 0;
    parts.put(key, number());
    sizes.put(key, terms);
    terms = 0;
    expect(";");
  }

  /** With the text from a token up to here. */
  private Term written(Term term, Token first) {
    return term instanceof Term.Numeric number && number.source().isEmpty()
        ? number.written(source.substring(first.from(), tokens.get(place - 1).to()))
        : term;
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
    return numeric(written(conditional(), first), first);
  }

  private static Term.Numeric numeric(Term term, Token at) {
    if (term instanceof Term.Numeric number) {
      return number;
    }
    if (term instanceof Term.OfLog column) {
      return column.number();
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
    Term left = written(prefixed(), first);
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
      left = written(left, first);
    }
    depth--;
    return left;
  }

  private static Term apply(Operator operator, Term left, Token first, Term right, Token second) {
    if (beside(left, right) instanceof Term.Textual one
        && beside(right, left) instanceof Term.Textual other
        && (operator == Operator.EQUAL || operator == Operator.UNEQUAL)) {
      return one.compare(other, operator == Operator.EQUAL);
    }
    return numeric(left, first).join(numeric(right, second), operator.operation);
  }

  private static Term beside(Term term, Term other) {
    return term instanceof Term.OfLog column && other instanceof Term.Textual
        ? column.text()
        : term;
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
    terms += sizes.getOrDefault(text.toLowerCase(Locale.ROOT), 1);
    if (terms > MOST_TERMS) {
      throw new FormulaException(
          "With its parts written out, a formula has at most "
              + Unit.count(MOST_TERMS, "term")
              + ".",
          token);
    }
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
    Term.Numeric part = parts.get(name.text().toLowerCase(Locale.ROOT));
    if (part != null) {
      return part;
    }
    Field field =
        variables.stream()
            .filter(known -> known.id().equalsIgnoreCase(name.text()))
            .findFirst()
            .orElseThrow(
                () ->
                    unknown(
                        "variable",
                        name,
                        Stream.concat(parts.keySet().stream(), variables.stream().map(Field::id))));
    return field.unit() == Unit.TEXT
        ? new Term.Textual(values -> values.text(field.id()))
        : Term.Numeric.of(values -> values.number(field.id()));
  }

  private Term column() {
    Token name = peek();
    if (name.kind() != Token.Kind.TEXT) {
      throw unexpected("a column's name in quotes");
    }
    place++;
    expect(")");
    return new Term.OfLog(name.text().substring(1, name.text().length() - 1));
  }

  private Term call(Token name) {
    if (name.text().equalsIgnoreCase("column")) {
      return column();
    }
    if (name.text().equalsIgnoreCase("if")) {
      List<Term.Numeric> given = arguments(name, 3);
      return given.get(0).choose(given.get(1), given.get(2));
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
                            Stream.of("if", "column"),
                            Arrays.stream(Builtin.values()).map(Builtin::id))));
    List<Term.Numeric> given = arguments(name, function.arguments);
    return given
        .get(0)
        .join(given.size() > 1 ? given.get(1) : Term.Numeric.of(0), function.operation);
  }

  private List<Term.Numeric> arguments(Token name, int wanted) {
    List<Term.Numeric> given = new ArrayList<>();
    do {
      given.add(number());
    } while (take(","));
    expect(")");
    if (given.size() != wanted) {
      throw new FormulaException(
          name.text() + " takes " + Unit.count(wanted, "argument") + ".", name);
    }
    return given;
  }

  private static FormulaException unknown(String what, Token name, Stream<String> known) {
    return new FormulaException(
        known.collect(
            Collectors.joining(
                ", ", "There is no " + what + " “" + name.text() + "”. There are: ", ".")),
        name);
  }
}
