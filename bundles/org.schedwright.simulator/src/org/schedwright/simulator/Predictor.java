package org.schedwright.simulator;

import java.util.List;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Column;

/** Estimates run times from the jobs that have ended. */
public interface Predictor extends Plugin {
  /** The predictor's state during one run. */
  interface Learner {
    /**
     * The run time of a job that has just arrived, or {@link LongColumn#MISSING} for "its limit".
     * The site rounds it down to seconds and keeps it between one second and the limit.
     */
    long predict(int job);

    /** Tells of a job that has just ended. */
    void learn(int job);

    /**
     * Called in place of {@link #predict}, to show what the answer would rest on: columns of one
     * length, which may include {@link Estimates#CASE}.
     */
    default List<Column> explain(int job) {
      return List.of();
    }
  }

  Learner start(RunContext context, Settings settings);
}
