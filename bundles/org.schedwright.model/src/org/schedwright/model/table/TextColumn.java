package org.schedwright.model.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.schedwright.model.LogClock;

/** Names, each stored once. A row holds the code of its name, from 0, or {@link #MISSING}. */
public final class TextColumn implements Column {
  public static final int MISSING = -1;

  private final Field field;
  private final int[] codes;
  private final List<String> names;
  private final int size;

  /** Rows past the end of the array are missing, so an empty column costs no memory. */
  TextColumn(Field field, int[] codes, List<String> names, int size) {
    this.field = field;
    this.codes = codes;
    this.names = names;
    this.size = size;
  }

  /** An empty text is a missing value. */
  public static TextColumn of(Field field, int size, IntFunction<String> text) {
    var builder = new Builder(field);
    for (int row = 0; row < size; row++) {
      builder.set(row, text.apply(row));
    }
    return builder.build(size);
  }

  public static TextColumn of(Field field, List<String> texts) {
    return of(field, texts.size(), texts::get);
  }

  public int code(int row) {
    return row < codes.length ? codes[row] : MISSING;
  }

  /** The names by code. After a {@link #select}, some may be in no row. */
  public List<String> names() {
    return names;
  }

  /** The text, which is empty if missing. */
  public String get(int row) {
    return isMissing(row) ? "" : names.get(codes[row]);
  }

  @Override
  public Field field() {
    return field;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean isMissing(int row) {
    return code(row) == MISSING;
  }

  @Override
  public double number(int row) {
    return Double.NaN;
  }

  @Override
  public String format(int row, LogClock clock) {
    return isMissing(row) ? Unit.MISSING : get(row);
  }

  @Override
  public TextColumn select(int[] rows) {
    int[] selected = new int[rows.length];
    Arrays.setAll(selected, i -> rows[i] < 0 ? MISSING : code(rows[i]));
    return new TextColumn(field, selected, names, rows.length);
  }

  /**
   * The same column with the name of each code replaced. The new names must differ from each other.
   */
  public TextColumn renamed(List<String> replacements) {
    if (replacements.size() != names.size()) {
      throw new IllegalArgumentException("One replacement per name is needed");
    }
    return new TextColumn(field, codes, List.copyOf(replacements), size);
  }

  /** Fills a column in any order. Rows that are never set are missing. */
  public static final class Builder implements ColumnBuilder {
    private final Field field;
    private final Map<String, Integer> known = new HashMap<>();
    private final List<String> names = new ArrayList<>();
    private int[] codes = {};

    public Builder(Field field) {
      this.field = field;
    }

    /** The code of a name, for readers that cache it. An empty name is missing. */
    public int intern(String name) {
      if (name.isEmpty()) {
        return MISSING;
      }
      Integer code = known.get(name);
      if (code != null) {
        return code;
      }
      known.put(name, names.size());
      names.add(name);
      return names.size() - 1;
    }

    public void set(int row, String name) {
      setCode(row, intern(name));
    }

    public void setCode(int row, int code) {
      if (row >= codes.length) {
        if (code == MISSING) {
          return;
        }
        int filled = codes.length;
        codes = Arrays.copyOf(codes, ColumnBuilder.capacity(row));
        Arrays.fill(codes, filled, codes.length, MISSING);
      }
      codes[row] = code;
    }

    @Override
    public void copy(int row, Column from, int fromRow) {
      set(row, ((TextColumn) from).get(fromRow));
    }

    @Override
    public TextColumn build(int size) {
      var column =
          new TextColumn(
              field, Arrays.copyOf(codes, Math.min(size, codes.length)), List.copyOf(names), size);
      codes = new int[0];
      return column;
    }
  }
}
