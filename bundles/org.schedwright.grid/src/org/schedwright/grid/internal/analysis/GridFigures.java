package org.schedwright.grid.internal.analysis;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.TimeBins;
import org.schedwright.grid.internal.simulation.GridHistory;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
import org.schedwright.model.platform.JobState;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Metric.Better;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.Unit;

/** One scenario's grid, over the measured jobs in view. */
public final class GridFigures {
  public static final Metric TURNAROUND =
      lower(
          "meanTurnaround",
          "Turnaround",
          Unit.DURATION,
          "The mean time from submission until a job is done, of those that succeed.");
  public static final Metric OVERHEAD =
      lower(
          "meanOverhead",
          "Overhead",
          Unit.DURATION,
          "The mean turnaround less the last run: the broker, transfers, queues and failed attempts.");
  public static final Metric SUCCESS =
      new Metric(
          "successRate",
          "Success",
          Unit.FRACTION,
          Better.HIGHER,
          "The part of the submitted jobs that were done, and neither aborted nor cancelled.");
  private static final Metric RETRIES =
      lower("meanRetries", "Retries", Unit.NUMBER, "Resubmissions per job.");
  private static final Metric SUBMISSION =
      lower(
          "meanSubmissionTime",
          "Submission",
          Unit.DURATION,
          "The mean time until the broker has accepted a job.");
  private static final Metric RATE =
      new Metric(
          "submissionRate",
          "Jobs per second",
          Unit.NUMBER,
          Better.HIGHER,
          "The jobs of all batches, over the time from each batch's submission until its last job was accepted.");
  public static final Metric BATCH =
      lower(
          "meanBatchTime",
          "Batch time",
          Unit.DURATION,
          "The mean time from a batch's submission until its last job has ended. A batch is an array, or what one user submits at one instant.");
  public static final Metric IMBALANCE =
      lower(
          "imbalance",
          "Imbalance",
          Unit.FRACTION,
          "The standard deviation of the sites' utilisation, weighted by their cores.");

  /** Some jobs that were submitted together. */
  record Batch(int head, int jobs, long submitted, double accepted, double ended) {
    Batch with(Batch other) {
      return new Batch(
          head,
          jobs + other.jobs,
          Math.min(submitted, other.submitted),
          Math.max(accepted, other.accepted),
          Math.max(ended, other.ended));
    }
  }

  final LifeCycles lives;
  final int[] jobs;
  private final FilteredResults results;
  private final int scenario;

  /** Fails if the scenario is not on a grid. */
  public static GridFigures of(FilteredResults results, int scenario) {
    return results.cached(GridFigures.class, scenario, () -> new GridFigures(results, scenario));
  }

  private GridFigures(FilteredResults results, int scenario) {
    this.results = results;
    this.scenario = scenario;
    ScenarioResult result = results.get(scenario);
    if (GridHistory.of(result.schedule()).isEmpty()) {
      throw new InputException(
          result.name()
              + " is not on a grid. Choose Edit > Compare Brokers, or select a scenario with a broker.");
    }
    lives = LifeCycles.of(result.index());
    jobs =
        Rows.where(
            results.rows(scenario, FilteredResults.Scope.FILTERED),
            job ->
                lives.has(job)
                    && result.measured().contains(lives.submitted(job))
                    && results.window().contains(lives.submitted(job)));
  }

  private static Metric lower(String id, String label, Unit unit, String help) {
    return new Metric(id, label, unit, Better.LOWER, help);
  }

  /** Over the jobs for which it is not NaN. */
  double mean(IntToDoubleFunction value) {
    double sum = 0;
    int count = 0;
    for (int job : jobs) {
      double own = value.applyAsDouble(job);
      if (!Double.isNaN(own)) {
        sum += own;
        count++;
      }
    }
    return sum / count;
  }

  public double meanTimeIn(JobState state) {
    return mean(job -> lives.spent(job, LifeCycles.STAGES.indexOf(state)));
  }

  List<Batch> batches() {
    int[] heads = lives.batches.get();
    List<Batch> batches = new ArrayList<>();
    for (int job : Sorting.sorted(jobs, row -> heads[row])) {
      var own =
          new Batch(heads[job], 1, lives.submitted(job), lives.accepted(job), lives.ended(job));
      int last = batches.size() - 1;
      if (last >= 0 && batches.get(last).head == own.head) {
        batches.set(last, batches.get(last).with(own));
      } else {
        batches.add(own);
      }
    }
    return batches;
  }

  public SiteUse sites(TimeBins bins) {
    return new SiteUse(lives, results.rows(scenario, FilteredResults.Scope.PRESENT), bins);
  }

  /** As one bin: the measured time that is in view. */
  TimeBins whole() {
    Span span = results.period(scenario).span();
    return new TimeBins(span.from(), Math.max(1, span.length()), 1);
  }

  public Map<Metric, Double> metrics() {
    List<Batch> batches = batches();
    double accepting =
        batches.stream().mapToDouble(batch -> batch.accepted - batch.submitted).sum();
    Map<Metric, Double> values = new LinkedHashMap<>();
    values.put(TURNAROUND, mean(lives::turnaround));
    values.put(OVERHEAD, mean(lives::overhead));
    values.put(SUCCESS, mean(job -> lives.succeeded(job) ? 1 : 0));
    values.put(RETRIES, mean(lives::retries));
    values.put(SUBMISSION, mean(job -> lives.spent(job, 0)));
    values.put(RATE, accepting == 0 ? Double.NaN : jobs.length / accepting * Durations.SECOND);
    values.put(
        BATCH,
        batches.stream()
            .mapToDouble(batch -> batch.ended - batch.submitted)
            .filter(Double::isFinite)
            .average()
            .orElse(Double.NaN));
    values.put(IMBALANCE, sites(whole()).imbalance(0));
    return values;
  }
}
