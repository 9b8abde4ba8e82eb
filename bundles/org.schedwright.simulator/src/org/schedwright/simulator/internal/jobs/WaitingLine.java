package org.schedwright.simulator.internal.jobs;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.schedwright.model.table.ColumnBuilder;
import org.schedwright.model.table.Sorting;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;

/**
 * The queue as parallel arrays, so that a search for a fit reads memory in order. A job that leaves
 * is marked, and the marks are swept out between passes.
 */
public final class WaitingLine implements JobQueue {
  private static final int GONE = Integer.MAX_VALUE;
  private static final long MOVES_PER_JOB = 64;

  private int[] jobs = new int[64];
  private int[] cores = new int[64];
  private long[] expected = new long[64];
  private int[] slots;
  private int head;
  private int tail;
  private int size;
  private long orderings;
  private final JobStates states;

  public WaitingLine(JobStates states) {
    this.states = states;
    slots = new int[states.count()];
  }

  public void add(int job, int jobCores, long jobExpected) {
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

  public boolean contains(int job) {
    int slot = job < slots.length ? slots[job] : -1;
    return slot >= head && slot < tail && jobs[slot] == job && cores[slot] != GONE;
  }

  public void remove(int job) {
    if (!contains(job)) {
      throw new IllegalStateException("Job " + job + " is not waiting");
    }
    cores[slots[job]] = GONE;
    size--;
    while (head < tail && cores[head] == GONE) {
      head++;
    }
  }

  /** Sweeps out the marks once they slow a search down. No walk may be under way. */
  public void tidy() {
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

  @Override
  public void sortBy(IntToDoubleFunction key) {
    sort(key, false);
  }

  @Override
  public void rankBy(IntToDoubleFunction key) {
    sort(key, true);
  }

  /**
   * An insertion sort while the queue proves nearly in order, as it mostly is from the pass before.
   */
  private void sort(IntToDoubleFunction key, boolean byArrival) {
    orderings++;
    compact();
    long[] keys = new long[size];
    for (int slot = 0; slot < size; slot++) {
      keys[slot] =
          states.suspended.get(jobs[slot])
              ? Long.MIN_VALUE
              : Sorting.key(key.applyAsDouble(jobs[slot]) + 0.0);
    }
    long moves = 0;
    for (int slot = 1; slot < size; slot++) {
      moves += insert(keys, slot, byArrival);
      if (moves > MOVES_PER_JOB * size) {
        sortAfresh(keys, byArrival);
        return;
      }
    }
  }

  /** Returns how many places the job moved up. */
  private int insert(long[] keys, int slot, boolean byArrival) {
    int job = jobs[slot];
    int jobCores = cores[slot];
    long jobExpected = expected[slot];
    long jobKey = keys[slot];
    int at = slot;
    for (;
        at > 0
            && (keys[at - 1] > jobKey
                || byArrival && keys[at - 1] == jobKey && arrivedLater(jobs[at - 1], job));
        at--) {
      keys[at] = keys[at - 1];
      put(at, jobs[at - 1], cores[at - 1], expected[at - 1]);
    }
    keys[at] = jobKey;
    put(at, job, jobCores, jobExpected);
    return slot - at;
  }

  private boolean arrivedLater(int job, int other) {
    return states.arrival[job] > states.arrival[other]
        || states.arrival[job] == states.arrival[other] && job > other;
  }

  private void sortAfresh(long[] keys, boolean byArrival) {
    int[] order = Arrays.copyOf(jobs, size);
    if (byArrival) {
      order = Sorting.sorted(Sorting.sorted(order, job -> job), states::arrival);
    }
    order = Sorting.sorted(order, job -> keys[slots[job]]);
    for (int slot = 0; slot < size; slot++) {
      put(slot, order[slot], states.cores[order[slot]], states.expected[order[slot]]);
    }
  }

  @Override
  public long orderings() {
    return orderings;
  }

  @Override
  public int[] toArray() {
    int[] all = new int[size];
    for (int slot = head, count = 0; count < size; slot++) {
      all[count] = jobs[slot];
      count += cores[slot] == GONE ? 0 : 1;
    }
    return all;
  }
}
