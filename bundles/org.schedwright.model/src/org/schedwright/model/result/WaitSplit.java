package org.schedwright.model.result;

import java.util.Map;
import org.schedwright.model.Durations;

/**
 * Each job's wait by cause, in seconds. A cause that never arose has no column.
 *
 * @param byLimit the part of {@link WaitCause#LIMIT} for which each known limit answers
 */
public record WaitSplit(Map<WaitCause, int[]> seconds, Map<BindingLimit, int[]> byLimit) {
  private static final int[] NONE = {};

  /** In milliseconds. */
  public long of(int job, WaitCause cause) {
    int[] column = seconds.getOrDefault(cause, NONE);
    return job < column.length ? column[job] * Durations.SECOND : 0;
  }

  /** In milliseconds. */
  public long of(int job, BindingLimit limit) {
    int[] column = byLimit.getOrDefault(limit, NONE);
    return job < column.length ? column[job] * Durations.SECOND : 0;
  }
}
