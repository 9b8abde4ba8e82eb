package org.schedwright.analysis.internal;

import java.util.List;
import java.util.stream.Stream;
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
 * @param recordedCores the size of the machine on which the record was made
 * @param replaysLog true if it simulates the log's own jobs on the log's own machine, so that it
 *     should come near the record
 */
public record ScenarioResult(
    String name,
    int colour,
    IndexedSchedule index,
    Span measured,
    List<String> assumptions,
    int recordedCores,
    boolean replaysLog,
    Forecasts forecasts) {
  public ScenarioResult assuming(String more) {
    return new ScenarioResult(
        name,
        colour,
        index,
        measured,
        Stream.concat(assumptions.stream(), Stream.of(more)).toList(),
        recordedCores,
        replaysLog,
        forecasts);
  }

  public Schedule schedule() {
    return index.schedule();
  }

  /** The time over which utilisation and queues are measured. */
  public Span period() {
    return index.span().intersect(measured).intersect(covered());
  }

  Span covered() {
    return new Span(Schedule.coveredFrom(jobs()).orElse(Span.ALWAYS.from()), Span.ALWAYS.to());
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
