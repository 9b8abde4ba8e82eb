package org.schedwright.model.result;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Why one job waited.
 *
 * @param holding for how long each job ran on nodes that this one lacked room on, in milliseconds
 * @param ahead for how long each job was ahead in the queue while there was room for this one
 */
public record WaitStory(
    int job, List<Episode> episodes, Map<Integer, Long> holding, Map<Integer, Long> ahead) {
  /**
   * A stretch of the wait with one cause.
   *
   * @param detail which limit or closure it was, or nothing
   */
  public record Episode(
      long from, long to, WaitCause cause, String detail, Optional<BindingLimit> limit) {
    public Episode(long from, long to, WaitCause cause, String detail) {
      this(from, to, cause, detail, Optional.empty());
    }

    /** The same cause at another time. */
    public Episode during(long start, long end) {
      return new Episode(start, end, cause, detail, limit);
    }

    public boolean hasCauseOf(Episode other) {
      return equals(other.during(from, to));
    }
  }
}
