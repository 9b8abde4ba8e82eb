package org.schedwright.simulator.internal;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.schedwright.model.table.ColumnBuilder;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;

/**
 * The queue as parallel arrays, so that a search for a fit reads memory in order. A job that leaves
 * is marked, and the marks are swept out between passes.
 */
final class WaitingLine implements JobQueue {
  private static final int GONE = Integer.MAX_VALUE;

  private int[] jobs = new int[64];
  private int[] cores = new int[64];
  private long[] expected = new long[64];
  private int[] slots;
  private int head;
  private int tail;
  private int size;

  WaitingLine(int jobCount) {
    slots = new int[jobCount];
  }

  void add(int job, int jobCores, long jobExpected) {
    if (tail == jobs.length) {
      jobs = Arrays.copyOf(jobs, 2 * tail);
      cores = Arrays.copyOf(cores, 2 * tail);
      expected = Arrays.copyOf(expected, 2 * tail);
    }
    if (job >= slots.length) {
      slots = Arrays.copyOf(slots, ColumnBuilder.capacity(job));
    }
    put(tail++, job, jobCores, jobExpected);
    size++;
  }

  private void put(int slot, int job, int jobCores, long jobExpected) {
    jobs[slot] = job;
    cores[slot] = jobCores;
    expected[slot] = jobExpected;
    slots[job] = slot;
  }

  void remove(int job) {
    int slot = slots[job];
    if (slot < head || slot >= tail || jobs[slot] != job || cores[slot] == GONE) {
      throw new IllegalStateException("Job " + job + " is not waiting");
    }
    cores[slot] = GONE;
    size--;
    while (head < tail && cores[head] == GONE) {
      head++;
    }
  }

  /** Sweeps out the marks once they slow a search down. No walk may be under way. */
  void tidy() {
    if (tail - head - size > size / 8 + 4 || head > size + 32) {
      compact();
    }
  }

  private void compact() {
    int kept = 0;
    for (int slot = head; slot < tail; slot++) {
      if (cores[slot] != GONE) {
        put(kept++, jobs[slot], cores[slot], expected[slot]);
      }
    }
    head = 0;
    tail = kept;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int first() {
    return size == 0 ? Jobs.NONE : jobs[head];
  }

  @Override
  public int after(int job) {
    return nextFit(job, GONE - 1, 0, GONE - 1);
  }

  @Override
  public int nextFit(int job, int maxCores, long duration, int lastingCores) {
    int[] sizes = cores;
    for (int slot = slots[job] + 1, end = tail; slot < end; slot++) {
      if (sizes[slot] <= maxCores && (sizes[slot] <= lastingCores || expected[slot] <= duration)) {
        return jobs[slot];
      }
    }
    return Jobs.NONE;
  }

  /** An insertion sort, as the queue is nearly in order from the pass before. */
  @Override
  public void sortBy(IntToDoubleFunction key) {
    compact();
    double[] keys = new double[size];
    for (int slot = 0; slot < size; slot++) {
      int job = jobs[slot];
      int jobCores = cores[slot];
      long jobExpected = expected[slot];
      double jobKey = key.applyAsDouble(job);
      int at = slot;
      for (; at > 0 && keys[at - 1] > jobKey; at--) {
        keys[at] = keys[at - 1];
        put(at, jobs[at - 1], cores[at - 1], expected[at - 1]);
      }
      keys[at] = jobKey;
      put(at, job, jobCores, jobExpected);
    }
  }
}
