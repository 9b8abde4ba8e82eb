package org.schedwright.traces.internal;

import java.util.BitSet;
import java.util.function.IntConsumer;
import org.schedwright.model.Durations;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.traces.ProblemKind;

/** Jobs whose end never reached the accounting, so that they seem to run for ever. */
final class Runaways {
  static final ProblemKind PROBLEM =
      new ProblemKind(
          "runaway",
          "The job is a runaway: the log has it running far past its time limit, so its end was never recorded. It is taken to have ended at its start, as sacctmgr show RunawayJobs would repair it.");

  private Runaways() {}

  /** No grace time explains a job that is both a day and its whole limit overdue. */
  static JobTable ended(JobTable jobs, IntConsumer report) {
    TextColumn states = jobs.texts(JobFields.STATE);
    int running = states.names().indexOf(JobFields.RUNNING);
    if (running < 0) {
      return jobs;
    }
    LongColumn starts = jobs.longs(JobFields.START);
    LongColumn runs = jobs.longs(JobFields.RUN);
    LongColumn limits = jobs.longs(JobFields.LIMIT);
    long last = jobs.lastSubmit();
    var lost = new BitSet();
    for (int row = 0; row < jobs.size(); row++) {
      if (states.code(row) == running && !starts.isMissing(row) && !limits.isMissing(row)) {
        long age = runs.isMissing(row) ? last - starts.get(row) : runs.get(row);
        lost.set(row, age - limits.get(row) > Math.max(Durations.DAY, limits.get(row)));
      }
    }
    lost.stream().forEach(report);
    return lost.isEmpty()
        ? jobs
        : jobs.with(
                LongColumn.of(JobFields.RUN, jobs.size(), row -> lost.get(row) ? 0 : runs.get(row)))
            .with(
                TextColumn.of(
                    JobFields.STATE,
                    jobs.size(),
                    row -> lost.get(row) ? JobFields.FAILED : states.get(row)));
  }
}
