package org.schedwright.analysis.internal.filter;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/**
 * What people type to find jobs, such as {@code user=12,31 cores>=16 wait>1h}. Every term must
 * hold. A bare word matches a job's id, or part of any of its names.
 */
public final class JobFilter {
  private static final Pattern TERM =
      Pattern.compile(
          "(?:(?<field>\\p{L}[\\p{L}\\w]*)\\s*(?<operator><=|>=|!=|[=:<>])\\s*)?+(?:\"(?<quoted>[^\"]*)\"?|(?<plain>[\\d.]+\\s+(?:s|min|h|d|w)(?!\\S)|\\S*))");

  private record Term(String field, String operator, String value) {}

  private final List<Term> terms = new ArrayList<>();

  public JobFilter(String text) {
    Matcher term = TERM.matcher(text);
    while (term.find()) {
      String value = requireNonNullElse(term.group("quoted"), term.group("plain"));
      // A term with no value yet is still being typed.
      if (!value.isEmpty()) {
        terms.add(
            new Term(
                requireNonNullElse(term.group("field"), ""),
                requireNonNullElse(term.group("operator"), ""),
                value));
      }
    }
  }

  private JobFilter(List<Term> some) {
    terms.addAll(some);
  }

  private static boolean isOnTime(Term term, DataTable table) {
    return term.operator.matches("[<>]=?")
        && column(table, term).filter(column -> column.field().unit() == Unit.INSTANT).isPresent();
  }

  /** Without the terms that bound a time, such as {@code submit<2025-09-22}. */
  JobFilter atAnyTime(DataTable table) {
    return new JobFilter(terms.stream().filter(term -> !isOnTime(term, table)).toList());
  }

  /** The time within those bounds. */
  Span time(DataTable table) {
    Span time = Span.ALWAYS;
    for (Term term : terms) {
      if (isOnTime(term, table)) {
        long bound = table.clock().parse(term.value);
        time =
            time.intersect(
                term.operator.startsWith("<")
                    ? new Span(time.from(), bound)
                    : new Span(bound, time.to()));
      }
    }
    return time;
  }

  public boolean isEmpty() {
    return terms.isEmpty();
  }

  /** Fails on a column that none of the tables has. */
  void check(List<DataTable> tables) {
    for (Term term : terms) {
      if (!term.field.isEmpty()
          && tables.stream().allMatch(table -> column(table, term).isEmpty())) {
        throw new InputException(
            "There is no column \""
                + term.field
                + "\". There are: "
                + tables.get(0).columns().stream()
                    .map(column -> column.field().id())
                    .collect(Collectors.joining(", "))
                + ".");
      }
    }
  }

  public IntPredicate on(DataTable table) {
    IntPredicate all = row -> true;
    for (Term term : terms) {
      all =
          all.and(
              term.field.isEmpty()
                  ? anywhere(table, term.value)
                  : column(table, term)
                      .map(column -> test(column, term, table.clock()))
                      .orElse(row -> false));
    }
    return all;
  }

  private static Optional<Column> column(DataTable table, Term term) {
    return table.columns().stream()
        .filter(column -> column.field().id().equalsIgnoreCase(term.field))
        .findFirst();
  }

  private static IntPredicate anywhere(DataTable table, String word) {
    Column ids = table.columns().get(0);
    double number = word.matches("\\d{1,15}") ? Double.parseDouble(word) : Double.NaN;
    IntPredicate any = row -> ids.number(row) == number;
    for (Column column : table.columns()) {
      if (column instanceof TextColumn text) {
        any = any.or(names(text, new Term("", Double.isNaN(number) ? ":" : "=", word)));
      }
    }
    return any;
  }

  private static IntPredicate test(Column column, Term term, LogClock clock) {
    if (column instanceof TextColumn text) {
      return names(text, term);
    }
    double[] values =
        Arrays.stream(term.value.split(",", -1))
            .filter(part -> !part.isEmpty())
            .mapToDouble(part -> value(column.field(), part, clock))
            .toArray();
    DoublePredicate test = compare(term, values);
    return row -> !column.isMissing(row) && test.test(column.number(row));
  }

  private static DoublePredicate compare(Term term, double[] values) {
    if (term.operator.matches("[<>]=?") && values.length != 1) {
      throw new InputException(term.field + term.operator + " takes one value, with no comma.");
    }
    DoublePredicate listed = value -> Arrays.stream(values).anyMatch(wanted -> wanted == value);
    return switch (term.operator) {
      case "<" -> value -> value < values[0];
      case "<=" -> value -> value <= values[0];
      case ">" -> value -> value > values[0];
      case ">=" -> value -> value >= values[0];
      case "!=" -> listed.negate();
      default -> listed;
    };
  }

  private static double value(Field field, String text, LogClock clock) {
    return switch (field.unit()) {
      case DURATION -> Durations.parse(text);
      case INSTANT -> clock.parse(text);
      case FLAG -> Setting.flag(field.id(), field.label(), false).parse(text) ? 1 : 0;
      default -> Setting.number(field.id(), field.label(), 0, -1e18, 1e18).parse(text);
    };
  }

  private static IntPredicate names(TextColumn column, Term term) {
    if (term.operator.matches("[<>]=?")) {
      throw new InputException(term.field + " holds names. Use =, != or : with it.");
    }
    String wanted = term.value.toLowerCase(Locale.ROOT);
    List<String> listed = List.of(wanted.split(","));
    var codes = new BitSet();
    for (int code = 0; code < column.names().size(); code++) {
      String name = column.names().get(code).toLowerCase(Locale.ROOT);
      codes.set(
          code + 1,
          term.operator.equals(":")
              ? name.contains(wanted)
              : name.equals(wanted) || listed.contains(name));
    }
    boolean keep = !term.operator.equals("!=");
    return row -> codes.get(column.code(row) + 1) == keep;
  }
}
