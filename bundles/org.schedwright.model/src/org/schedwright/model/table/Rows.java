package org.schedwright.model.table;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Loops over row indices. They run on every edit, where streams cost several times as much. */
public final class Rows {
  private Rows() {}

  public static int[] all(int count) {
    int[] rows = new int[count];
    Arrays.setAll(rows, row -> row);
    return rows;
  }

  public static int[] where(int[] rows, IntPredicate test) {
    int[] kept = new int[rows.length];
    int count = 0;
    for (int row : rows) {
      if (test.test(row)) {
        kept[count++] = row;
      }
    }
    return count == rows.length ? rows : Arrays.copyOf(kept, count);
  }

  /** The rows of each class, given the class of each row. One below 0 is none. */
  public static List<int[]> byClass(int[] classes, int count) {
    int[] sizes = new int[count];
    for (int group : classes) {
      if (group >= 0) {
        sizes[group]++;
      }
    }
    int[][] rows = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
    for (int row = classes.length - 1; row >= 0; row--) {
      if (classes[row] >= 0) {
        rows[classes[row]][--sizes[classes[row]]] = row;
      }
    }
    return List.of(rows);
  }

  public static double[] values(int[] rows, IntToDoubleFunction value) {
    double[] values = new double[rows.length];
    for (int i = 0; i < rows.length; i++) {
      values[i] = value.applyAsDouble(rows[i]);
    }
    return values;
  }

  /** By a column's values, missing ones last. Names that are numbers sort as numbers. */
  public static int[] sorted(int[] rows, Column column, boolean descending) {
    IntToDoubleFunction value = column instanceof TextColumn text ? ranks(text) : column::number;
    return Sorting.sorted(
        rows,
        row -> Sorting.key(descending ? -value.applyAsDouble(row) : value.applyAsDouble(row)));
  }

  private static IntToDoubleFunction ranks(TextColumn column) {
    List<String> names = column.names();
    String[] keys =
        names.stream()
            .map(
                name ->
                    name.chars().allMatch(Character::isDigit)
                        ? "0".repeat(Math.max(0, 20 - name.length())) + name
                        : name)
            .toArray(String[]::new);
    Integer[] codes = IntStream.range(0, keys.length).boxed().toArray(Integer[]::new);
    Arrays.sort(codes, Comparator.comparing(code -> keys[code], String.CASE_INSENSITIVE_ORDER));
    int[] ranks = new int[codes.length];
    for (int rank = 0; rank < codes.length; rank++) {
      ranks[codes[rank]] = rank;
    }
    return row -> column.isMissing(row) ? Double.NaN : ranks[column.code(row)];
  }
}
