package org.schedwright.prediction.internal.predictors;

import java.util.function.IntUnaryOperator;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.Correction;
import org.schedwright.simulator.JobFacts;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.RunContext;

/** Predicts the mean of the user's last two run times. Jobs with no user count as one user's. */
public final class LastTwo extends AbstractPlugin implements Predictor {
  private static final Setting<Integer> MIN_HISTORY =
      Setting.integer("minHistory", "Least history", 1, 1, 2)
          .unit("jobs")
          .help("How many of the user's jobs must have ended before the request is set aside.");

  public LastTwo() {
    super(
        "last-two",
        "Last two",
        "Expects the mean run time of the user's two latest jobs that have ended.",
        MIN_HISTORY,
        Correction.LIMIT.asDefault());
  }

  @Override
  public Learner start(RunContext context, Settings settings) {
    JobFacts jobs = context.jobs();
    IntUnaryOperator users = jobs.codes(JobFields.USER);
    int needed = settings.get(MIN_HISTORY);
    // Indexed by the user's code plus one.
    int[] ended = new int[jobs.names(JobFields.USER).size() + 1];
    long[] last = new long[ended.length];
    long[] beforeLast = new long[ended.length];
    return new Learner() {
      @Override
      public long predict(int job) {
        int user = users.applyAsInt(job) + 1;
        return ended[user] < needed ? LongColumn.MISSING : (last[user] + beforeLast[user]) / 2;
      }

      @Override
      public void learn(int job) {
        int user = users.applyAsInt(job) + 1;
        long run = jobs.runTime(job);
        beforeLast[user] = ended[user]++ == 0 ? run : last[user];
        last[user] = run;
      }
    };
  }
}
