package org.schedwright.simulator.internal.jobs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.schedwright.simulator.RunningJobs;

/**
 * The running jobs, kept sorted by expected end and then by job. In a long list, changes wait until
 * it is read, and are then made in one go.
 */
public final class ExpectedEnds implements RunningJobs {
  private static final int LONG = 4096;

  private record Change(int job, long end, int sign) {}

  private final List<Change> changes = new ArrayList<>();
  private long[] ends = new long[64];
  private int[] jobs = new int[64];
  private int size;

  public void add(int job, long end) {
    change(job, end, 1);
  }

  public void remove(int job, long end) {
    change(job, end, -1);
  }

  private void change(int job, long end, int sign) {
    if (size < LONG && changes.isEmpty()) {
      apply(job, end, sign);
    } else {
      changes.add(new Change(job, end, sign));
    }
    if (changes.size() > LONG) {
      catchUp();
    }
  }

  private void apply(int job, long end, int sign) {
    int at = find(job, end);
    if (size == ends.length) {
      ends = Arrays.copyOf(ends, 2 * size);
      jobs = Arrays.copyOf(jobs, 2 * size);
    }
    int from = sign > 0 ? at : at + 1;
    System.arraycopy(ends, from, ends, from + sign, size - from);
    System.arraycopy(jobs, from, jobs, from + sign, size - from);
    size += sign;
    if (sign > 0) {
      ends[at] = end;
      jobs[at] = job;
    }
  }

  private void catchUp() {
    if (changes.size() > 8) {
      merge();
    } else {
      changes.forEach(change -> apply(change.job, change.end, change.sign));
    }
    changes.clear();
  }

  /** The sort is stable, so the changes to one entry stay in their order. */
  private void merge() {
    changes.sort(
        (a, b) -> a.end != b.end ? Long.compare(a.end, b.end) : Integer.compare(a.job, b.job));
    long[] newEnds = new long[size + changes.size()];
    int[] newJobs = new int[newEnds.length];
    int read = 0;
    int written = 0;
    for (Change change : changes) {
      int at = find(change.job, change.end);
      int until =
          Math.max(
              read, at < size && jobs[at] == change.job && ends[at] == change.end ? at + 1 : at);
      System.arraycopy(ends, read, newEnds, written, until - read);
      System.arraycopy(jobs, read, newJobs, written, until - read);
      written += until - read;
      read = until;
      if (change.sign > 0) {
        newEnds[written] = change.end;
        newJobs[written] = change.job;
      }
      written += change.sign;
    }
    System.arraycopy(ends, read, newEnds, written, size - read);
    System.arraycopy(jobs, read, newJobs, written, size - read);
    size += written - read;
    ends = newEnds;
    jobs = newJobs;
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

  private ExpectedEnds current() {
    if (!changes.isEmpty()) {
      catchUp();
    }
    return this;
  }

  @Override
  public int size() {
    return current().size;
  }

  @Override
  public int before(long end, int job) {
    return current().find(job, end);
  }

  @Override
  public int job(int index) {
    return current().jobs[index];
  }

  @Override
  public long expectedEnd(int index) {
    return current().ends[index];
  }
}
