package org.schedwright.prediction.internal.predictors;

import java.util.HashMap;
import java.util.Map;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.Correction;
import org.schedwright.simulator.JobFacts;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.RunContext;

/**
 * Online polynomial regression with an asymmetric loss, after Gaussier et al. The features and
 * constants are ours.
 */
public final class Regression extends AbstractPlugin implements Predictor {
  private static final Setting<Double> OVER =
      Setting.number("over", "Cost of too long", 0.5, 0.01, 100)
          .usually(0.2, 5)
          .help(
              "Weighs the squared loss of a prediction that is too long against the linear loss of"
                  + " one that is too short.");
  private static final Setting<Double> RATE =
      Setting.number("rate", "Learning rate", 1, 0.001, 100)
          .usually(0.1, 3)
          .help("How quickly it follows new jobs.");

  public Regression() {
    super(
        "regression",
        "Regression",
        "Learns from the user's recent run times, the request, the size and the time. It errs on"
            + " the short side, which suits backfilling.",
        OVER,
        RATE,
        Correction.LIMIT.asDefault());
  }

  @Override
  public Learner start(RunContext context, Settings settings) {
    JobFacts jobs = context.jobs();
    var features = new UserFeatures(context);
    var model = new Polynomial(UserFeatures.COUNT, settings.get(RATE));
    double over = settings.get(OVER);
    Map<Integer, double[]> pending = new HashMap<>();
    return new Learner() {
      @Override
      public long predict(int job) {
        double[] inputs = features.of(job);
        pending.put(job, inputs);
        return model.isTrained()
            ? Math.round(UserFeatures.duration(model.value(inputs)))
            : LongColumn.MISSING;
      }

      @Override
      public void learn(int job) {
        double[] inputs = pending.remove(job);
        if (inputs != null) {
          double excess = model.value(inputs) - UserFeatures.scale(jobs.runTime(job));
          double weight =
              1
                  + StrictMath.log(
                      (double) jobs.cores(job) * Math.max(1, jobs.runTime(job) / Durations.SECOND));
          model.descend(inputs, weight * (excess > 0 ? 2 * over * excess : -1));
        }
        features.ended(job);
      }
    };
  }
}
