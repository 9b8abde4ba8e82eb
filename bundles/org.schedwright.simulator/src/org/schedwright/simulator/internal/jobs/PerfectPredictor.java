package org.schedwright.simulator.internal.jobs;

import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.RunContext;

/** The one predictor that sees the future, as a yardstick for the others. */
public final class PerfectPredictor extends AbstractPlugin implements Predictor {
  public PerfectPredictor() {
    super("perfect", "Perfect", "Knows each job's run time. No real scheduler can.");
  }

  @Override
  public Learner start(RunContext context, Settings settings) {
    var jobs = (JobStates) context.jobs();
    return new Learner() {
      @Override
      public long predict(int job) {
        return jobs.run[job];
      }

      @Override
      public void learn(int job) {
        // It knew already.
      }
    };
  }
}
