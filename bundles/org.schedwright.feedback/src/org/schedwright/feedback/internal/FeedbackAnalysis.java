package org.schedwright.feedback.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.JobFields;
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

  /**
   * A change in the mean wait of under this part is no effect that feedback could confirm or undo.
   */
  private static final double SLIGHT = 0.05;

  public FeedbackAnalysis() {
    super(
        Feedback.ID,
        "Feedback",
        "Lateness and throughput, and whether an answer survives users who react.");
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

  /** How long after its recorded submission the mean job starts. */
  private static double delay(IndexedSchedule index) {
    int[] jobs = Rows.where(index.started(), row -> row < index.schedule().jobs().size());
    return meanLateness(index.schedule(), jobs)
        + StatUtils.mean(Rows.values(jobs, index.schedule().attempts()::waited));
  }

  /** For a change of the machine's size, or of the policy. */
  @Override
  public Optional<String> qualify(ScenarioResult before, ScenarioResult after, Progress progress) {
    boolean concerned =
        before.schedule().capacity() != after.schedule().capacity()
            || !before.origin().steps().equals(after.origin().steps());
    if (!concerned
        || !before.jobs().has(JobFields.USER)
        || lateness(before.schedule()).isPresent()) {
      return Optional.empty();
    }
    PluginConfig on =
        before
            .origin()
            .transform(Feedback.ID)
            .orElse(PluginConfig.of(Feedback.ID))
            .with(Feedback.ON.key(), "true");
    double plain = delay(after.index()) - delay(before.index());
    if (Math.abs(plain) <= SLIGHT * delay(before.index())) {
      return Optional.empty();
    }
    double reacting =
        delay(after.origin().with(on, progress)) - delay(before.origin().with(on, progress));
    return Optional.of(
        "If users wait for their jobs before sending more, the change adds up from job to job: work starts "
            + Durations.format(Math.abs(reacting))
            + (reacting <= 0 ? " sooner" : " later")
            + " on average, so the effect on waiting "
            + (plain * reacting >= 0 ? "survives" : "does not survive")
            + " feedback.");
  }
}
