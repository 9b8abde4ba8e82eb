package org.schedwright.analysis;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Metric.Better;
import org.schedwright.model.table.Unit;

/** The figures by which scenarios are compared. */
public final class Metrics {
  public static final Metric MEAN_WAIT =
      lower(
          "meanWait",
          "Mean wait",
          Unit.DURATION,
          "The mean time from joining the queue to starting.");

  public static final Metric TIME_TO_FINISH =
      lower(
          "meanTimeToFinish",
          "Time to finish",
          Unit.DURATION,
          "The mean time from first joining the queue to the end of the job's last piece.");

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
          "Core time used over core time available, from the first arrival to the last end. Beside a baseline, both are measured until the earlier of their ends.");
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
  public static final List<Metric> LOSSES = List.of(DROPPED, DROPPED_WORK);

  private static final Map<Metric, String> LONG_LABELS =
      Map.of(
          P95_WAIT,
          "95th-percentile wait",
          SLOWDOWN,
          "Mean bounded slowdown",
          TIME_TO_FINISH,
          "Mean time to finish");

  /** Those that follow from how long jobs wait. */
  static final Set<Metric> OF_WAITING =
      Set.of(
          MEAN_WAIT,
          TIME_TO_FINISH,
          MEDIAN_WAIT,
          P95_WAIT,
          MAX_WAIT,
          SLOWDOWN,
          TOTAL_WAIT,
          MEAN_QUEUE,
          MAX_QUEUE);

  /** What a comparison shows first. */
  public static final List<Metric> USUAL =
      List.of(MEAN_WAIT, P95_WAIT, MAX_WAIT, SLOWDOWN, UTILISATION);

  private Metrics() {}

  private static Metric lower(String id, String label, Unit unit, String definition) {
    return new Metric(id, label, unit, Better.LOWER, definition);
  }

  private static Metric count(String id, String label, String definition) {
    return new Metric(id, label, Unit.COUNT, Better.NEITHER, definition);
  }

  public static int blocks(Map<Metric, Double> values) {
    return values.getOrDefault(BLOCKS, 0.0).intValue();
  }

  /** Its label as it stands within a sentence. */
  public static String inSentence(Metric metric) {
    String label = longLabel(metric);
    return label.matches("\\p{Lu}\\p{Lu}.*")
        ? label
        : Character.toLowerCase(label.charAt(0)) + label.substring(1);
  }

  /** A label that is clear without its neighbours in the comparison. */
  public static String longLabel(Metric metric) {
    return LONG_LABELS.getOrDefault(metric, metric.field().label());
  }
}
