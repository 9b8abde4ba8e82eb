package org.schedwright.policies.internal.backfill;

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

  /** The same, or else reserves its earliest fit, if that begins by the horizon. */
  Answer startOrReserve(int job, long horizon);
}
