package org.schedwright.analysis;

import java.util.List;
import java.util.stream.Stream;
import org.schedwright.model.Period;
import org.schedwright.model.Span;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Fate;
import org.schedwright.model.result.Outcome;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Unit;

/**
 * A scenario's schedule, ready for comparison. Plug-ins do not construct it.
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
    Origin origin) {
  public ScenarioResult assuming(String more) {
    return new ScenarioResult(
        name,
        colour,
        index,
        measured,
        Stream.concat(assumptions.stream(), Stream.of(more)).toList(),
        recordedCores,
        replaysLog,
        origin);
  }

  /** The same scenario with another run of it. */
  public ScenarioResult with(IndexedSchedule other) {
    return new ScenarioResult(
        name, colour, other, measured, assumptions, recordedCores, replaysLog, origin);
  }

  public Schedule schedule() {
    return index.schedule();
  }

  /** The time over which utilisation and queues are measured. */
  public Period period() {
    return new Period(index.span().intersect(measured).intersect(covered()), index.gaps());
  }

  public Span covered() {
    return new Span(jobs().coveredFrom().orElse(Span.ALWAYS.from()), Span.ALWAYS.to());
  }

  /** For a column that holds this scenario's values, such as its "mean wait". */
  public Field field(String what, Unit unit) {
    return new Field(name + ": " + what, name, unit, what);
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
