package org.schedwright.traces.table.internal;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.traces.TableLayout;
import org.schedwright.traces.Values;

/** Which column of a table plays each role. */
final class Mapping {
  private final List<String> names;
  private final List<String[]> sample;
  private final List<Heading> headings;
  private final Map<Role, Integer> columns = new EnumMap<>(Role.class);

  /**
   * The choice gives each role a column's name, or {@link Role#AUTO} or {@link Role#NONE}. Among
   * columns with usual names, the sample of rows decides.
   */
  Mapping(List<String> names, List<String[]> sample, Function<Role, String> choice) {
    this.names = names;
    this.sample = sample;
    headings = names.stream().map(Heading::of).toList();
    for (Role role : Role.values()) {
      column(role, choice.apply(role)).ifPresent(column -> columns.put(role, column));
    }
    settleWalltime(choice);
  }

  /** A "walltime" is the limit where another column says how long the job ran. */
  private void settleWalltime(Function<Role, String> choice) {
    if (has(Role.RUN) && columns.get(Role.RUN).equals(columns.get(Role.LIMIT))) {
      boolean isLimit =
          choice.apply(Role.RUN).equals(Role.AUTO)
              && (has(Role.START) && has(Role.END) || !choice.apply(Role.LIMIT).equals(Role.AUTO));
      if (isLimit || choice.apply(Role.LIMIT).equals(Role.AUTO)) {
        columns.remove(isLimit ? Role.RUN : Role.LIMIT);
      }
    }
  }

  private OptionalInt column(Role role, String choice) {
    if (choice.equals(Role.AUTO)) {
      return recognise(role);
    }
    return choice.equals(Role.NONE) && !names.contains(choice)
        ? OptionalInt.empty()
        : TableLayout.named(names, choice);
  }

  private OptionalInt recognise(Role role) {
    int[] named =
        IntStream.concat(named(role, heading -> heading), named(role, Heading::bare)).toArray();
    IntStream telling =
        Arrays.stream(named)
            .filter(column -> cells(column).anyMatch(cell -> isTelling(role, cell)));
    return IntStream.concat(
            telling, Arrays.stream(named).filter(column -> isPossible(role, column)))
        .findFirst();
  }

  /** By the role's names, the most telling first. */
  private IntStream named(Role role, UnaryOperator<Heading> reading) {
    List<Heading> read = headings.stream().map(reading).toList();
    return role.names.stream()
        .flatMapToInt(
            name ->
                IntStream.range(0, read.size())
                    .filter(column -> read.get(column).isNamed(name, role.measure)));
  }

  private Stream<String> cells(int column) {
    return sample.stream().filter(row -> column < row.length).map(row -> row[column]);
  }

  /** Whether a cell shows that its column is in use for the role. */
  private static boolean isTelling(Role role, String cell) {
    return switch (role) {
      case STATE -> cell.matches("\\p{L}.*") && !States.of(cell).isEmpty();
      case CORES, ALLOCATED, NODES, GPUS -> cell.matches("[\\[0.,]*[1-9].*");
      default -> true;
    };
  }

  /** A column of nodes may hold their names, and a state that is always 0 is no outcome. */
  private boolean isPossible(Role role, int column) {
    return switch (role) {
      case NODES -> cells(column).allMatch(cell -> Values.isNothing(cell) || cell.matches("\\d.*"));
      case STATE ->
          sample.size() < 10 || !cells(column).allMatch(cell -> cell.matches("0([.,]0+)?"));
      default -> true;
    };
  }

  /** Gives one role's column to another. */
  void move(Role from, Role to) {
    columns.put(to, columns.remove(from));
  }

  boolean has(Role role) {
    return columns.containsKey(role);
  }

  Set<Role> roles() {
    return columns.keySet();
  }

  /** The role's cell, or empty if it has no column. */
  String cell(Role role, String[] cells) {
    int column = columns.getOrDefault(role, cells.length);
    return column < cells.length ? cells[column] : "";
  }

  Heading heading(Role role) {
    return has(role) ? headings.get(columns.getOrDefault(role, 0)) : new Heading("", "");
  }

  String name(Role role) {
    return has(role) ? names.get(columns.getOrDefault(role, 0)) : Role.NONE;
  }

  /** True if any column's name, as {@link TableLayout#key} gives it, matches. */
  boolean hasColumn(String pattern) {
    return headings.stream().anyMatch(heading -> heading.key().matches(pattern));
  }

  /** The columns that play no role. */
  int[] extras() {
    return IntStream.range(0, headings.size())
        .filter(column -> !columns.containsValue(column))
        .toArray();
  }

  /** The roles without which there is nothing to replay. Nodes or GPUs can stand in for cores. */
  List<Role> missing() {
    boolean runKnown = has(Role.RUN) || has(Role.END) && (has(Role.START) || has(Role.WAIT));
    boolean sized = has(Role.CORES) || has(Role.NODES) || has(Role.GPUS);
    return Stream.of(Role.SUBMIT, Role.RUN, Role.CORES)
        .filter(role -> !(role == Role.RUN ? runKnown : role == Role.CORES ? sized : has(role)))
        .toList();
  }
}
