package org.schedwright.simulator;

import java.util.function.IntToDoubleFunction;

/**
 * The waiting jobs, in order, with suspended ones first. A walk may go on from a job that it has
 * just started. Plug-ins do not implement it.
 */
public interface JobQueue {
  int size();

  /** The job at the head, or {@link Jobs#NONE}. */
  int first();

  /** The next waiting job, or {@link Jobs#NONE}. */
  int after(int job);

  /**
   * The next job that fits a gap: it needs at most {@code cores}, and either is expected to end
   * within {@code duration} or needs at most {@code lastingCores}. Much faster than a walk.
   */
  int nextFit(int job, int cores, long duration, int lastingCores);

  /** Orders by rising key. Jobs with equal keys keep their order. */
  void sortBy(IntToDoubleFunction key);

  /** Orders by rising key, and jobs with equal keys by their arrival. For keys that change. */
  void rankBy(IntToDoubleFunction key);

  /** How often it has been ordered, so that a step can tell whether another has done so since. */
  long orderings();

  /** The jobs as they stand now. */
  int[] toArray();
}
