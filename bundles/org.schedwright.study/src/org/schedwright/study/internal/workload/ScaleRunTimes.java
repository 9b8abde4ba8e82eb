package org.schedwright.study.internal.workload;

import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.study.Transform;

/** Makes every job run longer or shorter, as on other hardware. */
public final class ScaleRunTimes extends AbstractPlugin implements Transform {
  private static final Setting<Double> FACTOR =
      Setting.number("factor", "Run times", 1, 0.01, 100)
          .usually(0.5, 1.5)
          .unit("×")
          .help("At 0.5, every job runs half as long.");
  private static final Setting<Boolean> LIMITS =
      Setting.flag("limits", "Scale time limits too", true)
          .help("If not, jobs that now run past their limit are killed at it.");

  public ScaleRunTimes() {
    super(
        "runtimes",
        "Scale run times",
        "Makes every job run longer or shorter, as on other hardware.",
        FACTOR,
        LIMITS);
  }

  @Override
  public JobTable apply(JobTable jobs, Settings settings) {
    double factor = settings.get(FACTOR);
    JobTable scaled = scale(jobs, JobFields.RUN, factor);
    for (Field field : JobFields.CONSUMED) {
      LongColumn used = jobs.longs(field);
      scaled = Columns.map(scaled, field, row -> Math.round(used.get(row) * factor));
    }
    JobTable both = scale(scale(scaled, JobFields.LIMIT, factor), JobFields.DUE, factor);
    return settings.get(LIMITS) || factor == 1 ? both : Columns.withDue(scaled, both);
  }

  private static JobTable scale(JobTable jobs, Field field, double factor) {
    LongColumn times = jobs.longs(field);
    return factor == 1
        ? jobs
        : Columns.map(
            jobs,
            field,
            row ->
                times.get(row) < Durations.SECOND
                    ? times.get(row)
                    : Durations.runTime(times.get(row) * factor));
  }
}
