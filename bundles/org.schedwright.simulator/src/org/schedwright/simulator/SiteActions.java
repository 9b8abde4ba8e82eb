package org.schedwright.simulator;

import java.util.function.IntToDoubleFunction;
import org.schedwright.model.table.Field;

/** What a step can do to jobs. */
public interface SiteActions {
  /** Starts a waiting job, which must fit. */
  void start(int job);

  /** Rejects a waiting job. */
  void reject(int job, String reason);

  /** Says of a job that is being rejected that no other site would take it either. */
  void refuseEverywhere(int job);

  /**
   * Takes a waiting job off this machine, to run from a later instant on another that is like it.
   * Its attempt then has no cores here.
   */
  void runElsewhere(int job, long start, String reason, Runnable onEnd);

  /** Ends a running job now, as killed. */
  void kill(int job, String reason);

  /** Ends a running job now, as failed. */
  void fail(int job, String reason);

  /** Ends a running job's attempt now, and puts it at the back of the queue to start afresh. */
  void requeue(int job, String reason);

  /**
   * Halts a running job. It keeps its memory and its progress, and waits at the head of the queue
   * for the same nodes. That ends any walk of the queue.
   */
  void suspend(int job, String reason);

  /** Multiplies the time that a running job still needs. It is still killed at its limit. */
  void stretch(int job, double factor);

  /** Creates a job with the attributes of another. It arrives after the current hook. */
  int submit(int like, int cores, long runTime, long limit);

  /**
   * Sets how jobs are put on nodes, in place of first fit.
   *
   * @param keepNodeCounts true if a job spans as many nodes as the log says, where it can
   */
  void placeBy(Placer placer, boolean keepNodeCounts);

  /**
   * Adds a figure about each waiting job, such as a part of its priority, to the queue's preview.
   */
  void describe(Field field, IntToDoubleFunction value);
}
