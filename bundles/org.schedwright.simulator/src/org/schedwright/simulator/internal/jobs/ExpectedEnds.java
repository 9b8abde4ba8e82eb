package org.schedwright.simulator.internal.jobs;

import java.util.Arrays;
import org.schedwright.simulator.RunningJobs;

/** The running jobs, kept sorted by expected end and then by job. */
public final class ExpectedEnds implements RunningJobs {
  private long[] ends = new long[64];
  private int[] jobs = new int[64];
  private int size;

  public void add(int job, long end) {
    if (size == ends.length) {
      ends = Arrays.copyOf(ends, 2 * size);
      jobs = Arrays.copyOf(jobs, 2 * size);
    }
    int at = find(job, end);
    System.arraycopy(ends, at, ends, at + 1, size - at);
    System.arraycopy(jobs, at, jobs, at + 1, size - at);
    ends[at] = end;
    jobs[at] = job;
    size++;
  }

  public void remove(int job, long end) {
    int at = find(job, end);
    size--;
    System.arraycopy(ends, at + 1, ends, at, size - at);
    System.arraycopy(jobs, at + 1, jobs, at, size - at);
  }

  private int find(int job, long end) {
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = low + high >>> 1;
      if (ends[middle] < end || ends[middle] == end && jobs[middle] < job) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int job(int index) {
    return jobs[index];
  }

  @Override
  public long expectedEnd(int index) {
    return ends[index];
  }
}
