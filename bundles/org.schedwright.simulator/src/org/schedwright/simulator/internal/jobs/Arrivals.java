package org.schedwright.simulator.internal.jobs;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.schedwright.model.Durations;
import org.schedwright.model.result.Fate;
import org.schedwright.model.result.Outcome;
import org.schedwright.model.table.Dependencies;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.JobSource;

/** Takes jobs from a run's source as they fall due. */
public final class Arrivals {
  private static final Fate NEVER_SENT = new Fate(Outcome.REJECTED, "it was never submitted");
  private final JobStates jobs;
  private final int[] order;
  private final JobSource source;
  private final boolean reacts;
  private final BitSet taken = new BitSet();
  private int count;

  /** A plain replay. */
  private final class Recorded implements JobSource {
    private final long[] times = Arrays.stream(order).mapToLong(jobs::arrival).toArray();
    private int sent;

    @Override
    public long next() {
      return sent < times.length ? times[sent] : NEVER;
    }

    @Override
    public int take() {
      return order[sent++];
    }
  }

  public Arrivals(JobStates jobs, JobTable workload, List<UnaryOperator<JobSource>> wrappers) {
    this.jobs = jobs;
    order = jobs.arrivalOrder();
    Map<Integer, Dependencies.Condition> conditions = Dependencies.of(workload);
    JobSource wrapped =
        conditions.isEmpty() ? new Recorded() : new Following(jobs, order, workload, conditions);
    for (UnaryOperator<JobSource> wrapper : wrappers) {
      wrapped = wrapper.apply(wrapped);
    }
    source = wrapped;
    reacts = !(wrapped instanceof Recorded);
  }

  /** Empty for a plain replay, which need hear of nothing. */
  public Optional<JobSource> listener() {
    return reacts ? Optional.of(source) : Optional.empty();
  }

  /** A whole second, and not in the past. */
  public long next(long now) {
    long next = source.next();
    return !reacts || next == JobSource.NEVER ? next : Durations.ceilToSecond(Math.max(next, now));
  }

  public boolean isDue(long now) {
    return source.next() <= now;
  }

  public int take(long now) {
    int job = source.take();
    count++;
    if (reacts) {
      taken.set(job);
      jobs.arrival[job] = Durations.floorToSecond(source.waitsSince(job, now));
      if (jobs.arrival[job] < now) {
        jobs.heldFor.put(job, source.heldFor(job));
      }
    }
    return job;
  }

  /** The part of the jobs that have arrived and no longer wait. */
  public double done(int waiting) {
    return Math.max(0, count - waiting) / (order.length + 1.0);
  }

  /** At the end of a run. */
  public void rejectUnsent() {
    for (int i = 0; reacts && i < order.length; i++) {
      jobs.fate[order[i]] = taken.get(order[i]) ? jobs.fate[order[i]] : NEVER_SENT;
    }
  }
}
