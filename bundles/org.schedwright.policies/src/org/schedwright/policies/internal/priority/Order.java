package org.schedwright.policies.internal.priority;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntToDoubleFunction;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Orders the queue by a property of each job. */
public final class Order extends AbstractPlugin implements Step {
  private static final Setting<String> BY =
      Setting.choice(
              "by",
              "Queue order",
              List.of("submit", "shortest", "widest", "smallest-area", "deadline"))
          .help(
              "Who is first: the earliest submitted, the shortest expected run, the most cores, the"
                  + " least cores × expected run, or the earliest deadline.");

  public Order() {
    super("order", "Order", "Orders the queue. Equal jobs stay in the order of arrival.", BY);
  }

  @Override
  public Stage stage() {
    return Stage.ORDER;
  }

  @Override
  public void install(Site site, Settings settings) {
    Jobs jobs = site.jobs();
    switch (settings.get(BY)) {
      case "shortest" -> keepSorted(site, jobs::expected);
      case "widest" -> keepSorted(site, job -> -jobs.cores(job));
      case "smallest-area" ->
          keepSorted(site, job -> (double) jobs.cores(job) * jobs.expected(job));
      case "deadline" -> keepSorted(site, deadlines(jobs));
      default -> keepInOrderOfArrival(site);
    }
  }

  /**
   * A job with none in the log is due when its expected run would end, had it started on arrival.
   */
  private static IntToDoubleFunction deadlines(Jobs jobs) {
    IntToDoubleFunction given = jobs.numbers(JobFields.DEADLINE);
    return job ->
        Double.isNaN(given.applyAsDouble(job))
            ? jobs.arrival(job) + jobs.expected(job)
            : given.applyAsDouble(job);
  }

  /** Jobs join in that order, but for one that was kept back on its way. */
  private static void keepInOrderOfArrival(Site site) {
    var late = new AtomicBoolean();
    IntToDoubleFunction arrival = site.jobs()::arrival;
    site.onArrival(
        job -> {
          if (arrival.applyAsDouble(job) < site.now()) {
            late.set(true);
          }
        });
    site.onPass(
        () -> {
          if (late.get()) {
            late.set(false);
            site.queue().rankAlikeBy(arrival, false);
          }
        });
  }

  /** The keys are fixed while a job waits, so only an arrival can disturb the order. */
  private static void keepSorted(Site site, IntToDoubleFunction key) {
    var disturbed = new AtomicBoolean();
    site.onArrival(job -> disturbed.set(true));
    site.onPass(
        () -> {
          if (disturbed.getAndSet(false)) {
            site.queue().sortBy(key);
          }
        });
  }
}
