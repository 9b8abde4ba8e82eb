package org.schedwright.sla.internal.audit;

import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Metric.Better;
import org.schedwright.model.table.Unit;

/** What is reported of each objective. */
enum ObjectiveFigure {
  ATTAINMENT(
      "attainment",
      "Attainment",
      Unit.FRACTION,
      Better.HIGHER,
      "The part of the covered jobs that were on time, or of a share that was delivered.",
      ObjectiveResult::attainment),
  TARGET(
      "target",
      "Target",
      Unit.FRACTION,
      Better.NEITHER,
      "What each period must attain.",
      one -> one.objective.target()),
  WORST(
      "worstPeriod",
      "Worst period",
      Unit.FRACTION,
      Better.HIGHER,
      "The lowest attainment of any period.",
      one ->
          IntStream.range(0, one.periods())
              .mapToDouble(one::attainment)
              .filter(Double::isFinite)
              .min()
              .orElse(Double.NaN)),
  VIOLATIONS(
      "violations",
      "Violations",
      Unit.COUNT,
      Better.LOWER,
      Audit.VIOLATIONS.field().help(),
      one -> one.sum(one::violations)),
  TIGHTEST(
      "tightestWait",
      "Tightest wait",
      Unit.DURATION,
      Better.LOWER,
      "The shortest wait that could be promised to the target part of the jobs in every period, with this schedule.",
      ObjectiveResult::tightestWait),
  PENALTY(
      "penalty",
      "Penalty",
      Unit.NUMBER,
      Better.LOWER,
      Audit.PENALTIES.field().help(),
      one -> one.sum(one::penalty)),
  JOBS(
      "jobs",
      "Jobs",
      Unit.COUNT,
      Better.NEITHER,
      "The jobs that it covers.",
      ObjectiveResult::jobs);

  private final Metric metric;
  private final ToDoubleFunction<ObjectiveResult> value;

  ObjectiveFigure(
      String id,
      String label,
      Unit unit,
      Better better,
      String help,
      ToDoubleFunction<ObjectiveResult> value) {
    metric = new Metric(id, label, unit, better, help);
    this.value = value;
  }

  Metric metric() {
    return metric;
  }

  double of(ObjectiveResult standing) {
    return value.applyAsDouble(standing);
  }
}
