package org.schedwright.sla.internal.audit;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.TimeBins;
import org.schedwright.model.Lazy;
import org.schedwright.model.Span;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.StepFunction;
import org.schedwright.sla.internal.contract.Objective;
import org.schedwright.sla.internal.contract.ServiceClass;

/** How one objective fared in each accounting period, over some of its jobs. */
public final class ObjectiveResult {
  final ServiceClass owner;
  final int serviceClass;
  final Objective objective;

  /** By period: jobs, or for a share core-milliseconds. */
  private final double[] due;

  private final double[] served;

  /** By period: the lateness of its jobs, added up. */
  private final double[] lateness;

  private final Lateness.Judged judged;
  private final LongColumn arrivals;
  private final int[] periods;
  private final Lazy<double[]> atTarget = new Lazy<>(this::findAtTarget);
  private int jobs;

  ObjectiveResult(
      Lateness verdicts, Lateness.Judged judged, IntPredicate inView, Schedule schedule) {
    this.judged = judged;
    arrivals = verdicts.arrivals;
    serviceClass = judged.serviceClass();
    owner = verdicts.agreements.classes().get(serviceClass);
    objective = judged.objective();
    due = new double[owner.terms().periods()];
    served = new double[due.length];
    lateness = new double[due.length];
    periods = new int[judged.jobs().length];
    for (int i = 0; i < periods.length; i++) {
      int job = judged.jobs()[i];
      periods[i] = inView.test(job) ? owner.terms().period(verdicts.arrivals.get(job)) : -1;
      jobs += periods[i] < 0 ? 0 : 1;
    }
    if (objective.kind() == Objective.Kind.SHARE) {
      measureShare(verdicts, inView, schedule);
    } else {
      count();
    }
  }

  private void count() {
    for (int i = 0; i < periods.length; i++) {
      if (periods[i] >= 0) {
        due[periods[i]]++;
        served[periods[i]] += judged.late()[i] > 0 ? 0 : 1;
        lateness[periods[i]] += Math.max(0, judged.late()[i]);
      }
    }
  }

  /** At each moment the class is due its share, or all that it asks for if that is less. */
  private void measureShare(Lateness verdicts, IntPredicate inView, Schedule schedule) {
    Attempts attempts = schedule.attempts();
    var covered = new BitSet();
    Arrays.stream(judged.jobs()).filter(inView).forEach(covered::set);
    int[] rows = Rows.where(Rows.all(attempts.size()), row -> covered.get(attempts.job(row)));
    int cores = (int) Math.max(1, Math.round(objective.bound() * schedule.capacity()));
    StepFunction asked =
        StepFunction.of(
                rows,
                row -> attempts.arrival()[row],
                verdicts::askedUntil,
                row -> attempts.cores()[row])
            .atMost(cores);
    StepFunction held =
        StepFunction.of(
                Rows.where(rows, attempts::started),
                row -> attempts.start()[row],
                row -> attempts.end()[row],
                row -> attempts.cores()[row])
            .atMost(cores);
    for (int period = 0; period < due.length; period++) {
      Span span = span(period);
      due[period] = Math.round(asked.mean(span.from(), span.to()) * span.length());
      served[period] = Math.round(held.mean(span.from(), span.to()) * span.length());
      lateness[period] = Math.max(0, objective.target() * due[period] - served[period]) / cores;
    }
  }

  public Objective objective() {
    return objective;
  }

  public int periods() {
    return due.length;
  }

  public Span span(int period) {
    return new Span(owner.terms().boundaries()[period], owner.terms().boundaries()[period + 1]);
  }

  int jobs() {
    return jobs;
  }

  double due() {
    return StatUtils.sum(due);
  }

  double served() {
    return StatUtils.sum(served);
  }

  double attainment() {
    return served() / due();
  }

  /** NaN for a period with nothing due. */
  public double attainment(int period) {
    return served[period] / due[period];
  }

  boolean holds(int period) {
    return served[period] >= objective.target() * due[period] - 1e-9;
  }

  int violations(int period) {
    if (holds(period)) {
      return 0;
    }
    return objective.kind().isPerPeriod() ? 1 : (int) (due[period] - served[period]);
  }

  double penalty(int period) {
    if (holds(period)) {
      return 0;
    }
    boolean byRank =
        objective.kind() == Objective.Kind.PERCENTILE && objective.penalty().hourly() > 0;
    return objective
        .penalty()
        .of(violations(period), byRank ? atTarget.get()[period] : lateness[period]);
  }

  double sum(IntToDoubleFunction byPeriod) {
    return IntStream.range(0, due.length).mapToDouble(byPeriod).sum();
  }

  /** The least bound on the wait that this schedule keeps in every period. */
  double tightestWait() {
    return objective.kind().boundsWait()
        ? objective.bound()
            + Arrays.stream(atTarget.get()).filter(Double::isFinite).max().orElse(Double.NaN)
        : Double.NaN;
  }

  /** In each period, the lateness of the job whose rank just meets the target. */
  private double[] findAtTarget() {
    return Rows.byClass(periods, due.length).stream()
        .mapToDouble(
            places -> {
              double[] late = Rows.values(places, place -> judged.late()[place]);
              Arrays.sort(late);
              return late.length == 0
                  ? Double.NaN
                  : late[Math.max(0, (int) Math.ceil(objective.target() * late.length - 1e-9) - 1)];
            })
        .toArray();
  }

  /**
   * At the end of each bin, how many more of its period's jobs may be late, as a part of all of
   * them. Below 0, the objective is missed. NaN for a share of the machine.
   */
  public double[] lateJobsToSpare(TimeBins bins) {
    int[] late =
        Sorting.sorted(
            Rows.where(Rows.all(periods.length), i -> periods[i] >= 0 && judged.late()[i] > 0),
            i -> arrivals.get(judged.jobs()[i]));
    double[] spent = new double[due.length];
    double[] spare = new double[bins.count()];
    int next = 0;
    for (int bin = 0; bin < spare.length; bin++) {
      long end = bins.get(bin).to() - 1;
      for (; next < late.length && arrivals.get(judged.jobs()[late[next]]) <= end; next++) {
        spent[periods[late[next]]]++;
      }
      int period = owner.terms().period(end);
      spare[bin] =
          period < 0 || objective.kind() == Objective.Kind.SHARE
              ? Double.NaN
              : 1 - objective.target() - spent[period] / due[period];
    }
    return spare;
  }
}
