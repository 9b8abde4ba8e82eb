package org.schedwright.traces.table.internal;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.traces.TableLayout;

/** Which column of a table plays each role. */
final class Mapping {
  private final TableLayout layout;
  private final List<Heading> headings;
  private final Map<Role, Integer> columns = new EnumMap<>(Role.class);

  /** The choice gives each role a column's name, or {@link Role#AUTO} or {@link Role#NONE}. */
  Mapping(TableLayout layout, Function<Role, String> choice) {
    this.layout = layout;
    headings = layout.names().stream().map(Heading::of).toList();
    for (Role role : Role.values()) {
      int column = column(role, choice.apply(role));
      if (column >= 0) {
        columns.put(role, column);
      }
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

  private int column(Role role, String choice) {
    if (!choice.equals(Role.AUTO)) {
      int exact = layout.names().indexOf(choice);
      return exact >= 0 || choice.equals(Role.NONE)
          ? exact
          : layout.keys().indexOf(TableLayout.key(choice));
    }
    return role.names.stream()
        .flatMapToInt(
            name ->
                IntStream.range(0, headings.size())
                    .filter(column -> headings.get(column).isNamed(name)))
        .findFirst()
        .orElse(-1);
  }

  boolean has(Role role) {
    return columns.containsKey(role);
  }

  Set<Role> roles() {
    return columns.keySet();
  }

  /** The role's cell, or empty if it has no column. */
  String cell(Role role, String[] cells) {
    return has(role) ? cells[columns.getOrDefault(role, 0)] : "";
  }

  Heading heading(Role role) {
    return has(role) ? headings.get(columns.getOrDefault(role, 0)) : new Heading("", "", "");
  }

  String name(Role role) {
    return has(role) ? layout.names().get(columns.getOrDefault(role, 0)) : Role.NONE;
  }

  /** The columns that play no role. */
  int[] extras() {
    return IntStream.range(0, headings.size())
        .filter(column -> !columns.containsValue(column))
        .toArray();
  }

  /** The roles without which there is nothing to replay. */
  List<Role> missing() {
    boolean runKnown = has(Role.RUN) || has(Role.END) && (has(Role.START) || has(Role.WAIT));
    return Stream.of(Role.SUBMIT, Role.RUN, Role.CORES)
        .filter(role -> !(role == Role.RUN ? runKnown : has(role)))
        .toList();
  }
}
