package org.schedwright.simulator.internal.jobs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.model.Durations;
import org.schedwright.model.table.Dependencies;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.simulator.JobSource;

/**
 * Sends each job at its recorded time, but one with a dependency once its predecessors have started
 * or left in this run.
 */
final class Following implements JobSource {
  private record Due(long time, int job) {}

  /** A job that waits for so many more events. */
  private static final class Waiter {
    final int job;
    int missing;

    Waiter(int job, int missing) {
      this.job = job;
      this.missing = missing;
    }
  }

  private final PriorityQueue<Due> due =
      new PriorityQueue<>(Comparator.comparingLong(Due::time).thenComparingInt(Due::job));
  private final Map<Integer, List<Waiter>> onStart = new HashMap<>();
  private final Map<Integer, List<Waiter>> onLeaving = new HashMap<>();
  private final JobStates jobs;
  private final LongColumn lags;
  private final LongColumn submits;
  private final int[] free;
  private int sent;

  /**
   * The order is that of arrival. A job whose predecessors are not replayed keeps its recorded
   * time.
   */
  Following(
      JobStates jobs,
      int[] order,
      JobTable workload,
      Map<Integer, Dependencies.Condition> conditions) {
    this.jobs = jobs;
    lags = workload.longs(JobFields.LAG);
    submits = workload.longs(JobFields.SUBMIT);
    free = Rows.where(order, job -> !waits(job, conditions.get(job)));
  }

  private boolean waits(int job, Dependencies.@Nullable Condition condition) {
    int count =
        condition == null
            ? 0
            : (int) condition.jobs().filter(other -> jobs.fate[other] == null).count();
    if (condition == null || count == 0) {
      return false;
    }
    var waiter = new Waiter(job, condition.any() ? 1 : count);
    Arrays.stream(condition.starts())
        .forEach(other -> onStart.computeIfAbsent(other, unseen -> new ArrayList<>()).add(waiter));
    Arrays.stream(condition.ends())
        .forEach(
            other -> onLeaving.computeIfAbsent(other, unseen -> new ArrayList<>()).add(waiter));
    return true;
  }

  private long nextFree() {
    return sent < free.length ? jobs.arrival[free[sent]] : NEVER;
  }

  @Override
  public long next() {
    return due.isEmpty() ? nextFree() : Math.min(nextFree(), due.element().time);
  }

  @Override
  public int take() {
    boolean released =
        !due.isEmpty()
            && (due.element().time < nextFree()
                || due.element().time == nextFree() && due.element().job < free[sent]);
    return released ? due.remove().job : free[sent++];
  }

  @Override
  public void started(int job, long now) {
    release(onStart.remove(job), now);
  }

  @Override
  public void left(int job, long now) {
    started(job, now);
    release(onLeaving.remove(job), now);
  }

  private void release(@Nullable List<Waiter> waiters, long now) {
    for (Waiter waiter : waiters == null ? List.<Waiter>of() : waiters) {
      int job = waiter.job;
      if (--waiter.missing == 0) {
        due.add(
            new Due(
                lags.isMissing(job)
                    ? Math.max(now, jobs.arrival[job])
                    : Math.max(
                        Durations.floorToSecond(submits.get(job)),
                        now + Durations.floorToSecond(lags.get(job))),
                job));
      }
    }
  }
}
