package org.schedwright.forecast.internal.futures;

import java.util.Arrays;
import java.util.Map;
import java.util.function.IntConsumer;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.simulator.LogContext;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.WaitPredictor;

/** Takes a predictor through the log, telling it only what was known at each moment. */
public final class Estimators {
  private Estimators() {}

  /**
   * Each job's run time as expected on its arrival, or 0 if nothing is known. Only the jobs up to a
   * time are asked about.
   */
  public static long[] runTimes(
      Plugins plugins, Past past, PluginConfig config, long until, Progress progress) {
    long[] expected = past.limit.clone();
    if (config.id().equals(PolicyConfig.REQUEST.id())) {
      return expected;
    }
    LongColumn runs = past.jobs.longs(JobFields.RUN);
    var context =
        new LogContext(
            plugins,
            past.jobs.with(
                LongColumn.of(
                    JobFields.RUN,
                    expected.length,
                    job -> Math.max(Durations.SECOND, runs.get(job)))));
    Predictor predictor = plugins.get(Predictor.class, config.id());
    context.declare(predictor);
    Predictor.Learner learner =
        predictor.start(context, new Settings(predictor, config.settings()));
    walk(
        context,
        Rows.where(past.bySubmit, job -> past.submit[job] <= until && past.cores[job] > 0),
        past.submit,
        job -> {
          progress.report(0);
          expected[job] = context.expectation(job, learner.predict(job));
        },
        Rows.where(past.byEnd, job -> past.cores[job] > 0),
        past.end,
        job -> {
          context.ran(job, past.start[job]);
          learner.learn(job);
        });
    return expected;
  }

  /** Each job's bound on its wait, as given on its arrival, or NaN. */
  public static double[] bounds(Plugins plugins, Past past) {
    double[] bounds = new double[past.start.length];
    Arrays.fill(bounds, Double.NaN);
    plugins.all(WaitPredictor.class).stream()
        .findFirst()
        .ifPresent(
            predictor -> {
              var context = new LogContext(plugins, past.jobs);
              WaitPredictor.Learner learner =
                  predictor.start(context, new Settings(predictor, Map.of()));
              long[] known =
                  Arrays.stream(past.start)
                      .map(start -> start == Past.NEVER ? start : start + 1)
                      .toArray();
              walk(
                  context,
                  Sorting.sorted(past.byStart, job -> past.arrival[job]),
                  past.arrival,
                  job -> {
                    long bound = learner.bound(job);
                    bounds[job] = bound == LongColumn.MISSING ? Double.NaN : bound;
                  },
                  past.byStart,
                  known,
                  job -> learner.learn(job, past.start[job] - past.arrival[job]));
            });
    return bounds;
  }

  private static void walk(
      LogContext context,
      int[] asked,
      long[] askedAt,
      IntConsumer ask,
      int[] told,
      long[] toldAt,
      IntConsumer tell) {
    int next = 0;
    for (int job : asked) {
      for (; next < told.length && toldAt[told[next]] <= askedAt[job]; next++) {
        context.advanceTo(toldAt[told[next]]);
        tell.accept(told[next]);
      }
      context.advanceTo(askedAt[job]);
      ask.accept(job);
    }
  }
}
