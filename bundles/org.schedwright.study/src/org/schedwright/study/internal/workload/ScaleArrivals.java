package org.schedwright.study.internal.workload;

import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.study.Transform;

/** Changes the load by squeezing or stretching the time between submissions. */
public final class ScaleArrivals extends AbstractPlugin implements Transform {
  public static final String ID = "arrivals";
  public static final Setting<Double> FACTOR = factor("factor", "Arrival rate");

  public ScaleArrivals() {
    super(ID, "Scale arrivals", "Makes the same jobs arrive faster or slower.", FACTOR);
  }

  public static Setting<Double> factor(String key, String label) {
    return Setting.number(key, label, 1, 0.01, 100)
        .usually(0.5, 1.5)
        .unit("×")
        .help("At 2, the same jobs arrive in half the time.");
  }

  @Override
  public JobTable apply(JobTable jobs, Settings settings) {
    double factor = settings.get(FACTOR);
    long first = jobs.opening().orElse(jobs.firstSubmit());
    LongColumn submit = jobs.longs(JobFields.SUBMIT);
    return factor == 1
        ? jobs
        : jobs.shifted(
            row ->
                submit.get(row) < first
                    ? 0
                    : Math.round((submit.get(row) - first) / factor) - (submit.get(row) - first));
  }
}
