package org.schedwright.simulator.internal.machine;

import java.util.Arrays;

/** How much of one resource is expected to be free at each future time. */
public final class Profile {
  private static final long NEVER = Long.MAX_VALUE;

  /**
   * free[i] holds from times[i] up to times[i + 1]. Neighbours differ, and the last lasts for ever.
   */
  private long[] times = new long[4];

  private int[] free = new int[4];
  private int size;
  private long changes;

  /**
   * So many cores are known to be free up to this time. A pass asks again after each reservation.
   */
  private int provenCores;

  private long provenUntil = Long.MIN_VALUE;

  /** Starts afresh, with so much free from now on. */
  public void reset(long now, int amount) {
    times[0] = now;
    free[0] = amount;
    size = 1;
    provenUntil = Long.MIN_VALUE;
    changes++;
  }

  long changes() {
    return changes;
  }

  /** Frees more for good, from a time no earlier than any step so far. */
  public void append(long time, int amount) {
    int step = time > times[size - 1] && amount != 0 ? insert(size, time) : size - 1;
    free[step] += amount;
  }

  /** The least that is free from one time, not in the past, up to another. */
  public int least(long from, long to) {
    int least = Integer.MAX_VALUE;
    for (int i = stepAt(from); i < size && times[i] < to; i++) {
      least = Math.min(least, free[i]);
    }
    return least;
  }

  public long nextChange(long after) {
    int next = stepAt(after) + 1;
    return next < size ? times[next] : NEVER;
  }

  /** Forgets what lies before the time, which becomes the present. */
  public void advance(long now) {
    int past = stepAt(now);
    if (past > 0) {
      size -= past;
      System.arraycopy(times, past, times, 0, size);
      System.arraycopy(free, past, free, 0, size);
    }
    times[0] = now;
  }

  /**
   * The earliest start, from a time on, for a job that already holds a reservation at {@code
   * reserved}, were that given up. It is never later than {@code reserved}.
   */
  public long earliest(long from, int cores, long duration, long reserved) {
    long start = Math.max(from, times[0]);
    if (reserved != NEVER && start >= reserved - duration) {
      return reachingBack(start, cores, reserved);
    }
    for (int i = start == times[0] ? 0 : stepAt(start);
        i < size && times[i] < reserved && times[i] - duration < start;
        i++) {
      if (free[i] < cores) {
        start = i + 1 < size ? times[i + 1] : NEVER;
      }
    }
    return Math.min(start, reserved);
  }

  /** Where no gap before the reservation is long enough, a job can only extend that backwards. */
  private long reachingBack(long from, int cores, long reserved) {
    long start = reserved;
    for (int i = reserved > from ? stepAt(reserved - 1) : -1;
        i >= 0 && start > from && free[i] >= cores;
        i--) {
      start = Math.max(from, times[i]);
    }
    return start;
  }

  /** The first at which the least is free. */
  int lowestStep() {
    int lowest = 0;
    for (int i = 1; i < size; i++) {
      lowest = free[i] < free[lowest] ? i : lowest;
    }
    return lowest;
  }

  long timeAt(int step) {
    return times[step];
  }

  int freeAt(int step) {
    return free[step];
  }

  int steps() {
    return size;
  }

  /** True if the cores are free from the present for the duration. */
  boolean fitsNow(int cores, long duration) {
    if (cores <= provenCores && provenUntil > times[0] && provenUntil - times[0] >= duration) {
      return true;
    }
    int i = 0;
    for (; i < size && times[i] - duration < times[0]; i++) {
      if (free[i] < cores) {
        return false;
      }
    }
    provenCores = cores;
    provenUntil = i < size ? times[i] : NEVER;
    return true;
  }

  /**
   * Frees cores from one time up to another, or takes them if negative. What lies in the past is
   * ignored.
   */
  public void release(long from, long to, int cores) {
    if (cores == 0 || to <= Math.max(from, times[0])) {
      return;
    }
    changes++;
    int first = cut(Math.max(from, times[0]));
    int last = cut(to);
    for (int i = first; i < last; i++) {
      free[i] += cores;
    }
    for (int i = first; cores < 0 && i < last && times[i] < provenUntil; i++) {
      provenUntil = free[i] < provenCores ? times[i] : provenUntil;
    }
    join(last);
    join(first);
  }

  private int stepAt(long time) {
    int i = Arrays.binarySearch(times, 0, size, time);
    return i >= 0 ? i : -i - 2;
  }

  private int cut(long time) {
    int i = stepAt(time);
    return times[i] == time ? i : insert(i + 1, time);
  }

  private int insert(int at, long time) {
    if (size == times.length) {
      times = Arrays.copyOf(times, 2 * size);
      free = Arrays.copyOf(free, 2 * size);
    }
    System.arraycopy(times, at, times, at + 1, size - at);
    System.arraycopy(free, at - 1, free, at, size - at + 1);
    times[at] = time;
    size++;
    return at;
  }

  private void join(int at) {
    if (at > 0 && free[at] == free[at - 1]) {
      size--;
      System.arraycopy(times, at + 1, times, at, size - at);
      System.arraycopy(free, at + 1, free, at, size - at);
    }
  }
}
