package org.schedwright.study.internal.workload;

import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.study.Transform;

/** Replays the jobs that never started, since they took part in scheduling while they waited. */
public final class CancelledJobs extends AbstractPlugin implements Transform {
  private static final Setting<Boolean> REPLAY =
      Setting.flag("replay", "Replay them", false)
          .help(
              "Each waits, or runs if it gets the chance, until the log says that it was"
                  + " cancelled.");

  public CancelledJobs() {
    super(
        "cancelled",
        "Jobs cancelled in the queue",
        "Replays the jobs that were cancelled before they started.",
        REPLAY);
  }

  @Override
  public boolean keepsRecord() {
    return true;
  }

  @Override
  public boolean keepsHistory() {
    return true;
  }

  @Override
  public JobTable apply(JobTable jobs, Settings settings) {
    LongColumn run = jobs.longs(JobFields.RUN);
    LongColumn start = jobs.longs(JobFields.START);
    LongColumn end = jobs.longs(JobFields.END);
    return !settings.get(REPLAY)
        ? jobs
        : jobs.with(
            LongColumn.of(
                JobFields.WITHDRAWN,
                jobs.size(),
                row ->
                    run.isMissing(row) && start.isMissing(row)
                        ? end.get(row)
                        : LongColumn.MISSING));
  }
}
