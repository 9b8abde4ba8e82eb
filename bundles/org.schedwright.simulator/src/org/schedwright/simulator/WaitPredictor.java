package org.schedwright.simulator;

import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Settings;

/** Gives a job, as it arrives, a bound on its wait. It only watches, and steers no policy. */
public interface WaitPredictor extends Plugin {
  /** The predictor's state during one run. */
  interface Learner {
    /** Or {@link LongColumn#MISSING}, while too little is known. */
    long bound(int job);

    /** Tells of a job that has just started. */
    void learn(int job, long waited);
  }

  /** The part of the jobs that should start within their bound. */
  double target(Settings settings);

  Learner start(RunContext context, Settings settings);
}
