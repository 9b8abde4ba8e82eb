package org.schedwright.simulator;

import java.util.Arrays;

/** The cores expected to be free at each future time: what backfilling plans on. */
public final class Profile {
  private static final long NEVER = Long.MAX_VALUE;

  /**
   * free[i] holds from times[i] up to times[i + 1]. Neighbours differ, and the last lasts for ever.
   */
  private long[] times = new long[64];

  private int[] free = new int[64];
  private int size;

  /** Starts afresh from the site's running jobs, with no reservations. */
  public void reset(Site site) {
    RunningJobs running = site.running();
    times[0] = site.now();
    free[0] = site.freeCores();
    size = 1;
    for (int i = 0; i < running.size(); i++) {
      int step =
          running.expectedEnd(i) > times[size - 1]
              ? insert(size, running.expectedEnd(i))
              : size - 1;
      free[step] += site.jobs().cores(running.job(i));
    }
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

  /** The first time from the present at which the cores are free for the duration. */
  public long earliest(int cores, long duration) {
    return earliest(cores, duration, NEVER);
  }

  /**
   * The earliest start for a job that already holds a reservation at {@code reserved}, were that
   * given up. It is never later than {@code reserved}.
   */
  public long earliest(int cores, long duration, long reserved) {
    long start = times[0];
    for (int i = 0; i < size && times[i] < reserved && times[i] - duration < start; i++) {
      if (free[i] < cores) {
        start = i + 1 < size ? times[i + 1] : NEVER;
      }
    }
    return Math.min(start, reserved);
  }

  /** True if the cores are free from the present for the duration. */
  public boolean fitsNow(int cores, long duration) {
    for (int i = 0; i < size && times[i] - duration < times[0]; i++) {
      if (free[i] < cores) {
        return false;
      }
    }
    return true;
  }

  public void reserve(long from, long to, int cores) {
    release(from, to, -cores);
  }

  /** Frees cores from one time up to another. What lies in the past is ignored. */
  public void release(long from, long to, int cores) {
    if (to <= Math.max(from, times[0])) {
      return;
    }
    int first = cut(Math.max(from, times[0]));
    int last = cut(to);
    for (int i = first; i < last; i++) {
      free[i] += cores;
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
