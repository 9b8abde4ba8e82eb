package org.schedwright.analysis;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.schedwright.model.Durations;
import org.schedwright.model.Period;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Fate;
import org.schedwright.model.result.Outcome;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;

/** Works out a scenario's metrics. NaN stands where there is nothing to measure. */
public final class Measurements {
  private Measurements() {}

  /** Of all its jobs, by the metrics' ids, such as "meanWait". Durations are milliseconds. */
  public static Map<String, Double> of(ScenarioResult result) {
    Map<String, Double> values = new LinkedHashMap<>();
    inFull(FilteredResults.of(List.of(result), 0), 0)
        .forEach((metric, value) -> values.put(metric.id(), value));
    return values;
  }

  /** With the details that a comparison leaves out. */
  public static Map<Metric, Double> inFull(FilteredResults results, int scenario) {
    Map<Metric, Double> values = of(results, scenario);
    results
        .plugins()
        .all(Analysis.class)
        .forEach(analysis -> values.putAll(analysis.measureInDetail(results, scenario)));
    return values;
  }

  /** In the order of the comparison. */
  public static Map<Metric, Double> of(FilteredResults results, int scenario) {
    ScenarioResult result = results.get(scenario);
    Attempts attempts = result.attempts();
    int[] rows = results.rows(scenario, FilteredResults.Scope.COMPARED);
    WholeJobs jobs = WholeJobs.of(result);
    double[] waits = Rows.values(rows, jobs::waited);
    Percentile percentile = new Percentile().withEstimationType(Percentile.EstimationType.R_7);
    percentile.setData(waits);
    Period period = results.period(scenario);
    Timelines timelines = results.timelinesOfPresent(scenario);
    double total = StatUtils.sum(waits);
    int[] outcomes = outcomes(results, scenario);
    int notReplayed = outcomes[Outcome.NOT_REPLAYED.ordinal()];
    Map<Metric, Double> values = new LinkedHashMap<>();
    values.put(Metrics.MEAN_WAIT, total / rows.length);
    int[] dropped = results.dropped(scenario);
    LongColumn runs = result.jobs().longs(JobFields.RUN);
    values.put(
        Metrics.DROPPED, (double) Arrays.stream(dropped).map(jobs::first).distinct().count());
    values.put(
        Metrics.DROPPED_WORK,
        StatUtils.sum(
            Rows.values(
                dropped,
                job ->
                    attempts.cores()[job] * Math.max(0, runs.get(job) / (double) Durations.HOUR))));
    values.put(Metrics.P95_WAIT, percentile.evaluate(95));
    values.put(Metrics.SLOWDOWN, StatUtils.mean(Rows.values(rows, jobs::boundedSlowdown)));
    values.put(Metrics.UTILISATION, Utilisation.of(results, scenario));
    results
        .plugins()
        .all(Analysis.class)
        .forEach(analysis -> values.putAll(analysis.measure(results, scenario)));
    if (Utilisation.wastesWork(results, scenario)) {
      values.computeIfAbsent(Metrics.USEFUL, unseen -> Utilisation.useful(results, scenario));
    }
    values.put(Metrics.TIME_TO_FINISH, StatUtils.mean(Rows.values(rows, jobs::timeToFinish)));
    values.put(Metrics.MEDIAN_WAIT, percentile.evaluate(50));
    values.put(Metrics.MAX_WAIT, StatUtils.max(waits));
    values.put(
        Metrics.MAKESPAN, rows.length == 0 ? Double.NaN : result.index().spanOf(rows).length());
    values.put(
        Metrics.MEAN_QUEUE, period.mean(part -> timelines.waiting().mean(part.from(), part.to())));
    Span span = period.span();
    values.put(
        Metrics.MAX_QUEUE,
        span.length() == 0 ? Double.NaN : timelines.waiting().peak(span.from(), span.to()));
    values.put(Metrics.TOTAL_WAIT, total);
    values.put(Metrics.COMPARED, (double) rows.length);
    values.put(Metrics.REPLAYED, (double) Arrays.stream(outcomes).sum() - notReplayed);
    values.put(Metrics.NOT_REPLAYED, (double) notReplayed);
    values.put(Metrics.KILLED, (double) outcomes[Outcome.KILLED.ordinal()]);
    values.put(Metrics.REJECTED, (double) outcomes[Outcome.REJECTED.ordinal()]);
    if (result.jobs().has(Metrics.BLOCKS.field())) {
      values.put(Metrics.BLOCKS, result.jobs().longs(Metrics.BLOCKS.field()).number(0));
    }
    values.putAll(result.schedule().results().metrics());
    return values;
  }

  /** By outcome, the jobs that pass the filter. */
  private static int[] outcomes(FilteredResults results, int scenario) {
    int[] counts = new int[Outcome.values().length];
    Fate[] fates = results.get(scenario).attempts().fate();
    int jobs = results.get(scenario).jobs().size();
    for (int row : results.rows(scenario, FilteredResults.Scope.FILTERED)) {
      counts[fates[row].outcome().ordinal()] += row < jobs ? 1 : 0;
    }
    return counts;
  }
}
