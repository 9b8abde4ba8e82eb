package org.schedwright.prediction.internal.accuracy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.UnaryOperator;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Estimates;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.JobFacts;
import org.schedwright.simulator.LogContext;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.WaitPredictor;

/**
 * Runs a predictor through a history that it does not influence, telling it only what was known at
 * each moment.
 */
public final class Hindcast {
  private static final int JOBS_PER_REPORT = 256;

  private final JobTable workload;
  private final LogContext context;
  private final JobFacts jobs;
  private final LongColumn runs;

  /** How long after its start a job's outcome is known. */
  private final LongColumn lasting;

  private final Progress progress;

  /** It serves one call. */
  public Hindcast(Plugins plugins, JobTable workload, Progress progress) {
    this(plugins, workload, workload.longs(JobFields.RUN), progress);
  }

  /**
   * For a workload in which another quantity stands in place of the run times, which are given
   * beside it.
   */
  public Hindcast(Plugins plugins, JobTable workload, LongColumn lasting, Progress progress) {
    this.lasting = lasting;
    this.workload = workload;
    this.progress = progress;
    context = new LogContext(plugins, workload);
    jobs = context.jobs();
    runs = workload.longs(JobFields.RUN);
  }

  /**
   * Predicts each job on arrival from those that had ended by the record. Where that gives no
   * start, jobs start at once. Run times and predictions are capped at the request.
   */
  public Predictions predict(PluginConfig config) {
    Predictor.Learner learner = start(config);
    var predicted = new DoubleColumn.Builder(Estimates.PREDICTED);
    double[] actual = new double[workload.size()];
    Arrays.fill(actual, Double.NaN);
    replayRecord(
        learner,
        job -> {
          long guess = learner.predict(job);
          long request = jobs.requestedTime(job);
          if (guess != LongColumn.MISSING || request != LongColumn.MISSING) {
            predicted.set(job, context.expectation(job, guess));
            actual[job] = request == LongColumn.MISSING ? run(job) : Math.min(run(job), request);
          }
          return true;
        });
    return Predictions.of(config.id(), actual, predicted.build(actual.length), context.finish());
  }

  private long run(int job) {
    return Durations.floorToSecond(runs.get(job));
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
    var job = new Field("job", "Job", Unit.TEXT, Estimates.CASE.help());
    UnaryOperator<Column> named =
        column ->
            column.field().equals(Estimates.CASE)
                ? TextColumn.of(job, column.size(), row -> workload.id((int) column.number(row)))
                : column;
    return found.stream()
        .filter(columns -> !columns.isEmpty())
        .findFirst()
        .map(
            columns ->
                new DataTable("Cases", workload.clock(), columns.stream().map(named).toList()));
  }

  private Predictor.Learner start(PluginConfig config) {
    Predictor predictor = context.plugins().get(Predictor.class, config.id());
    context.declare(predictor);
    return predictor.start(context, new Settings(predictor, config.settings()));
  }

  private void replayRecord(Predictor.Learner learner, IntPredicate arrive) {
    LongColumn starts = workload.longs(JobFields.START);
    IntToLongFunction start = job -> Math.max(jobs.arrival(job), starts.get(job));
    IntToLongFunction end =
        job -> start.applyAsLong(job) + Durations.floorToSecond(lasting.get(job));
    replay(
        Arrays.stream(context.arrivalOrder())
            .filter(job -> !runs.isMissing(job) && lasting.get(job) >= Durations.SECOND)
            .toArray(),
        end,
        arrive,
        job -> {
          context.ran(job, end.applyAsLong(job) - run(job));
          learner.learn(job);
        });
  }

  /**
   * Each job's bound in a schedule of this workload, from the jobs that had started before it
   * arrived.
   */
  public WaitBounds bound(PluginConfig config, Attempts attempts) {
    WaitPredictor predictor = context.plugins().get(WaitPredictor.class, config.id());
    var settings = new Settings(predictor, config.settings());
    WaitPredictor.Learner learner = predictor.start(context, settings);
    double[] bounds = new double[workload.size()];
    Arrays.fill(bounds, Double.NaN);
    replay(
        Arrays.stream(context.arrivalOrder()).filter(attempts::started).toArray(),
        job -> Math.max(jobs.arrival(job), attempts.start()[job]) + 1,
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
      for (; known.applyAsLong(byOutcome[learnt]) <= jobs.arrival(arriving[i]); learnt++) {
        context.advanceTo(known.applyAsLong(byOutcome[learnt]));
        learn.accept(byOutcome[learnt]);
      }
      context.advanceTo(jobs.arrival(arriving[i]));
      more = arrive.test(arriving[i]);
      if (i % JOBS_PER_REPORT == 0) {
        progress.report((double) i / arriving.length);
      }
    }
  }
}
