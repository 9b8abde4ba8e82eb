package org.schedwright.model.table;

import java.util.Arrays;
import java.util.function.IntToLongFunction;

/** Orders rows by a key without boxing them, which the JDK's sorts cannot. */
public final class Sorting {
  private static final int BITS = 12;
  private static final int FEW = 256;
  private static final int MASK = (1 << BITS) - 1;

  private Sorting() {}

  /**
   * The rows by rising key; equal keys keep their order. A radix sort, linear in the rows. The
   * result may be the given array.
   */
  public static int[] sorted(int[] rows, IntToLongFunction key) {
    long[] keys = new long[rows.length];
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    long differing = 0;
    boolean ordered = true;
    for (int i = 0; i < rows.length; i++) {
      keys[i] = key.applyAsLong(rows[i]);
      ordered &= keys[i] >= max;
      differing |= keys[i] ^ keys[0];
      min = Math.min(min, keys[i]);
      max = Math.max(max, keys[i]);
    }
    int width = Long.SIZE - Long.numberOfLeadingZeros(max - min);
    if (!ordered && rows.length <= FEW && width < Long.SIZE - BITS) {
      return packed(rows, keys, min);
    }
    return ordered
        ? rows
        : radix(rows.clone(), keys, min, Long.numberOfTrailingZeros(differing), width);
  }

  /**
   * Each key with its place below it. For a few rows, a radix sort's tables cost more than that.
   */
  private static int[] packed(int[] rows, long[] keys, long min) {
    Arrays.setAll(keys, i -> keys[i] - min << BITS | i);
    Arrays.sort(keys);
    int[] sorted = new int[rows.length];
    Arrays.setAll(sorted, i -> rows[(int) keys[i] & MASK]);
    return sorted;
  }

  /** A long that orders as the double does, with NaN last. */
  public static long key(double value) {
    long bits = Double.doubleToLongBits(value);
    return bits ^ (bits >> 63 & Long.MAX_VALUE);
  }

  /** The keys agree below the lowest bit, as whole seconds in milliseconds do in three. */
  private static int[] radix(
      int[] unsortedRows, long[] unsortedKeys, long min, int lowest, int width) {
    int[][] rows = {unsortedRows, new int[unsortedRows.length]};
    long[][] keys = {unsortedKeys, new long[unsortedKeys.length]};
    int from = 0;
    for (int shift = lowest; shift < width; shift += BITS) {
      distribute(rows[from], keys[from], rows[1 - from], keys[1 - from], min, shift);
      from = 1 - from;
    }
    return rows[from];
  }

  private static void distribute(
      int[] rows, long[] keys, int[] toRows, long[] toKeys, long min, int shift) {
    int[] next = new int[MASK + 2];
    for (long key : keys) {
      next[((int) (key - min >>> shift) & MASK) + 1]++;
    }
    for (int digit = 0; digit <= MASK; digit++) {
      next[digit + 1] += next[digit];
    }
    for (int i = 0; i < keys.length; i++) {
      int at = next[(int) (keys[i] - min >>> shift) & MASK]++;
      toRows[at] = rows[i];
      toKeys[at] = keys[i];
    }
  }
}
