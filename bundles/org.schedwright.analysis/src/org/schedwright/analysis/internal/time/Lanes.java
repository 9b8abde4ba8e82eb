package org.schedwright.analysis.internal.time;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.ColumnBuilder;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;

/**
 * Where a Gantt chart draws each job. A pool of cores has no placement, so this makes one up: the
 * lowest gap that holds the job, or else several pieces. A piece is an attempt and a range of
 * cores.
 */
public final class Lanes {
  private static final int GAPS_TRIED = 32;

  private int[] rows = {};
  private int[] lows = {};
  private int[] highs = {};
  private int size;
  private int height;

  private Lanes() {}

  public static Lanes of(IndexedSchedule index) {
    return index.cached(
        Lanes.class,
        "",
        () -> of(index.schedule().attempts(), index.started(), index.schedule().capacity()));
  }

  /** A record may use more cores than the machine has. Such jobs are drawn above it. */
  private static Lanes of(Attempts attempts, int[] started, int capacity) {
    var lanes = new Lanes();
    lanes.height = capacity;
    // The free ranges of cores, from low to high.
    var gaps = new TreeMap<>(Map.of(0, Integer.MAX_VALUE));
    int[] lasting = Rows.where(started, row -> attempts.ran(row) > 0);
    int[] byEnd = Sorting.sorted(lasting, row -> attempts.end()[row]);
    int[] firstPiece = new int[attempts.size()];
    int ended = 0;
    for (int row : Sorting.sorted(lasting, job -> attempts.start()[job])) {
      for (; attempts.end()[byEnd[ended]] <= attempts.start()[row]; ended++) {
        lanes.release(gaps, byEnd[ended], firstPiece[byEnd[ended]]);
      }
      firstPiece[row] = lanes.size;
      lanes.place(gaps, row, attempts.cores()[row], capacity);
    }
    return lanes;
  }

  private void place(TreeMap<Integer, Integer> gaps, int row, int cores, int capacity) {
    int tried = 0;
    for (Map.Entry<Integer, Integer> gap : gaps.entrySet()) {
      if (Math.min(gap.getValue(), capacity) - gap.getKey() >= cores) {
        take(gaps, gap.getKey(), row, cores);
        return;
      }
      if (++tried == GAPS_TRIED) {
        break;
      }
    }
    for (int needed = cores; needed > 0 && !gaps.isEmpty(); ) {
      needed -= take(gaps, gaps.firstKey(), row, needed);
    }
  }

  private int take(TreeMap<Integer, Integer> gaps, int low, int row, int wanted) {
    int end = gaps.remove(low);
    int high = low + Math.min(wanted, end - low);
    if (high < end) {
      gaps.put(high, end);
    }
    if (size == rows.length) {
      rows = Arrays.copyOf(rows, ColumnBuilder.capacity(size));
      lows = Arrays.copyOf(lows, rows.length);
      highs = Arrays.copyOf(highs, rows.length);
    }
    rows[size] = row;
    lows[size] = low;
    highs[size++] = high;
    height = Math.max(height, high);
    return high - low;
  }

  private void release(TreeMap<Integer, Integer> gaps, int row, int firstPiece) {
    for (int piece = firstPiece; piece < size && rows[piece] == row; piece++) {
      Map.Entry<Integer, Integer> below = gaps.floorEntry(lows[piece]);
      int high = requireNonNullElse(gaps.remove(highs[piece]), highs[piece]);
      gaps.put(
          below != null && below.getValue() == lows[piece] ? below.getKey() : lows[piece], high);
    }
  }

  /** The number of pieces. They are in the order of their starts. */
  public int size() {
    return size;
  }

  /** The cores that the drawing needs. */
  public int height() {
    return height;
  }

  public int row(int piece) {
    return rows[piece];
  }

  public int low(int piece) {
    return lows[piece];
  }

  /** Exclusive. */
  public int high(int piece) {
    return highs[piece];
  }
}
