package org.schedwright.model.table;

import java.util.Arrays;
import java.util.function.IntToLongFunction;

/** Whole numbers, durations or instants. */
public final class LongColumn implements Column {
  public static final long MISSING = Long.MIN_VALUE;

  private final Field field;
  private final long[] values;
  private final int size;

  /** Rows past the end of the array are missing, so an empty column costs no memory. */
  LongColumn(Field field, long[] values, int size) {
    this.field = field;
    this.values = values;
    this.size = size;
  }

  /** Takes the array over: the caller must not change it afterwards. */
  public static LongColumn of(Field field, long[] values) {
    return new LongColumn(field, values, values.length);
  }

  public static LongColumn of(Field field, int size, IntToLongFunction value) {
    long[] values = new long[size];
    Arrays.setAll(values, value);
    return of(field, values);
  }

  /** The value, or {@link #MISSING}. */
  public long get(int row) {
    return row < values.length ? values[row] : MISSING;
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
    return get(row) == MISSING;
  }

  @Override
  public double number(int row) {
    return isMissing(row) ? Double.NaN : values[row];
  }

  @Override
  public LongColumn select(int[] rows) {
    return of(field, rows.length, i -> rows[i] < 0 ? MISSING : get(rows[i]));
  }

  /** Fills a column in any order. Rows that are never set are missing. */
  public static final class Builder implements ColumnBuilder {
    private final Field field;
    private long[] values = {};

    public Builder(Field field) {
      this.field = field;
    }

    public void set(int row, long value) {
      if (row >= values.length) {
        if (value == MISSING) {
          return;
        }
        int filled = values.length;
        values = Arrays.copyOf(values, ColumnBuilder.capacity(row));
        Arrays.fill(values, filled, values.length, MISSING);
      }
      values[row] = value;
    }

    @Override
    public void copy(int row, Column from, int fromRow) {
      set(row, ((LongColumn) from).get(fromRow));
    }

    @Override
    public LongColumn build(int size) {
      values = Arrays.copyOf(values, Math.min(size, values.length));
      var column = new LongColumn(field, values, size);
      values = new long[0];
      return column;
    }
  }
}
