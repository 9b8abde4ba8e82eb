package org.schedwright.simulator;

import org.schedwright.model.table.LongColumn;

/** What a scheduler knows of its jobs. Plug-ins do not implement it. */
public interface Jobs extends JobFacts {
  /** Stands for "no job". */
  int NONE = -1;

  /** The run time to plan with: the prediction until that is outlived, and then the limit. */
  long expected(int job);

  /** When the job started, or {@link LongColumn#MISSING}. */
  long start(int job);

  /** The job's number in the workload. A grid's site numbers its own jobs otherwise. */
  int origin(int job);

  /** The time limit that the user gave or, with none, the expected run. */
  default long asked(int job) {
    return requestedTime(job) == LongColumn.MISSING ? expected(job) : requestedTime(job);
  }
}
