package org.schedwright.simulator;

/** The running jobs, by rising expected end. Plug-ins do not implement it. */
public interface RunningJobs {
  int size();

  int job(int index);

  long expectedEnd(int index);

  /**
   * How many come before a job with this expected end. With {@link Integer#MAX_VALUE} for the job,
   * those that end by then.
   */
  int before(long end, int job);
}
