package org.schedwright.simulator;

import java.util.BitSet;
import java.util.function.IntToDoubleFunction;

/**
 * The waiting jobs, in order, with suspended ones first. A walk may go on from a job that it has
 * just started, and begins from {@link Jobs#NONE}. Plug-ins do not implement it.
 *
 * <p>Jobs are <i>alike</i> if they came in a row at one instant, with the same owners, queue,
 * array, resources and times, as the tasks of an array do. One answer then serves for all.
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

  /**
   * The next job in one of the partitions, up to but not including {@code until}. Bit 0 stands for
   * no partition, and bit i + 1 for partition i.
   */
  int nextIn(int job, BitSet partitions, int until);

  /** The last of the jobs that follow this one and are alike, or else the job itself. */
  int lastAlike(int job);

  /** A small number that a waiting job shares only with those that are alike. */
  int kin(int job);

  /** Orders by rising key. Jobs with equal keys keep their order. */
  void sortBy(IntToDoubleFunction key);

  /** Orders by rising key, and jobs with equal keys by their arrival. For keys that change. */
  void rankBy(IntToDoubleFunction key);

  /**
   * As {@link #rankBy}, for a key on which jobs that are alike agree. If the keys have not changed
   * since the last call with it, only newcomers are asked for theirs.
   */
  void rankAlikeBy(IntToDoubleFunction key, boolean changed);

  /** How often it has been ordered, so that a step can tell whether another has done so since. */
  long orderings();

  /** The jobs as they stand now. */
  int[] toArray();
}
