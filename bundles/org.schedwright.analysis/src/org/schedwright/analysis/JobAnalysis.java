package org.schedwright.analysis;

import java.util.List;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Column;

/**
 * Adds to what is known of one schedule by itself. It is asked about every schedule, and gives
 * nothing for those that do not concern it.
 */
public interface JobAnalysis extends Plugin {
  /** With a row per job. They can be filtered by, and are shown and exported with the jobs. */
  List<Column> columns(IndexedSchedule schedule);

  /** What a reader must know before trusting the result, a sentence each. */
  default List<String> notes(Schedule schedule) {
    return List.of();
  }
}
