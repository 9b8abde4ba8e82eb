package org.schedwright.analysis.internal.time;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Placements;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.ColumnBuilder;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;

/**
 * Where a Gantt chart draws each job: on its nodes, where those are known. A pool of cores has no
 * placement, so this makes one up: the lowest gap that holds the job, or else several pieces. A
 * piece is an attempt and a range of cores.
 */
public final class Lanes {
  private static final int GAPS_TRIED = 32;

  private int[] floors = {};
  private int[] rows = {};
  private int[] lows = {};
  private int[] highs = {};
  private int size;
  private int height;

  private Lanes() {}

  public static Lanes of(IndexedSchedule index) {
    return index.cached(Lanes.class, "", () -> of(index.schedule(), index.started()));
  }

  /** A record may use more cores than the machine has. Such jobs are drawn above it. */
  private static Lanes of(Schedule schedule, int[] started) {
    Attempts attempts = schedule.attempts();
    int capacity = schedule.capacity();
    Optional<Placements> placements = schedule.attachment(Placements.class);
    var lanes = new Lanes();
    placements.ifPresent(known -> lanes.floors = floors(schedule.use().machine()));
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
      int rest =
          attempts.cores()[row]
              - placements.map(known -> lanes.placeOnNodes(gaps, row, known)).orElse(0);
      if (rest > 0) {
        lanes.place(gaps, row, rest, capacity);
      }
    }
    return lanes;
  }

  /** Each node's first core, and then the number of all. */
  public static int[] floors(Machine machine) {
    int[] floors =
        IntStream.concat(
                IntStream.of(0),
                machine.groups().stream()
                    .flatMapToInt(group -> IntStream.generate(group::cores).limit(group.nodes())))
            .toArray();
    Arrays.parallelPrefix(floors, Integer::sum);
    return floors;
  }

  /** Returns how many cores found room there. */
  private int placeOnNodes(TreeMap<Integer, Integer> gaps, int row, Placements placements) {
    int placed = 0;
    for (int i = placements.first()[row];
        i < placements.first()[row] + placements.counts()[row];
        i++) {
      int floor = floors[placements.nodes()[i]];
      int ceiling = floors[placements.nodes()[i] + 1];
      Map.Entry<Integer, Integer> across = gaps.lowerEntry(floor);
      if (across != null && across.getValue() > floor) {
        gaps.put(across.getKey(), floor);
        gaps.put(floor, across.getValue());
      }
      int needed = placements.cores()[i];
      for (Integer low = gaps.ceilingKey(floor);
          needed > 0 && low != null && low < ceiling;
          low = gaps.ceilingKey(floor)) {
        needed -= take(gaps, low, row, Math.min(needed, ceiling - low));
      }
      placed += placements.cores()[i] - needed;
    }
    return placed;
  }

  /** True if each job lies on its own nodes. */
  public boolean isByNode() {
    return floors.length > 1;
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
    height = Math.max(height, high);
    if (size > 0 && rows[size - 1] == row && highs[size - 1] == low) {
      highs[size - 1] = high;
      return high - low;
    }
    if (size == rows.length) {
      rows = Arrays.copyOf(rows, ColumnBuilder.capacity(size));
      lows = Arrays.copyOf(lows, rows.length);
      highs = Arrays.copyOf(highs, rows.length);
    }
    rows[size] = row;
    lows[size] = low;
    highs[size++] = high;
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
