package org.schedwright.study.internal.workload;

import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.study.Transform;

/** Imposes a longest time limit. */
public final class CapLimits extends AbstractPlugin implements Transform {
  private static final Setting<Long> LIMIT =
      Setting.duration("limit", "Longest limit", 0, 0, Durations.MAX)
          .usually(0, 4 * Durations.DAY)
          .help(
              "Longer requests are cut to this, and jobs that run longer are killed at it; 0 for no"
                  + " cap.");

  public CapLimits() {
    super("cap", "Cap time limits", "Imposes a longest time limit.", LIMIT);
  }

  @Override
  public JobTable apply(JobTable jobs, Settings settings) {
    long cap = settings.get(LIMIT);
    LongColumn limit = jobs.longs(JobFields.LIMIT);
    // A job with no limit gets the cap too. Were it only the long ones, the limit would give their
    // run times away.

    return cap == 0
        ? jobs
        : Columns.withDue(jobs, jobs)
            .with(
                LongColumn.of(
                    JobFields.LIMIT,
                    jobs.size(),
                    row ->
                        limit.isMissing(row) || limit.get(row) > cap
                            ? Durations.runTime(cap)
                            : limit.get(row)));
  }
}
