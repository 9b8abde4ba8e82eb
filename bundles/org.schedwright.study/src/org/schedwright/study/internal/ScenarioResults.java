package org.schedwright.study.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.analysis.internal.IndexedSchedule;
import org.schedwright.analysis.internal.Rows;
import org.schedwright.analysis.internal.ScenarioResult;
import org.schedwright.analysis.internal.Span;
import org.schedwright.model.Durations;
import org.schedwright.model.internal.result.Agreements;
import org.schedwright.model.internal.result.Fate;
import org.schedwright.model.internal.result.Outcome;
import org.schedwright.model.internal.result.Schedule;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Unit;

/** Joins a schedule to its scenario, and finds what a reader must be told about it. */
public final class ScenarioResults {
  private ScenarioResults() {}

  public static ScenarioResult of(Engine engine, ScenarioSpec spec, IndexedSchedule index) {
    List<String> assumptions = new ArrayList<>(spec.assumptions());
    Schedule schedule = index.schedule();
    if (!schedule.recorded()) {
      LongColumn limits = schedule.jobs().longs(JobFields.LIMIT);
      int unlimited =
          Rows.where(index.started(), row -> row < limits.size() && limits.isMissing(row)).length;
      if (unlimited > 0) {
        assumptions.add(
            Unit.count(unlimited, "job")
                + " gave no time limit, so the scheduler knew the exact run time. That flatters"
                + " backfilling.");
      }
    }
    contractNote(schedule).ifPresent(assumptions::add);
    unstarted(schedule, Outcome.NOT_REPLAYED).ifPresent(assumptions::add);
    unstarted(schedule, Outcome.REJECTED).ifPresent(assumptions::add);
    Schedule.opening(schedule.jobs())
        .ifPresent(
            opening ->
                assumptions.add(
                    "The jobs that were there before "
                        + schedule.jobs().clock().format(opening)
                        + " are carried in as recorded, and left out of the metrics."));
    schedule.use().machine().closures().stream()
        .filter(
            closure ->
                closure.kind() == Closure.Kind.MAINTENANCE
                    || closure.kind() == Closure.Kind.RESERVATION)
        .filter(
            closure -> index.span().intersect(new Span(closure.from(), closure.to())).length() == 0)
        .forEach(
            closure ->
                assumptions.add(
                    "\""
                        + closure.name()
                        + "\" lies outside the replay, which runs from "
                        + index.span().format(schedule.jobs().clock())
                        + "."));
    if (spec.warmUp() + spec.coolDown() > 0) {
      assumptions.add(
          "The metrics leave out a warm-up of "
              + Durations.format(spec.warmUp())
              + " and a cool-down of "
              + Durations.format(spec.coolDown())
              + ".");
    }
    return new ScenarioResult(
        spec.name(),
        spec.colour(),
        index,
        measured(spec, index),
        List.copyOf(assumptions),
        spec.replaysLog(),
        new EngineForecasts(engine, spec, schedule));
  }

  private static Optional<String> contractNote(Schedule schedule) {
    Agreements agreements = schedule.agreements();
    if (!agreements.enforced()) {
      return Optional.of("Contracts are only watched: no step of the policy acts on them.")
          .filter(note -> agreements.exist() && !schedule.recorded());
    }
    if (!agreements.exist()) {
      return Optional.of("The policy has steps for contracts, but none is in force.");
    }
    long turnedAway =
        IntStream.range(0, agreements.asked().length)
            .filter(job -> agreements.asked()[job] != agreements.granted()[job])
            .count();
    return Optional.of(
            Unit.count(turnedAway, "job")
                + " got another class or were refused, and are not judged in the class that they asked for.")
        .filter(note -> turnedAway > 0);
  }

  private static Optional<String> unstarted(Schedule schedule, Outcome outcome) {
    Map<String, Integer> reasons = new TreeMap<>();
    for (Fate fate : schedule.attempts().fate()) {
      if (fate.outcome() == outcome) {
        reasons.merge(fate.reason(), 1, Integer::sum);
      }
    }
    return reasons.isEmpty()
        ? Optional.empty()
        : Optional.of(
            reasons.entrySet().stream()
                .map(reason -> reason.getKey() + " (" + Unit.count(reason.getValue()) + ")")
                .collect(
                    Collectors.joining(
                        ", ",
                        Unit.count(reasons.values().stream().mapToInt(count -> count).sum(), "job")
                            + " "
                            + outcome.label()
                            + ": ",
                        ".")));
  }

  private static Span measured(ScenarioSpec spec, IndexedSchedule index) {
    long from =
        Schedule.opening(index.schedule().jobs())
                .orElse(spec.warmUp() == 0 ? Span.ALWAYS.from() : index.span().from())
            + spec.warmUp();
    if (spec.coolDown() == 0) {
      return new Span(from, Span.ALWAYS.to());
    }
    long[] arrival = index.schedule().attempts().arrival();
    return new Span(
        from,
        Arrays.stream(index.started()).mapToLong(row -> arrival[row]).max().orElse(0)
            - spec.coolDown());
  }
}
