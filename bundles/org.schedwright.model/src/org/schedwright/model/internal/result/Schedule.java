package org.schedwright.model.internal.result;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.schedwright.model.Durations;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Unit;

/**
 * The result of one scenario.
 *
 * @param recorded true if this is the log's own record, not a simulation
 */
public record Schedule(
    JobTable jobs,
    MachineUse use,
    boolean recorded,
    Attempts attempts,
    PluginResults results,
    Agreements agreements,
    Optional<GridHistory> grid) {
  /**
   * Identifies a job across workloads made from one log: the log in the high half, its row in the
   * low.
   */
  public static final Field KEY =
      new Field("(key)", "Key", Unit.IDENTIFIER, "The log and row that the job came from.");

  /** On a job that was running or waiting when the replay's window opened: that instant. */
  public static final Field CARRIED =
      new Field(
          "carriedInto",
          "Carried into",
          Unit.INSTANT,
          "When the time window opened, for a job that was already there.");

  /** On a job that its user cancelled while it waited: that instant. */
  public static final Field WITHDRAWN =
      new Field(
          "withdrawn",
          "Withdrawn",
          Unit.INSTANT,
          "When its user cancelled the job, which by the log had not started.");

  /** On a job from before the date at which its log was exported: that date. */
  public static final Field COVERED =
      new Field("coveredFrom", "Covered from", Unit.INSTANT, "From when the log has every job.");

  /** Where a transform has tightened time limits. */
  public static final Field DUE =
      new Field(
          "uncutRun",
          "Uncut run time",
          Unit.DURATION,
          "How long the job would have run under its own time limit.");

  public Schedule under(Agreements others) {
    return new Schedule(jobs, use, recorded, attempts, results, others, grid);
  }

  /**
   * True for a job that could have run, and that the simulated site rejected or was too small for.
   */
  public boolean wasTurnedDown(int job) {
    Outcome outcome = attempts.fate()[job].outcome();
    return outcome == Outcome.REJECTED
        || outcome == Outcome.NOT_REPLAYED
            && !recorded
            && attempts.arrival()[job] != LongColumn.MISSING
            && attempts.cores()[job] > 0
            && jobs.longs(JobFields.RUN).get(job) >= Durations.SECOND;
  }

  /**
   * True for a job that the simulated site stopped for good, sooner than its own time limit would
   * have on the recorded machine.
   */
  public boolean wasCutShort(int job) {
    if (recorded
        || !attempts.started(job)
        || attempts.fate()[job].outcome() == Outcome.COMPLETED
        || !jobs.longs(WITHDRAWN).isMissing(job)) {
      return false;
    }
    long limit = jobs.longs(JobFields.LIMIT).get(job);
    long due = jobs.longs(DUE).isMissing(job) ? limit : jobs.longs(DUE).get(job);
    long run = jobs.longs(JobFields.RUN).get(job);
    return due == LongColumn.MISSING
        || run < limit + Durations.SECOND
        || attempts.ran(job) + attempts.history(job).kept() + Durations.SECOND <= due;
  }

  public boolean wasDropped(int job) {
    return attempts.fate()[job].outcome() != Outcome.COMPLETED
        && (wasTurnedDown(job) || wasCutShort(job));
  }

  /** The machine's cores. */
  public int capacity() {
    return use.machine().cores();
  }

  /** When the time window opened, if jobs were carried into it. */
  public static OptionalLong opening(JobTable jobs) {
    LongColumn carried = jobs.longs(CARRIED);
    return IntStream.range(0, jobs.has(CARRIED) ? jobs.size() : 0)
        .filter(row -> !carried.isMissing(row))
        .mapToLong(carried::get)
        .min();
  }

  /**
   * From when the log has every job, if not from its first. Transforms move jobs, so the last to
   * come before that tells.
   */
  public static OptionalLong coveredFrom(JobTable jobs) {
    LongColumn covered = jobs.longs(COVERED);
    LongColumn submit = jobs.longs(JobFields.SUBMIT);
    return IntStream.range(0, jobs.has(COVERED) ? jobs.size() : 0)
        .filter(row -> !covered.isMissing(row))
        .reduce((a, b) -> submit.get(b) > submit.get(a) ? b : a)
        .stream()
        .mapToLong(covered::get)
        .findFirst();
  }
}
