package org.schedwright.export.internal;

import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;

/** A table for a paper, with the rules of the package booktabs. */
public final class Latex {
  private static final Map<Character, String> SPELT =
      Map.of(
          '\\',
          "\\textbackslash{}",
          '~',
          "\\textasciitilde{}",
          '^',
          "\\textasciicircum{}",
          '<',
          "\\textless{}",
          '>',
          "\\textgreater{}",
          '|',
          "\\textbar{}",
          '±',
          "$\\pm$",
          '−',
          "$-$",
          '×',
          "$\\times$",
          '–',
          "--");

  private Latex() {}

  /**
   * So that no name is read as a command. A bracket would be an option of the line break before it.
   */
  private static String plain(String text) {
    return text.chars()
        .mapToObj(one -> (char) one)
        .map(
            one ->
                "&%$#_{}".indexOf(one) >= 0
                    ? "\\" + one
                    : "[*".indexOf(one) >= 0
                        ? "{" + one + "}"
                        : SPELT.getOrDefault(
                            one, Character.isISOControl(one) ? " " : one.toString()))
        .collect(Collectors.joining());
  }

  private static String row(DataTable table, Function<Column, String> cell) {
    return table.columns().stream()
        .map(cell)
        .map(Latex::plain)
        .collect(Collectors.joining(" & ", "", " \\\\\n"));
  }

  public static String of(DataTable table) {
    return "% Needs \\usepackage{booktabs}.\n\\begin{tabular}{l"
        + "r".repeat(table.columns().size() - 1)
        + "}\n\\toprule\n"
        + row(table, column -> column.field().label())
        + "\\midrule\n"
        + IntStream.range(0, table.size())
            .mapToObj(place -> row(table, column -> column.format(place, table.clock())))
            .collect(Collectors.joining())
        + "\\bottomrule\n\\end{tabular}\n";
  }
}
