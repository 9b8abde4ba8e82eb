package org.schedwright.study.internal.workload;

import java.util.function.Function;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.JobTableBuilder;
import org.schedwright.model.table.LongColumn;

/** Adds jobs that were typed in by hand. */
public final class AddJobs extends AbstractPlugin implements ContentTransform {
  public static final String ID = "jobs";

  public AddJobs() {
    super(ID, "Add jobs by hand", "Adds the jobs that you type in.");
  }

  @Override
  public JobTable apply(
      JobTable jobs,
      Settings settings,
      TransformSpec content,
      Function<WorkloadSpec, JobTable> workloads) {
    var added = new JobTableBuilder();
    long first = jobs.firstSubmit();
    for (TransformSpec.TypedJob job : content.jobs()) {
      int row = added.addRow();
      added.texts(JobFields.ID).set(row, job.name());
      added.texts(JobFields.USER).set(row, job.user());
      added.longs(JobFields.SUBMIT).set(row, first + millis(job.submit(), job));
      added.longs(JobFields.RUN).set(row, millis(job.runTime(), job));
      added
          .longs(JobFields.LIMIT)
          .set(row, job.timeLimit() == 0 ? LongColumn.MISSING : millis(job.timeLimit(), job));
      added.longs(JobFields.CORES).set(row, job.cores());
    }
    return added.size() == 0
        ? jobs
        : jobs.append(Columns.keyed(added.build(jobs.clock()), content.jobs().toString()));
  }

  private static long millis(long seconds, TransformSpec.TypedJob job) {
    if (seconds < 0 || seconds > Durations.MAX / Durations.SECOND) {
      throw new InputException(
          "The job \"" + job.name() + "\" has a time below 0 or over 100 years.");
    }
    return seconds * Durations.SECOND;
  }
}
