package org.schedwright.study.internal.workload;

import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.study.Transform;

/** Moves each time limit towards or away from the job's run time. */
public final class RequestAccuracy extends AbstractPlugin implements Transform {
  private static final Setting<Double> ERROR =
      Setting.number("error", "Request error", 1, 0, 100)
          .usually(0, 3)
          .unit("×")
          .help(
              "Scales the unused part of each time limit: 0 makes requests exact, and 2 doubles"
                  + " their slack.");

  public RequestAccuracy() {
    super("requests", "Request accuracy", "Makes users' time limits more or less accurate.", ERROR);
  }

  @Override
  public JobTable apply(JobTable jobs, Settings settings) {
    double error = settings.get(ERROR);
    LongColumn limit = jobs.longs(JobFields.LIMIT);
    LongColumn run = jobs.longs(JobFields.RUN);
    return error == 1
        ? jobs
        : Columns.map(
            jobs,
            JobFields.LIMIT,
            row ->
                run.isMissing(row) || run.get(row) >= limit.get(row)
                    ? limit.get(row)
                    : Durations.runTime(run.get(row) + error * (limit.get(row) - run.get(row))));
  }
}
