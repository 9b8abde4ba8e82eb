package org.schedwright.feedback.internal;

import java.util.Arrays;
import org.schedwright.simulator.JobSource;

/** Jobs by when they are due, and then by row, as a binary heap. */
final class DueJobs {
  private long[] times = new long[16];
  private int[] jobs = new int[16];
  private int size;

  long firstTime() {
    return size == 0 ? JobSource.NEVER : times[0];
  }

  private boolean precedes(int place, long time, int job) {
    return times[place] < time || times[place] == time && jobs[place] < job;
  }

  private void put(int place, long time, int job) {
    times[place] = time;
    jobs[place] = job;
  }

  void add(long time, int job) {
    if (size == jobs.length) {
      times = Arrays.copyOf(times, 2 * size);
      jobs = Arrays.copyOf(jobs, 2 * size);
    }
    int place = size++;
    for (; place > 0 && !precedes((place - 1) / 2, time, job); place = (place - 1) / 2) {
      put(place, times[(place - 1) / 2], jobs[(place - 1) / 2]);
    }
    put(place, time, job);
  }

  int take() {
    int first = jobs[0];
    size--;
    int place = 0;
    for (int child = 1; child < size; child = 2 * place + 1) {
      child += child + 1 < size && precedes(child + 1, times[child], jobs[child]) ? 1 : 0;
      if (!precedes(child, times[size], jobs[size])) {
        break;
      }
      put(place, times[child], jobs[child]);
      place = child;
    }
    put(place, times[size], jobs[size]);
    return first;
  }
}
