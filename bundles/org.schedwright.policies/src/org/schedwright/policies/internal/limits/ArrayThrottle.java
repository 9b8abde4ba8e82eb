package org.schedwright.policies.internal.limits;

import java.util.function.IntToDoubleFunction;
import org.schedwright.model.platform.Limits;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Runs no more tasks of an array at once than its user allowed. */
public final class ArrayThrottle extends AbstractPlugin implements Step {
  private static final Setting<Integer> TASKS =
      Setting.integer("tasks", "Throttle elsewhere", 0, 0, 1_000_000_000)
          .usually(0, 200)
          .unit("tasks")
          .help("For arrays whose throttle the log does not give; 0 for none.");

  public ArrayThrottle() {
    super(
        "throttle",
        "Array throttles",
        "Runs no more tasks of an array at once than its user allowed.",
        TASKS);
  }

  @Override
  public Stage stage() {
    return Stage.LIMIT;
  }

  @Override
  public void install(Site site, Settings settings) {
    if (!site.jobs().names(JobFields.ARRAY).isEmpty()
        && (settings.get(TASKS) > 0 || site.jobs().fields().contains(JobFields.THROTTLE))) {
      IntToDoubleFunction most = site.jobs().numbers(JobFields.THROTTLE, settings.get(TASKS));
      Quota.install(
          site,
          "throttle of its array",
          site.jobs().codes(JobFields.ARRAY),
          job -> new Limits((int) most.applyAsDouble(job), 0, 0));
    }
  }
}
