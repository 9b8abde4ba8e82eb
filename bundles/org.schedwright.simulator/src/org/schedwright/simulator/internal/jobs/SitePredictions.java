package org.schedwright.simulator.internal.jobs;

import java.util.HashMap;
import java.util.Map;
import org.schedwright.model.Durations;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.simulator.Correction;
import org.schedwright.simulator.Predictor;

/** A site's predictor during one run: what it is asked, told, and corrected in. */
public final class SitePredictions {
  private final JobStates jobs;
  private final Predictor.Learner learner;
  private final Correction correction;
  private final DoubleColumn.Builder made;

  /** How often each running job has outlived its prediction. */
  private final Map<Integer, Integer> corrected = new HashMap<>();

  public SitePredictions(
      JobStates jobs, Predictor.Learner learner, Correction correction, DoubleColumn.Builder made) {
    this.jobs = jobs;
    this.learner = learner;
    this.correction = correction;
    this.made = made;
    jobs.allowPredictions();
  }

  public void predict(int job) {
    made.set(job, jobs.expect(job, learner.predict(job)));
    corrected.remove(job);
  }

  /** The next run time to expect of a job that has outlived the last. */
  public long correct(int job) {
    long ceiling = jobs.ceiling(job);
    Correction rule =
        correction == Correction.LIMIT && ceiling == Durations.MAX ? Correction.DOUBLE : correction;
    return Math.min(
        ceiling, rule.next(jobs.expected[job], corrected.merge(job, 1, Integer::sum) - 1));
  }

  public void learn(int job) {
    learner.learn(job);
    corrected.remove(job);
  }
}
