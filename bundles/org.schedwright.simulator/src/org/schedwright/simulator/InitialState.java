package org.schedwright.simulator;

import java.util.List;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;

/**
 * What a site is like when a run begins. Of the jobs that arrived before, some are running and the
 * others wait.
 *
 * @param time from when the policy decides
 * @param starts by job, when it started, if that was before. One that does not fit the machine
 *     waits.
 * @param usage what fair share holds against users, besides what these jobs have used
 */
public record InitialState(long time, LongColumn starts, List<Usage> usage) {
  /** What one user has used under one account. */
  public record Usage(String account, String user, double coreSeconds) {}

  /** As the log has it at that time. */
  public static InitialState recorded(JobTable workload, long time) {
    return new InitialState(time, workload.longs(JobFields.START), List.of());
  }
}
