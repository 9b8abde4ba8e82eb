package org.schedwright.feedback.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.LongRun;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;

/** With feedback, a poor schedule shows as work done late, and no longer as waiting. */
public final class FeedbackAnalysis extends AbstractPlugin implements Analysis {
  private static final Metric LATENESS =
      new Metric(
          "meanLateness",
          "Mean lateness",
          Unit.DURATION,
          Metric.Better.LOWER,
          "Simulated less recorded submit time, averaged. Below 0, users got ahead of the record.");
  private static final Metric THROUGHPUT =
      new Metric(
          "throughput",
          "Jobs a day",
          Unit.NUMBER,
          Metric.Better.HIGHER,
          "The jobs in view that ran, over the days from their first arrival to their last end.");

  public FeedbackAnalysis() {
    super(
        Feedback.ID,
        "Feedback",
        "Lateness and throughput, and what a new size comes to once demand has adapted.");
  }

  @Override
  public int listPosition() {
    return 5;
  }

  private static Optional<Feedback.Lateness> lateness(Schedule schedule) {
    return schedule.attachment(Feedback.Lateness.class);
  }

  private static boolean anyReacts(FilteredResults results) {
    return results.all().stream().anyMatch(result -> lateness(result.schedule()).isPresent());
  }

  private static double meanLateness(Schedule schedule, int[] jobs) {
    return lateness(schedule)
        .map(
            late ->
                StatUtils.mean(
                    Rows.values(jobs, job -> job < late.millis().length ? late.millis()[job] : 0)))
        .orElse(0.0);
  }

  @Override
  public Map<Metric, Double> measure(FilteredResults results, int scenario) {
    return anyReacts(results) ? measureInDetail(results, scenario) : Map.of();
  }

  @Override
  public Map<Metric, Double> measureInDetail(FilteredResults results, int scenario) {
    ScenarioResult result = results.get(scenario);
    int[] jobs = results.rows(scenario, FilteredResults.Scope.COMPARED);
    Map<Metric, Double> values = new LinkedHashMap<>();
    if (anyReacts(results)) {
      values.put(LATENESS, meanLateness(result.schedule(), jobs));
    }
    values.put(
        THROUGHPUT,
        jobs.length == 0
            ? Double.NaN
            : jobs.length * (double) Durations.DAY / result.index().spanOf(jobs).length());
    return values;
  }

  @Override
  public List<Metric> headlines() {
    return List.of(Metrics.MEAN_WAIT, LATENESS);
  }

  /** For a change of the machine's size, or of the policy. */
  @Override
  public Optional<LongRun> longRun(
      ScenarioResult before, ScenarioResult after, KeyFigure meanWait, Progress progress) {
    return lateness(before.schedule()).isPresent()
        ? Optional.empty()
        : Adapting.of(before, after, meanWait, progress);
  }
}
