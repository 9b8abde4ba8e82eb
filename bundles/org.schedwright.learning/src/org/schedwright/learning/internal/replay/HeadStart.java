package org.schedwright.learning.internal.replay;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.schedwright.learning.internal.audit.HeadStarts;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/**
 * Orders the queue by arrival, with a head start for some jobs. The order never changes while they
 * wait, so it is cheap.
 */
public final class HeadStart extends AbstractPlugin implements Step {
  public HeadStart() {
    super(
        HeadStarts.ID,
        "Order with head starts",
        "First come, first served, but some jobs count as having come earlier.",
        HeadStarts.PER_CORE,
        HeadStarts.PER_LIMIT,
        HeadStarts.QUEUES);
  }

  @Override
  public Stage stage() {
    return Stage.ORDER;
  }

  @Override
  public void install(Site site, Settings settings) {
    Jobs jobs = site.jobs();
    Field field = jobs.fields().contains(JobFields.QUEUE) ? JobFields.QUEUE : JobFields.PARTITION;
    var ranks =
        new HeadStarts(
            settings.get(HeadStarts.PER_CORE),
            settings.get(HeadStarts.PER_LIMIT),
            settings.get(HeadStarts.QUEUES),
            jobs.names(field));
    IntUnaryOperator queues = jobs.codes(field);
    IntToDoubleFunction key =
        job ->
            jobs.arrival(job)
                - ranks.headStart(jobs.cores(job), jobs.asked(job), queues.applyAsInt(job));
    var disturbed = new AtomicBoolean();
    site.onArrival(job -> disturbed.set(true));
    site.onPass(
        () -> {
          if (disturbed.getAndSet(false)) {
            site.queue().rankAlikeBy(key, false);
          }
        });
  }
}
