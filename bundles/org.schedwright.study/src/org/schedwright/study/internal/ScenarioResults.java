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
import org.schedwright.model.Progress;
import org.schedwright.model.internal.result.Agreements;
import org.schedwright.model.internal.result.Fate;
import org.schedwright.model.internal.result.Outcome;
import org.schedwright.model.internal.result.Schedule;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.traces.internal.Log;

/** Joins a schedule to its scenario, and finds what a reader must be told about it. */
public final class ScenarioResults {
  private static final long USUAL_GRACE = 5 * Durations.MINUTE;

  private ScenarioResults() {}

  public static ScenarioResult of(Engine engine, ScenarioSpec spec, IndexedSchedule index) {
    List<String> assumptions = new ArrayList<>(spec.assumptions());
    Schedule schedule = index.schedule();
    if (!schedule.recorded()) {
      unlimited(spec, index).ifPresent(assumptions::add);
      justOver(schedule).ifPresent(assumptions::add);
    }
    stillRunning(schedule.jobs()).ifPresent(assumptions::add);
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
    Schedule.coveredFrom(schedule.jobs())
        .ifPresent(
            from ->
                assumptions.add(
                    "Of the jobs before "
                        + schedule.jobs().clock().format(from)
                        + ", the log has only those that were still there, as an export from that date does. Utilisation and queues are measured from then on."));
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
    Log log = engine.log(spec.run().workload().source(), Progress.NONE).log();
    int recordedCores = log.coresGuessed() ? spec.siteCores() : log.cores();
    return new ScenarioResult(
        spec.name(),
        spec.colour(),
        index,
        measured(spec, index),
        List.copyOf(assumptions),
        recordedCores,
        spec.replaysLog() && schedule.capacity() == recordedCores,
        new EngineForecasts(engine, spec, schedule));
  }

  private static Optional<String> unlimited(ScenarioSpec spec, IndexedSchedule index) {
    LongColumn limits = index.schedule().jobs().longs(JobFields.LIMIT);
    int count =
        Rows.where(index.started(), row -> row < limits.size() && limits.isMissing(row)).length;
    boolean predicted =
        spec.run()
            .policy()
            .filter(policy -> !policy.predictor().id().equals(PolicyConfig.REQUEST.id()))
            .isPresent();
    return count == 0 || predicted && count * 100L >= limits.size()
        ? Optional.empty()
        : Optional.of(
            Unit.count(count, "job")
                + " gave no time limit, so the scheduler knew the exact run time. That flatters backfilling.");
  }

  /** A site's grace time shows as many jobs that end shortly after their limit. */
  private static Optional<String> justOver(Schedule schedule) {
    LongColumn runs = schedule.jobs().longs(JobFields.RUN);
    LongColumn limits = schedule.jobs().longs(JobFields.LIMIT);
    TextColumn states = schedule.jobs().texts(JobFields.STATE);
    int[] rows =
        Rows.where(
            Rows.all(runs.size()),
            row ->
                schedule.attempts().fate()[row].outcome() == Outcome.KILLED
                    && runs.number(row) - limits.number(row) > schedule.use().machine().grace()
                    && runs.number(row) - limits.number(row) <= USUAL_GRACE
                    && !states.get(row).equals(JobFields.TIMED_OUT));
    return rows.length < Math.max(10, runs.size() / 50)
        ? Optional.empty()
        : Optional.of(
            Unit.count(rows.length, "job")
                + " are killed at their time limit, and by the log ran at most "
                + Durations.format(USUAL_GRACE)
                + " longer. If the site allows that, give the platform a grace time ("
                + ScenarioSettings.GRACE
                + ").");
  }

  private static Optional<String> stillRunning(JobTable jobs) {
    TextColumn states = jobs.texts(JobFields.STATE);
    int code = states.names().indexOf(JobFields.RUNNING);
    int count =
        code < 0 ? 0 : Rows.where(Rows.all(jobs.size()), row -> states.code(row) == code).length;
    return count == 0
        ? Optional.empty()
        : Optional.of(
            Unit.count(count, "job")
                + " had not ended when the log was written, and count for as long as they had run.");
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
