package org.schedwright.simulator.internal.jobs;

import java.util.Arrays;

/** The ends of running jobs: a binary heap by time, then by the order of insertion. */
public final class EndHeap {
  private long[] times = new long[64];

  /** The insertion count in the high half, the job in the low. */
  private long[] tags = new long[64];

  private int size;
  private long inserted;

  public long firstTime() {
    return size == 0 ? Long.MAX_VALUE : times[0];
  }

  public void add(int job, long time) {
    if (size == times.length) {
      times = Arrays.copyOf(times, 2 * size);
      tags = Arrays.copyOf(tags, 2 * size);
    }
    rise(size++, time, inserted++ << Integer.SIZE | job);
  }

  public int removeFirst() {
    int job = (int) tags[0];
    removeAt(0);
    return job;
  }

  /** Linear in the running jobs, so that runs which never cancel an end pay nothing for it. */
  public void cancel(int job) {
    for (int i = 0; i < size; i++) {
      if ((int) tags[i] == job) {
        removeAt(i);
        return;
      }
    }
    throw new IllegalStateException("Job " + job + " is not running");
  }

  /** Sinks the hole to a leaf, then lets the last entry rise from there. */
  private void removeAt(int index) {
    size--;
    int hole = index;
    for (int child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
      if (child + 1 < size && isBefore(child + 1, times[child], tags[child])) {
        child++;
      }
      times[hole] = times[child];
      tags[hole] = tags[child];
      hole = child;
    }
    if (hole < size) {
      rise(hole, times[size], tags[size]);
    }
  }

  private void rise(int from, long time, long tag) {
    int hole = from;
    while (hole > 0 && !isBefore((hole - 1) / 2, time, tag)) {
      times[hole] = times[(hole - 1) / 2];
      tags[hole] = tags[(hole - 1) / 2];
      hole = (hole - 1) / 2;
    }
    times[hole] = time;
    tags[hole] = tag;
  }

  private boolean isBefore(int index, long time, long tag) {
    return times[index] < time || times[index] == time && tags[index] < tag;
  }
}
