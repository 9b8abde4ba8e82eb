package org.schedwright.learning.internal.audit;

import java.util.Arrays;

/** Jobs by a key that never changes, and then by row. */
final class SortedJobs {
  private final long[] keys;
  private int[] jobs = new int[64];
  private int size;

  /** The keys are by row. */
  SortedJobs(long[] keys) {
    this.keys = keys;
  }

  int size() {
    return size;
  }

  int get(int place) {
    return jobs[place];
  }

  long key(int job) {
    return keys[job];
  }

  boolean precedes(int job, int other) {
    return keys[job] < keys[other] || keys[job] == keys[other] && job < other;
  }

  private int find(int job) {
    int low = 0;
    for (int high = size; low < high; ) {
      int middle = low + high >>> 1;
      if (precedes(jobs[middle], job)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  void add(int job) {
    jobs = size == jobs.length ? Arrays.copyOf(jobs, 2 * size) : jobs;
    int at = find(job);
    System.arraycopy(jobs, at, jobs, at + 1, size++ - at);
    jobs[at] = job;
  }

  /** If it is there. */
  void remove(int job) {
    int at = find(job);
    if (at < size && jobs[at] == job) {
      System.arraycopy(jobs, at + 1, jobs, at, --size - at);
    }
  }
}
