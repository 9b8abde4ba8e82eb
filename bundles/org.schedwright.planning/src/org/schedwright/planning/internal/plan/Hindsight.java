package org.schedwright.planning.internal.plan;

import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.model.LogClock;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Unit;
import org.schedwright.planning.internal.future.Future;
import org.schedwright.planning.internal.future.PastWeeks;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Scenario;
import org.schedwright.study.Wording;

/**
 * A plan for the log's last weeks from the time before them, beside what came.
 *
 * @param said the mean wait with its 80% band
 * @param before that of the quarter before, which is the simplest guess
 */
public record Hindsight(Span weeks, KeyFigure said, double came, double before) {
  /** From at most so many stretches. Empty where the log is too short. */
  public static Optional<Hindsight> of(Inquiry inquiry, PastWeeks past, int count) {
    JobTable log = past.log;
    int months = (int) Math.max(1, Math.min(3, (past.end - log.firstSubmit()) / 3 / Future.MONTH));
    if (!log.has(JobFields.START)) {
      return Optional.empty();
    }
    var weeks = new Span(past.end - months * Future.MONTH, past.end);
    var earlier = new PastWeeks(log, weeks.from());
    double came = Outcomes.recorded(log, weeks);
    if (earlier.count() < 4 || earlier.jobs() < Judge.FEWEST_JOBS || Double.isNaN(came)) {
      return Optional.empty();
    }
    Scenario site = inquiry.learnedBy(inquiry.plain(), weeks.from());
    var futures =
        new Futures(
            site, earlier, new Settings(new Future(), Map.of()), months, inquiry.progress());
    var outcomes =
        new Outcomes(
            futures,
            futures.sample(0, Math.min(count, futures.count()), false),
            WhenWeRunOut.miss(inquiry, site.run(inquiry.progress())));
    return Optional.of(
        new Hindsight(
            weeks,
            WhenWeRunOut.band(
                Metrics.MEAN_WAIT,
                Double.NaN,
                outcomes.paths((resource, month) -> 1, Double.MAX_VALUE).meanWaits()),
            came,
            Outcomes.recorded(earlier)));
  }

  public boolean held() {

    return came >= said.low() && came <= said.high();
  }

  String describe(LogClock clock) {
    DoubleFunction<String> time = millis -> Wording.about(millis, Unit.DURATION);
    return "As a test, we planned the time from "
        + clock.formatDay(weeks.from())
        + " on from the log before it. We would have said a mean wait of "
        + time.apply(said.low())
        + " to "
        + time.apply(said.high())
        + ", and it was "
        + time.apply(came)
        + ". The weeks before had "
        + time.apply(before)
        + ".";
  }
}
