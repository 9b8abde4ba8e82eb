package org.schedwright.analysis;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.schedwright.model.Period;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Outcome;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Rows;

/** The part of the machine that the jobs in view used, over the measured time in view. */
public final class Utilisation {
  private Utilisation() {}

  public static double of(FilteredResults results, int scenario) {
    return part(results, scenario, results.timelinesOfPresent(scenario));
  }

  private static double part(FilteredResults results, int scenario, Timelines jobs) {
    ScenarioResult result = results.get(scenario);
    Period period = results.period(scenario);
    return period.mean(jobs::meanUsed)
        / period.mean(span -> result.schedule().use().installed(span.from(), span.to()));
  }

  /** True if any job was interrupted, or stopped early. */
  public static boolean wastesWork(FilteredResults results, int scenario) {
    Attempts attempts = results.get(scenario).attempts();
    return attempts.earlier().length > 0
        || Arrays.stream(results.dropped(scenario)).anyMatch(attempts::started);
  }

  /** Without the work that was thrown away. */
  public static double useful(FilteredResults results, int scenario) {
    return of(results, scenario)
        - (wastesWork(results, scenario) ? thrownAway(results, scenario) : 0);
  }

  private static double thrownAway(FilteredResults results, int scenario) {
    Schedule schedule = results.get(scenario).schedule();
    Attempts attempts = schedule.attempts();
    int jobs = schedule.jobs().size();
    var lost = new BitSet();
    IntStream.range(0, jobs).filter(schedule::wasCutShort).forEach(lost::set);
    // What a job did before a suspension is lost only if the job is stopped later.
    var stoppedLater = (BitSet) lost.clone();
    for (int row = attempts.size() - 1; row >= jobs; row--) {
      if (attempts.fate()[row].outcome() != Outcome.SUSPENDED) {
        stoppedLater.set(attempts.job(row));
      }
      lost.set(row, stoppedLater.get(attempts.job(row)));
    }
    return part(
        results,
        scenario,
        new Timelines(
            attempts,
            Rows.where(results.rows(scenario, FilteredResults.Scope.PRESENT), lost::get)));
  }
}
