package org.schedwright.analysis.internal.trust;

import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.Trust;
import org.schedwright.model.Durations;
import org.schedwright.model.result.Outcome;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;

/** A replay's mean wait beside the recorded one, on the same jobs. Milliseconds. */
public record RecordGap(String scenario, double simulated, double recorded, int rejected) {
  /** A replay is far off if its mean wait differs by this factor, and by more than a minute. */
  private static final double FAR = 3;

  /**
   * Within this part of the recorded mean, or within a minute, a mean wait counts as reproduced.
   */
  static final double NEAR = 0.25;

  /** None for a scenario that sets out to differ from the log, or for a log with no waits. */
  public static Optional<RecordGap> of(ScenarioResult result) {
    if (!result.replaysLog()) {
      return Optional.empty();
    }
    LongColumn start = result.jobs().longs(JobFields.START);
    LongColumn arrival = result.jobs().arrivals();
    int[] rows =
        Rows.where(result.index().started(), row -> row < start.size() && !start.isMissing(row));
    return rows.length == 0
        ? Optional.empty()
        : Optional.of(
            new RecordGap(
                result.name(),
                StatUtils.mean(Rows.values(rows, result.attempts()::waited)),
                StatUtils.mean(
                    Rows.values(rows, row -> Math.max(0, start.get(row) - arrival.get(row)))),
                result.count(Outcome.REJECTED)));
  }

  /** The larger mean over the smaller. */
  double factor() {
    return (Math.max(simulated, recorded) + 1) / (Math.min(simulated, recorded) + 1);
  }

  boolean isFar() {
    return factor() > FAR && Math.abs(simulated - recorded) > Durations.MINUTE;
  }

  public Trust trust() {
    if (isFar()) {
      return Trust.NONE;
    }
    return Math.abs(simulated - recorded) <= Math.max(Durations.MINUTE, NEAR * recorded)
        ? Trust.SIZE
        : Trust.DIRECTION;
  }

  /** For the nearest replay, when even that one is far off. */
  String warning() {
    return "The replay is far from the record: jobs wait "
        + Durations.format(simulated)
        + " in "
        + scenario
        + ", against "
        + Durations.format(recorded)
        + " recorded. Likely causes: "
        + (rejected > 0 && simulated < recorded
            ? "its policy rejects " + Unit.count(rejected, "job") + "; "
            : "")
        + (simulated < recorded
            ? "the log is a slice of a larger machine and lacks the jobs that were in the way; the"
                + " machine has fewer cores than assumed; or limits, outages, reservations or a"
                + " lack of memory or GPUs held jobs back."
            : "the site's scheduler backfills or favours small jobs; the machine has more cores"
                + " than assumed; or jobs shared cores.");
  }
}
