package org.schedwright.model.result;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;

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
    List<Attachment> attachments) {
  /** With one more attachment, which hides any earlier one of its type. */
  public Schedule with(Attachment more) {
    return new Schedule(
        jobs,
        use,
        recorded,
        attempts,
        results,
        Stream.concat(Stream.of(more), attachments.stream()).toList());
  }

  public <T extends Attachment> Optional<T> attachment(Class<T> type) {
    return attachments.stream().filter(type::isInstance).map(type::cast).findFirst();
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
        || !jobs.longs(JobFields.WITHDRAWN).isMissing(job)) {
      return false;
    }
    long limit = jobs.longs(JobFields.LIMIT).get(job);
    long due =
        jobs.longs(JobFields.DUE).isMissing(job) ? limit : jobs.longs(JobFields.DUE).get(job);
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
}
