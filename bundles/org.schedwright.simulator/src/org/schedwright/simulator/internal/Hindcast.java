package org.schedwright.simulator.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.random.RandomGenerator;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.Sorting;
import org.schedwright.model.internal.result.Agreements;
import org.schedwright.model.internal.result.Attempts;
import org.schedwright.model.internal.result.Predictions;
import org.schedwright.model.internal.result.WaitBounds;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Estimates;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.JobFacts;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.Results;
import org.schedwright.simulator.RunContext;
import org.schedwright.simulator.WaitPredictor;

/**
 * Runs a predictor through a history that it does not influence, telling it only what was known at
 * each moment.
 */
public final class Hindcast implements RunContext {
  private static final int JOBS_PER_REPORT = 256;

  private final JobTable workload;
  private final JobStates jobs;
  private final CollectedResults results = new CollectedResults();
  private final Services services;
  private final Progress progress;
  private long now;

  /** It serves one call. */
  public Hindcast(Plugins plugins, JobTable workload, Progress progress) {
    this.workload = workload;
    this.progress = progress;
    jobs = new JobStates(workload, Integer.MAX_VALUE);
    services = new Services(plugins, 1, results, Agreements.NONE);
  }

  /**
   * Predicts each job on arrival from those that had ended by the record. Where that gives no
   * start, jobs start at once. Run times and predictions are capped at the request.
   */
  public Predictions predict(PluginConfig config) {
    Predictor.Learner learner = start(config);
    DoubleColumn.Builder predicted = results.declare(Estimates.PREDICTED);
    double[] actual = new double[workload.size()];
    Arrays.fill(actual, Double.NaN);
    replayRecord(
        learner,
        job -> {
          long guess = learner.predict(job);
          long request = jobs.requestedTime(job);
          if (guess != LongColumn.MISSING || request != LongColumn.MISSING) {
            predicted.set(job, jobs.expectation(job, guess));
            actual[job] = Math.min(jobs.run[job], jobs.limit[job]);
          }
          return true;
        });
    return Predictions.of(config.id(), actual, results.finish(workload.size()));
  }

  /** What the prediction for one job rests on. Empty if the predictor does not say. */
  public Optional<DataTable> explain(PluginConfig config, int subject) {
    Predictor.Learner learner = start(config);
    List<List<Column>> found = new ArrayList<>();
    replayRecord(
        learner,
        job -> {
          if (job == subject) {
            found.add(learner.explain(job));
          } else {
            learner.predict(job);
          }
          return found.isEmpty();
        });
    return found.stream()
        .filter(columns -> !columns.isEmpty())
        .findFirst()
        .map(
            columns ->
                new DataTable(
                    "Cases",
                    workload.clock(),
                    columns.stream()
                        .map(
                            column ->
                                column.field().equals(Estimates.CASE)
                                    ? TextColumn.of(
                                        new Field("job", "Job", Unit.TEXT, Estimates.CASE.help()),
                                        column.size(),
                                        row -> workload.id((int) column.number(row)))
                                    : column)
                        .toList()));
  }

  private Predictor.Learner start(PluginConfig config) {
    Predictor predictor = services.plugins.get(Predictor.class, config.id());
    results.declare(predictor);
    return predictor.start(this, new Settings(predictor, config.settings()));
  }

  private void replayRecord(Predictor.Learner learner, IntPredicate arrive) {
    LongColumn starts = workload.longs(JobFields.START);
    IntToLongFunction start = job -> Math.max(jobs.arrival[job], starts.get(job));
    replay(
        Arrays.stream(jobs.arrivalOrder())
            .filter(job -> !workload.longs(JobFields.RUN).isMissing(job))
            .toArray(),
        job -> start.applyAsLong(job) + jobs.run[job],
        arrive,
        job -> {
          jobs.start[job] = start.applyAsLong(job);
          jobs.end[job] = jobs.start[job] + Math.min(jobs.run[job], jobs.limit[job]);
          learner.learn(job);
        });
  }

  /**
   * Each job's bound in a schedule of this workload, from the jobs that had started before it
   * arrived.
   */
  public WaitBounds bound(PluginConfig config, Attempts attempts) {
    WaitPredictor predictor = services.plugins.get(WaitPredictor.class, config.id());
    var settings = new Settings(predictor, config.settings());
    WaitPredictor.Learner learner = predictor.start(this, settings);
    double[] bounds = new double[workload.size()];
    Arrays.fill(bounds, Double.NaN);
    replay(
        Arrays.stream(jobs.arrivalOrder()).filter(attempts::started).toArray(),
        job -> Math.max(jobs.arrival[job], attempts.start()[job]) + 1,
        job -> {
          long bound = learner.bound(job);
          bounds[job] = bound == LongColumn.MISSING ? Double.NaN : bound;
          return true;
        },
        job -> learner.learn(job, attempts.waited(job)));
    return new WaitBounds(predictor.target(settings), bounds);
  }

  /**
   * It stops when {@code arrive} returns false. Each job's outcome must be known only after its
   * arrival.
   */
  private void replay(
      int[] arriving, IntToLongFunction known, IntPredicate arrive, IntConsumer learn) {
    int[] byOutcome = Sorting.sorted(arriving, known);
    int learnt = 0;
    boolean more = true;
    for (int i = 0; more && i < arriving.length; i++) {
      for (; known.applyAsLong(byOutcome[learnt]) <= jobs.arrival[arriving[i]]; learnt++) {
        now = known.applyAsLong(byOutcome[learnt]);
        learn.accept(byOutcome[learnt]);
      }
      now = jobs.arrival[arriving[i]];
      more = arrive.test(arriving[i]);
      if (i % JOBS_PER_REPORT == 0) {
        progress.report((double) i / arriving.length);
      }
    }
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public JobFacts jobs() {
    return jobs;
  }

  @Override
  public RandomGenerator random(String purpose) {
    return services.random(purpose);
  }

  @Override
  public Results results() {
    return results;
  }

  @Override
  public Plugins plugins() {
    return services.plugins;
  }
}
