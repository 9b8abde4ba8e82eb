package org.schedwright.simulator.internal.jobs;

import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.RunContext;

/** Predicts nothing, so that every job is expected to run to its limit. */
public final class RequestPredictor extends AbstractPlugin implements Predictor {
  public RequestPredictor() {
    super(
        PolicyConfig.REQUEST.id(),
        "User's request",
        "Expects each job to run for the time that its user asked for.");
  }

  @Override
  public Learner start(RunContext context, Settings settings) {
    return new Learner() {
      @Override
      public long predict(int job) {
        return context.jobs().requestedTime(job);
      }

      @Override
      public void learn(int job) {
        // A request does not depend on the past.
      }
    };
  }
}
