package org.schedwright.model.table;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** Fractional numbers. NaN is a missing value. */
public final class DoubleColumn implements Column {
  private final Field field;
  private final int size;
  private final IntToDoubleFunction values;

  private DoubleColumn(Field field, int size, IntToDoubleFunction values) {
    this.field = field;
    this.size = size;
    this.values = values;
  }

  /** Stores nothing. The function must give the same value for a row each time, on any thread. */
  public static DoubleColumn computed(Field field, int size, IntToDoubleFunction value) {
    return new DoubleColumn(field, size, value);
  }

  /** Takes the array over: the caller must not change it afterwards. */
  public static DoubleColumn of(Field field, double[] values) {
    return computed(field, values.length, row -> values[row]);
  }

  public static DoubleColumn of(Field field, int size, IntToDoubleFunction value) {
    double[] values = new double[size];
    Arrays.setAll(values, value);
    return of(field, values);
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
    return Double.isNaN(number(row));
  }

  @Override
  public double number(int row) {
    return values.applyAsDouble(row);
  }

  @Override
  public DoubleColumn select(int[] rows) {
    return of(field, rows.length, i -> rows[i] < 0 ? Double.NaN : number(rows[i]));
  }

  /** Fills a column in any order. Rows that are never set are missing. */
  public static final class Builder implements ColumnBuilder {
    private final Field field;
    private double[] values = {};

    public Builder(Field field) {
      this.field = field;
    }

    public void set(int row, double value) {
      if (row >= values.length) {
        resize(ColumnBuilder.capacity(row));
      }
      values[row] = value;
    }

    private void resize(int size) {
      int filled = Math.min(size, values.length);
      values = Arrays.copyOf(values, size);
      Arrays.fill(values, filled, size, Double.NaN);
    }

    @Override
    public void copy(int row, Column from, int fromRow) {
      set(row, from.number(fromRow));
    }

    @Override
    public DoubleColumn build(int size) {
      resize(size);
      DoubleColumn column = of(field, values);
      values = new double[0];
      return column;
    }
  }
}
