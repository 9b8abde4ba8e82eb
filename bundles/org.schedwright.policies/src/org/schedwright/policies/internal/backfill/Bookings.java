package org.schedwright.policies.internal.backfill;

import org.schedwright.simulator.Plan;

/** The reservations of one backfill pass. */
interface Bookings {
  /** What became of a job. */
  enum Answer {
    STARTED,
    RESERVED,
    PASSED_OVER
  }

  void clear();

  /** False only if {@link #start} would fail, now and for the rest of the pass. */
  boolean mayStart(int job);

  /** The pass is over. */
  void abandon();

  /** Starts the job if that delays no reservation. */
  boolean start(int job);

  /**
   * Reserves the job's earliest fit if that begins by the horizon, and returns its start or {@link
   * Plan#NEVER}.
   */
  long reserve(int job, long horizon);

  default Answer startOrReserve(int job, long horizon) {
    if (start(job)) {
      return Answer.STARTED;
    }
    return reserve(job, horizon) == Plan.NEVER ? Answer.PASSED_OVER : Answer.RESERVED;
  }
}
