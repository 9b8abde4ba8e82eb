package org.schedwright.simulator;

/** What a scheduler knows of its jobs. Plug-ins do not implement it. */
public interface Jobs extends JobFacts {
  /** Stands for "no job". */
  int NONE = -1;

  /** The run time to plan with: the prediction until that is outlived, and then the limit. */
  long expected(int job);

  /** When the job started, or {@link LongColumn#MISSING}. */
  long start(int job);
}
