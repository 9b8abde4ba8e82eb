package org.schedwright.grid.internal.steps;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.schedwright.model.platform.JobState;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Broker;
import org.schedwright.simulator.BrokerStep;
import org.schedwright.simulator.Jobs;

/** Holds a job until the one that it depends on is done. */
public final class Workflow extends AbstractPlugin implements BrokerStep {
  public Workflow() {
    super(
        "workflow",
        "Order: workflow",
        "Holds a job until its preceding job, by the log, is done. If that one is given up, so is this.");
  }

  @Override
  public void installIn(Broker broker, Settings settings) {
    Jobs jobs = broker.jobs();
    IntToDoubleFunction numbers = jobs.numbers(JobFields.NUMBER);
    IntToDoubleFunction preceding = jobs.numbers(JobFields.PRECEDING);
    Map<Double, Integer> byNumber = new HashMap<>();
    Map<Integer, Integer> parents = new HashMap<>();
    // Only an earlier row counts, so that no chain leads back to itself.
    for (int job = 0; job < jobs.count() && jobs.fields().contains(JobFields.PRECEDING); job++) {
      Integer parent = byNumber.get(preceding.applyAsDouble(job));
      if (parent != null) {
        parents.put(job, parent);
      }
      if (!Double.isNaN(numbers.applyAsDouble(job))) {
        byNumber.put(numbers.applyAsDouble(job), job);
      }
    }
    broker.route().follow(job -> parents.getOrDefault(job, Jobs.NONE));
    broker
        .route()
        .onlyWhen(
            job -> {
              JobState parent =
                  Optional.ofNullable(parents.get(job)).map(broker::state).orElse(JobState.DONE);
              if (parent.isOver() && !parent.isSuccess()) {
                broker.abort(job, "the job that it depends on was given up");
              }
              return parent.isSuccess();
            });
  }
}
