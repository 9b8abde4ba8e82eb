package org.schedwright.model.internal.result;

import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Unit;

/**
 * The result of one scenario.
 *
 * @param capacity the machine's cores
 * @param recorded true if this is the log's own record, not a simulation
 */
public record Schedule(
    JobTable jobs, int capacity, boolean recorded, Attempts attempts, PluginResults results) {
  /**
   * Identifies a job across workloads made from one log: the log in the high half, its row in the
   * low.
   */
  public static final Field KEY =
      new Field("(key)", "Key", Unit.IDENTIFIER, "The log and row that the job came from.");
}
