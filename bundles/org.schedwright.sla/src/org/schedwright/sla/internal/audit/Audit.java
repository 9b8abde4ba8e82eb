package org.schedwright.sla.internal.audit;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;
import org.schedwright.sla.internal.contract.Agreements;
import org.schedwright.sla.internal.contract.Objective;
import org.schedwright.sla.internal.contract.ServiceClass;

/** One scenario against its contracts, over the jobs in view and the scenario measures. */
public final class Audit {
  public static final Metric ATTAINMENT =
      new Metric(
          "slaAttainment",
          "On time",
          Unit.FRACTION,
          Metric.Better.HIGHER,
          "The part of the promises to single jobs that were kept. A job that was accepted and never started counts as late.");
  public static final Metric VIOLATIONS =
      new Metric(
          "slaViolations",
          "Violations",
          Unit.COUNT,
          Metric.Better.LOWER,
          "Late jobs under an objective for each job, and missed periods under a percentile or share.");
  public static final Metric TURNED_AWAY =
      new Metric(
          "slaTurnedAway",
          "Turned away",
          Unit.COUNT,
          Metric.Better.LOWER,
          "Jobs that were downgraded or refused at submission. They are not judged in the class that they asked for.");
  public static final Metric LEFT =
      new Metric(
          "slaLeft",
          "Gone elsewhere",
          Unit.FRACTION,
          Metric.Better.LOWER,
          "The part of the jobs that took the outside offer.");
  public static final Metric REVENUE =
      new Metric(
          "slaRevenue",
          "Revenue",
          Unit.MONEY,
          Metric.Better.HIGHER,
          "Each class's price times its core-hours. Work that was thrown away is not charged.");
  public static final Metric PENALTIES =
      new Metric(
          "slaPenalties",
          "Penalties",
          Unit.MONEY,
          Metric.Better.LOWER,
          "What the violations cost, after caps.");
  public static final Metric NET =
      new Metric("slaNet", "Net", Unit.MONEY, Metric.Better.HIGHER, "Revenue less penalties.");

  final Lateness lateness;
  final Agreements agreements;
  final ScenarioResult result;
  final IntPredicate inView;
  private final List<ObjectiveResult> standings;
  private final int[] compared;

  /** Fails if the scenario has no contract. */
  public static Audit of(FilteredResults results, int scenario) {
    return results.cached(Audit.class, scenario, () -> new Audit(results, scenario));
  }

  private Audit(FilteredResults results, int scenario) {
    result = results.get(scenario);
    agreements = Agreements.of(result.schedule());
    if (!agreements.exist()) {
      throw new InputException(
          "No contract is in force in "
              + result.name()
              + ". Choose Edit > New Contract, or select a scenario that has one.");
    }
    lateness = Lateness.of(result.index());
    compared = results.rows(scenario, FilteredResults.Scope.COMPARED);
    Span span = result.measured().intersect(results.window());
    var passing = new BitSet();
    if (!results.filter().isEmpty()) {
      Arrays.stream(results.rows(scenario, FilteredResults.Scope.FILTERED)).forEach(passing::set);
    }
    boolean unfiltered = results.filter().isEmpty();
    BitSet apart = apart(results, result);
    inView =
        job ->
            (unfiltered || passing.get(job))
                && !apart.get(job)
                && span.contains(lateness.arrivals.get(job));
    standings =
        lateness.judged.stream()
            .map(judged -> new ObjectiveResult(lateness, judged, inView, result.schedule()))
            .toList();
  }

  /**
   * Where the record stands beside replays, all are judged on the same jobs. That leaves out those
   * that the record never started, and those that no replay can run.
   */
  private static BitSet apart(FilteredResults results, ScenarioResult own) {
    var apart = new BitSet();
    Optional<ScenarioResult> record =
        results.all().stream().filter(one -> one.schedule().recorded()).findFirst();
    Optional<ScenarioResult> replay =
        results.all().stream().filter(one -> !one.schedule().recorded()).findFirst();
    if (record.isEmpty() || replay.isEmpty()) {
      return apart;
    }
    for (ScenarioResult other : List.of(record.get(), replay.get())) {
      IntStream.range(0, other.jobs().size())
          .filter(
              job ->
                  !other.attempts().started(job)
                      && (other.schedule().recorded() || !other.schedule().wasTurnedDown(job)))
          .forEach(job -> own.index().find(other.index().key(job)).ifPresent(apart::set));
    }
    return apart;
  }

  public List<ObjectiveResult> standings() {
    return standings;
  }

  /** Such as "premium: 95% start within 1 h". */
  public String label(ObjectiveResult standing) {
    return agreements.label(standing.serviceClass) + ": " + standing.objective.describe();
  }

  List<String> classes() {
    return IntStream.range(0, agreements.classes().size()).mapToObj(agreements::label).toList();
  }

  /** What is charged for. */
  static double coreHours(Attempts attempts, int job) {
    return attempts.started(job)
        ? (double) attempts.cores()[job]
            * (attempts.ran(job) + attempts.history(job).kept())
            / Durations.HOUR
        : 0;
  }

  /** By the class asked for, so that a downgrade flatters no class. */
  double[] meanWaits(Attempts attempts) {
    double[] sums = new double[agreements.classes().size()];
    int[] counts = new int[sums.length];
    for (int job : compared) {
      int asked = lateness.asked(job);
      if (asked >= 0 && attempts.started(job)) {
        sums[asked] += attempts.waited(job);
        counts[asked]++;
      }
    }
    Arrays.setAll(sums, index -> sums[index] / counts[index]);
    return sums;
  }

  private double revenue() {
    double revenue = 0;
    for (int index = 0; index < lateness.members.size(); index++) {
      double price = agreements.classes().get(index).price();
      for (int job : lateness.members.get(index)) {
        revenue += inView.test(job) ? price * coreHours(result.attempts(), job) : 0;
      }
    }
    return revenue;
  }

  private int turnedAway() {
    int count = 0;
    for (int job = 0; agreements.enforced() && job < agreements.asked().length; job++) {
      count += agreements.asked()[job] != agreements.granted()[job] && inView.test(job) ? 1 : 0;
    }
    return count;
  }

  private static String path(ServiceClass one) {
    return "contract." + one.terms().name() + "." + one.name() + ".";
  }

  /** The totals, then each class's mean wait. */
  public Map<Metric, Double> metrics() {
    List<ObjectiveResult> ofJobs =
        standings.stream().filter(one -> one.objective.kind() != Objective.Kind.SHARE).toList();
    double penalties = standings.stream().mapToDouble(one -> one.sum(one::penalty)).sum();
    double revenue = revenue();
    Map<Metric, Double> values = new LinkedHashMap<>();
    values.put(
        ATTAINMENT,
        ofJobs.stream().mapToDouble(ObjectiveResult::served).sum()
            / ofJobs.stream().mapToDouble(ObjectiveResult::due).sum());
    values.put(VIOLATIONS, standings.stream().mapToDouble(one -> one.sum(one::violations)).sum());
    values.put(TURNED_AWAY, (double) turnedAway());
    int[] judged = Rows.where(Rows.all(agreements.asked().length), inView);
    int left = Rows.where(judged, job -> agreements.asked()[job] == Agreements.LEFT).length;
    if (agreements.classes().stream().anyMatch(one -> one.terms().hasRival())) {
      values.put(LEFT, (double) left / judged.length);
    }
    values.put(REVENUE, revenue);
    values.put(PENALTIES, penalties);
    values.put(NET, revenue - penalties);
    double[] waits = meanWaits(result.attempts());
    for (int index = 0; index < waits.length; index++) {
      values.put(
          new Metric(
              path(agreements.classes().get(index)) + Metrics.MEAN_WAIT.id(),
              "Wait of " + agreements.label(index),
              Unit.DURATION,
              Metric.Better.LOWER,
              "The mean wait of the jobs that asked for this class."),
          waits[index]);
    }
    return values;
  }

  /** Each objective's own figures, for sweeps and searches. */
  public Map<Metric, Double> details() {
    Map<Metric, Double> values = new LinkedHashMap<>();
    for (ObjectiveResult standing : standings) {
      for (ObjectiveFigure figure : ObjectiveFigure.values()) {
        Field field = figure.metric().field();
        values.put(
            new Metric(
                path(standing.owner) + standing.objective.id() + "." + field.id(),
                field.label()
                    + ": "
                    + agreements.label(standing.serviceClass)
                    + ", "
                    + standing.objective.id(),
                field.unit(),
                figure.metric().better(),
                field.help()),
            figure.of(standing));
      }
    }
    return values;
  }
}
