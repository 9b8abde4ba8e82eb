package org.schedwright.simulator;

import org.schedwright.model.result.WaitCause;

/**
 * Sends a workload's jobs to the site, and hears what becomes of them. A plain replay sends each at
 * its recorded time. Another source wraps that, to hold jobs back, and passes on what it hears. It
 * serves one run.
 */
public interface JobSource {
  long NEVER = Long.MAX_VALUE;

  /** When the next job is due, or {@link #NEVER} while none is. A time in the past means now. */
  long next();

  /** The job that is due. Each is taken once at most. */
  int take();

  /** From when the wait counts of a job that has just been taken. */
  default long waitsSince(int job, long now) {
    return now;
  }

  /** Why a job that waits since earlier was kept back. */
  default WaitCause heldFor(int job) {
    return WaitCause.UNEXPLAINED;
  }

  default void started(int job, long now) {
    // A plain replay does not react.
  }

  /** Tells of a job that has left for good, whether it ran or not. */
  default void left(int job, long now) {
    // A plain replay does not react.
  }
}
