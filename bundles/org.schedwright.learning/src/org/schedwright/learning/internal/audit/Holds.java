package org.schedwright.learning.internal.audit;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.LongToDoubleFunction;
import org.schedwright.model.Durations;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.table.StepFunction;

/**
 * How long each job must be kept back, for the premises not to start it sooner than the record did.
 * A strength of 1 carries what is proven, 2 all that may be, and 0 nothing.
 */
public final class Holds {
  public static final double FULL = 2;

  private final History history;

  /** By row: until the last hole that fitted it for its whole time limit. */
  private final long[] proven;

  /** Until the policy would last have started it, or it was last overtaken at the head. */
  private final long[] possible;

  public Holds(History history, Premises premises, Progress progress) {
    this.history = history;
    StepFunction used = history.inUse(History.CORES);
    double cores = premises.cores();
    proven = new long[history.jobs.size()];
    possible = proven.clone();
    List<Runnable> walks =
        List.of(
            () ->
                find(
                    proven,
                    premises,
                    (walk, job) ->
                        used.peak(
                                    walk.now,
                                    Math.min(history.start[job], walk.now + walk.length(job)))
                                + history.cores(job)
                            <= cores,
                    (walk, job) -> false,
                    progress),
            () -> find(possible, premises, (walk, job) -> true, Walk::wasOvertaken, progress));
    Parallel.run(walks.size(), Parallel.cores(), i -> walks.get(i).run());
    Arrays.setAll(possible, job -> Math.max(possible[job], proven[job]));
  }

  private void find(
      long[] holds,
      Premises premises,
      BiPredicate<Walk, Integer> withRoom,
      BiPredicate<Walk, Integer> without,
      Progress progress) {

    new Walk(history, premises)
        .run(
            (walk, job, cause) -> {
              if ((cause == WaitCause.UNEXPLAINED ? withRoom : without).test(walk, job)) {
                holds[job] = Math.min(history.start[job], walk.until) - history.arrival[job];
                walk.forget(job);
              }
            },
            progress);
  }

  /** By row, in milliseconds from its arrival. The strength is that at the time of its arrival. */
  public long[] at(LongToDoubleFunction strength) {
    long[] holds = new long[proven.length];
    for (int job : history.byArrival) {
      double own = strength.applyAsDouble(history.arrival[job]);
      holds[job] =
          Durations.floorToSecond(
              (long)
                  (Math.min(1, own) * proven[job]
                      + Math.max(0, own - 1) * (possible[job] - proven[job])));
    }
    return holds;
  }
}
