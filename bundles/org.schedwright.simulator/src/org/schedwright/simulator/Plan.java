package org.schedwright.simulator;

import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;

/**
 * What is expected to be free at each future time: what backfilling plans on. It knows the running
 * jobs and the announced closures. Plug-ins do not implement it.
 */
public interface Plan {
  /** The start of a job for which no room is foreseen. */
  long NEVER = Long.MAX_VALUE;

  /**
   * What a step {@linkplain SiteActions#describe describes} its reservations as. It is NaN for a
   * job that has none.
   */
  Field RESERVED =
      new Field(
          "reserved",
          "Reserved for",
          Unit.INSTANT,
          "The start that the job is promised, which no backfilled job may delay.");

  /** Starts afresh from the running jobs, with no reservations. */
  void reset();

  /** Keeps the reservations, and forgets what now lies in the past. */
  void advance();

  /** How long it takes the job to run. */
  long duration(int job);

  /** The first time from now at which the job fits for its expected run, or {@link #NEVER}. */
  long earliest(int job);

  /** Reserves the room that the last call of {@link #earliest} found. */
  void reserve(int job, long from, long to);

  /** Moves a reservation for the job's expected run to its earliest fit, and returns that. */
  long moveUp(int job, long reserved);

  /** Starts a job that has no reservation, if it fits now and delays none. */
  boolean start(int job);

  /**
   * False only if {@link #start} would fail. It stays false until the plan is reset or frees
   * something.
   */
  boolean mayStart(int job);

  /** The next waiting job that may start. Much faster than a walk. */
  int nextToStart(int job);

  /**
   * Says that the plan will not be used again before a reset, which spares it from following the
   * machine.
   */
  void abandon();

  /** Starts a job whose reservation is due, if its room is indeed free. */
  boolean startReserved(int job);

  /** True if a job that fits now would delay no reservation, wherever the site put it. */
  boolean spares(int job);

  /** The same, were some running jobs stopped. */
  boolean sparesWithout(int job, int[] victims);

  /** Takes in a job that has just started without the plan. */
  void started(int job);

  /** Frees the rest of the expected run of a job that has just ended. */
  void ended(int job);
}
