package org.schedwright.simulator;

/** The running jobs, by rising expected end. Plug-ins do not implement it. */
public interface RunningJobs {
  int size();

  int job(int index);

  long expectedEnd(int index);
}
