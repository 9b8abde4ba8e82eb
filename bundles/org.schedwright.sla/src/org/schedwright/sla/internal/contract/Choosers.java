package org.schedwright.sla.internal.contract;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.schedwright.model.Durations;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.JobSource;

/**
 * Jobs that choose their class as they arrive: the one with the least price for their time limit
 * plus value of the wait that they expect there.
 */
final class Choosers implements JobSource {
  /**
   * What a class's waits count for fades by this time constant, towards a wait of 0, so that a
   * shunned class is tried again.
   */
  private static final double MEMORY = 7.0 * Durations.DAY;

  /**
   * A job's classes, by the first's number and their count, its value of an hour for each core, and
   * the offer elsewhere, whose price is 0 if there is none.
   */
  record Choice(int first, int count, double value, double outsidePrice, long outsideWait) {}

  private final JobSource source;
  private final Map<Integer, Choice> choices;
  private final Grants grants;
  private final LongColumn limits;
  private final LongColumn runs;
  private final Map<Integer, Long> since = new HashMap<>();
  private final double[] waits;
  private final double[] counts;
  private long updated = Long.MIN_VALUE / 2;

  Choosers(JobSource source, Map<Integer, Choice> choices, Grants grants, JobTable jobs) {
    this.source = source;
    this.choices = choices;
    this.grants = grants;
    limits = jobs.longs(JobFields.LIMIT);
    runs = jobs.longs(JobFields.RUN);
    waits = new double[grants.classes().size()];
    counts = new double[waits.length];
  }

  private void fade(long now) {
    double kept = StrictMath.exp(Math.min(0, updated - now) / MEMORY);
    updated = Math.max(updated, now);
    for (int i = 0; i < waits.length; i++) {
      waits[i] *= kept;
      counts[i] *= kept;
    }
  }

  @Override
  public long next() {
    return source.next();
  }

  @Override
  public int take() {
    return source.take();
  }

  /** It is asked once, as the job arrives. Of equally good classes, the last is taken. */
  @Override
  public long waitsSince(int job, long now) {
    Choice choice = choices.get(job);
    if (choice != null) {
      fade(now);
      double length = limits.isMissing(job) ? runs.get(job) : limits.get(job);
      IntToDoubleFunction cost =
          i -> grants.classes().get(i).price() * length + choice.value * waits[i] / (counts[i] + 1);
      int cheapest =
          IntStream.range(choice.first, choice.first + choice.count)
              .reduce((a, b) -> cost.applyAsDouble(b) <= cost.applyAsDouble(a) ? b : a)
              .orElseThrow();
      if (choice.outsidePrice > 0
          && choice.outsidePrice * length + choice.value * choice.outsideWait
              < cost.applyAsDouble(cheapest)) {
        grants.leave(job, choice.outsideWait);
      } else {
        grants.ask(job, cheapest);
      }
    }
    since.put(job, now);
    return source.waitsSince(job, now);
  }

  @Override
  public WaitCause heldFor(int job) {
    return source.heldFor(job);
  }

  @Override
  public void started(int job, long now) {
    Long arrival = since.remove(job);
    int granted = grants.granted(job);
    if (arrival != null && granted >= 0) {
      fade(now);
      waits[granted] += now - arrival;
      counts[granted]++;
    }
    source.started(job, now);
  }

  @Override
  public void left(int job, long now) {
    since.remove(job);
    source.left(job, now);
  }
}
