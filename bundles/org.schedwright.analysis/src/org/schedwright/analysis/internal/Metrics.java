package org.schedwright.analysis.internal;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.schedwright.model.Durations;
import org.schedwright.model.internal.result.Attempts;
import org.schedwright.model.internal.result.Outcome;
import org.schedwright.model.internal.result.Schedule;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Metric.Better;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;

/** The figures by which scenarios are compared. */
public final class Metrics {
  public static final Metric MEAN_WAIT =
      lower(
          "meanWait",
          "Mean wait",
          Unit.DURATION,
          "The mean time from joining the queue to starting.");
  public static final Metric MEDIAN_WAIT =
      lower(
          "medianWait",
          "Median wait",
          Unit.DURATION,
          "Half of the jobs waited no longer than this.");
  public static final Metric P95_WAIT =
      lower(
          "p95Wait",
          "95% wait",
          Unit.DURATION,
          "95% of the jobs waited no longer than this, interpolating between ranks.");
  public static final Metric MAX_WAIT =
      lower("maxWait", "Max wait", Unit.DURATION, "The longest wait of any job.");
  public static final Metric SLOWDOWN =
      lower(
          "meanBoundedSlowdown",
          "Slowdown",
          Unit.NUMBER,
          "Mean bounded slowdown: max(1, (wait + run) / max(run, 10 s)), averaged over jobs.");
  public static final Metric UTILISATION =
      new Metric(
          "utilisation",
          "Utilisation",
          Unit.FRACTION,
          Better.HIGHER,
          "Core time used over core time available, from the first arrival to the last end.");
  public static final Metric USEFUL =
      new Metric(
          "usefulUtilisation",
          "Useful use",
          Unit.FRACTION,
          Better.HIGHER,
          "Utilisation without the work that was thrown away when a job was requeued or stopped.");
  public static final Metric MAKESPAN =
      lower("makespan", "Makespan", Unit.DURATION, "From the first arrival to the last end.");
  public static final Metric MEAN_QUEUE =
      lower(
          "meanQueueLength",
          "Mean queue",
          Unit.NUMBER,
          "The number of waiting jobs, averaged over time.");
  public static final Metric MAX_QUEUE =
      lower("maxQueueLength", "Max queue", Unit.COUNT, "The most jobs that waited at once.");
  public static final Metric TOTAL_WAIT =
      lower("totalWait", "Total wait", Unit.DURATION, "The waits of all compared jobs, added up.");
  public static final Metric COMPARED =
      count(
          "comparedJobs",
          "Compared",
          "The jobs behind the waits and slowdown: those that both the scenario and the baseline ran.");
  public static final Metric REPLAYED =
      count("jobs", "Replayed", "The jobs that entered this scenario.");
  public static final Metric NOT_REPLAYED =
      count(
          "notReplayed",
          "Not replayed",
          "Jobs with no submit time, run time or cores, or with more cores than the machine.");
  public static final Metric KILLED =
      count("killed", "Killed", "Jobs stopped before their end, as at their time limit.");
  public static final Metric REJECTED =
      count("rejected", "Rejected", "Jobs that the policy refused or never started.");

  public static final Metric DROPPED =
      lower(
          "dropped",
          "Dropped",
          Unit.COUNT,
          "Jobs that could have run, and that the scenario refused, had no room for or stopped before their end or their own time limit.");
  public static final Metric DROPPED_WORK =
      lower("droppedCoreHours", "Dropped core-hours", Unit.NUMBER, "What the dropped jobs needed.");
  public static final Metric BLOCKS =
      count("resampledBlocks", "Blocks", "How many runs of weeks the log was resampled in.");

  /** They show only where a scenario has any. */
  static final List<Metric> LOSSES = List.of(DROPPED, DROPPED_WORK);

  private static final Map<Metric, String> LONG_LABELS =
      Map.of(P95_WAIT, "95th-percentile wait", SLOWDOWN, "Mean bounded slowdown");

  private Metrics() {}

  private static Metric lower(String id, String label, Unit unit, String definition) {
    return new Metric(id, label, unit, Better.LOWER, definition);
  }

  private static Metric count(String id, String label, String definition) {
    return new Metric(id, label, Unit.COUNT, Better.NEITHER, definition);
  }

  /**
   * Ours in the order of the comparison, then those of plug-ins. NaN where there is nothing to
   * measure.
   */
  public static Map<Metric, Double> of(Scene scene, int scenario) {
    ScenarioResult result = scene.get(scenario);
    Attempts attempts = result.attempts();
    int[] rows = scene.rows(scenario, Scene.Scope.COMPARED);
    double[] waits = Rows.values(rows, attempts::waited);
    Percentile percentile = new Percentile().withEstimationType(Percentile.EstimationType.R_7);
    percentile.setData(waits);
    Span span = result.period().intersect(scene.window());
    Timelines timelines = scene.timelines(scenario);
    double total = StatUtils.sum(waits);
    int notReplayed = result.count(Outcome.NOT_REPLAYED);

    Map<Metric, Double> values = new LinkedHashMap<>();
    values.put(MEAN_WAIT, total / rows.length);
    int[] dropped = scene.dropped(scenario);
    values.put(DROPPED, (double) dropped.length);
    values.put(
        DROPPED_WORK,
        StatUtils.sum(
            Rows.values(
                dropped,
                job ->
                    attempts.cores()[job]
                        * Math.max(
                            0,
                            result.jobs().longs(JobFields.RUN).get(job)
                                / (double) Durations.HOUR))));
    values.put(P95_WAIT, percentile.evaluate(95));
    values.put(
        SLOWDOWN,
        StatUtils.mean(Rows.values(rows, row -> JobColumns.boundedSlowdown(attempts, row))));
    values.put(
        UTILISATION,
        timelines.meanUsed(span) / result.schedule().use().installed(span.from(), span.to()));
    addSpecial(values, scene, scenario, span);
    values.put(MEDIAN_WAIT, percentile.evaluate(50));
    values.put(MAX_WAIT, StatUtils.max(waits));
    values.put(MAKESPAN, rows.length == 0 ? Double.NaN : result.index().spanOf(rows).length());
    values.put(MEAN_QUEUE, timelines.waiting().mean(span.from(), span.to()));
    values.put(
        MAX_QUEUE,
        span.length() == 0 ? Double.NaN : timelines.waiting().peak(span.from(), span.to()));
    values.put(TOTAL_WAIT, total);
    values.put(COMPARED, (double) rows.length);
    values.put(REPLAYED, (double) result.jobs().size() - notReplayed);
    values.put(NOT_REPLAYED, (double) notReplayed);
    values.put(KILLED, (double) result.count(Outcome.KILLED));
    values.put(REJECTED, (double) result.count(Outcome.REJECTED));
    if (result.jobs().has(BLOCKS.field())) {
      values.put(BLOCKS, result.jobs().longs(BLOCKS.field()).number(0));
    }
    values.putAll(result.schedule().results().metrics());
    return values;
  }

  /**
   * For a scenario by itself, as in a sweep: with each objective's figures, and on request those
   * against the record.
   */
  public static Map<Metric, Double> inFull(ScenarioResult result, boolean againstRecord) {
    Scene scene = Scene.of(List.of(result), 0);
    Map<Metric, Double> values = of(scene, 0);

    values.putAll(result.schedule().agreements().exist() ? scene.audit(0).details() : Map.of());
    values.putAll(againstRecord ? Fidelity.of(scene).metrics() : Map.of());
    return values;
  }

  /**
   * The figure by which a metric is judged. Work that was thrown away earns no credit as
   * utilisation.
   */
  public static double judged(Map<Metric, Double> values, Metric metric) {
    return values.getOrDefault(
        metric.equals(UTILISATION) && values.containsKey(USEFUL) ? USEFUL : metric, Double.NaN);
  }

  static int blocks(Map<Metric, Double> values) {
    return values.getOrDefault(BLOCKS, 0.0).intValue();
  }

  /** Those that only some scenarios have. */
  private static void addSpecial(Map<Metric, Double> values, Scene scene, int scenario, Span span) {
    Schedule schedule = scene.get(scenario).schedule();
    boolean requeued =
        schedule.attempts().earlier().length > 0
            || Arrays.stream(scene.dropped(scenario)).anyMatch(schedule.attempts()::started);
    values.putAll(schedule.grid().isPresent() ? scene.grid(scenario).metrics() : Map.of());
    if (requeued || schedule.agreements().enforced()) {
      values.put(
          USEFUL,
          values.getOrDefault(UTILISATION, Double.NaN)
              - (requeued ? thrownAway(scene, scenario, span) : 0));
    }
    values.putAll(schedule.agreements().exist() ? scene.audit(scenario).metrics() : Map.of());
  }

  private static double thrownAway(Scene scene, int scenario, Span span) {
    ScenarioResult result = scene.get(scenario);
    Attempts attempts = result.attempts();
    // What a job did before a suspension is lost only if the job is stopped later.
    var stopped = new BitSet();
    int[] all = scene.rows(scenario, Scene.Scope.FILTERED);
    var lostRows = new BitSet();
    IntStream.range(0, result.jobs().size())
        .filter(result.schedule()::wasCutShort)
        .forEach(stopped::set);
    for (int row = attempts.size() - 1; row >= result.jobs().size(); row--) {
      if (attempts.fate()[row].outcome() != Outcome.SUSPENDED) {
        stopped.set(attempts.job(row));
      }
      lostRows.set(row, stopped.get(attempts.job(row)));
    }
    int[] lost =
        Rows.where(
            all,
            row ->
                attempts.started(row)
                    && (row < result.jobs().size()
                        ? result.schedule().wasCutShort(row)
                        : lostRows.get(row)));
    return new Timelines(result.attempts(), lost).meanUsed(span)
        / result.schedule().use().installed(span.from(), span.to());
  }

  /** A label that is clear without its neighbours in the comparison. */
  public static String longLabel(Metric metric) {
    return LONG_LABELS.getOrDefault(metric, metric.field().label());
  }
}
