package org.schedwright.analysis.internal;

import java.util.List;
import org.schedwright.model.internal.result.Attempts;
import org.schedwright.model.internal.result.Fate;
import org.schedwright.model.internal.result.Outcome;
import org.schedwright.model.internal.result.Schedule;
import org.schedwright.model.table.JobTable;

/**
 * A scenario's schedule, ready for comparison.
 *
 * @param colour the scenario's place in the palette
 * @param measured the time left after warm-up and cool-down
 * @param assumptions what a reader must know before trusting the result
 * @param replaysLog true if it simulates the log's own jobs on the log's own machine, so that it
 *     should come near the record
 */
public record ScenarioResult(
    String name,
    int colour,
    IndexedSchedule index,
    Span measured,
    List<String> assumptions,
    boolean replaysLog,
    Forecasts forecasts) {
  public Schedule schedule() {
    return index.schedule();
  }

  public Attempts attempts() {
    return schedule().attempts();
  }

  public JobTable jobs() {
    return schedule().jobs();
  }

  /** The jobs whose last attempt ended this way. */
  public int count(Outcome outcome) {
    Fate[] fates = attempts().fate();
    int count = 0;
    for (int row = 0, jobs = jobs().size(); row < jobs; row++) {
      count += fates[row].outcome() == outcome ? 1 : 0;
    }
    return count;
  }
}
