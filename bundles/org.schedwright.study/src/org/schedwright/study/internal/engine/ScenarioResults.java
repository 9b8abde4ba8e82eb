package org.schedwright.study.internal.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.analysis.JobAnalysis;
import org.schedwright.analysis.Origin;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.Span;
import org.schedwright.model.Words;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.result.Fate;
import org.schedwright.model.result.Outcome;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Gaps;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.study.SettingPaths;
import org.schedwright.traces.Log;

/** Joins a schedule to its scenario, and finds what a reader must be told about it. */
final class ScenarioResults {
  private static final long USUAL_GRACE = 5 * Durations.MINUTE;

  private ScenarioResults() {}

  static ScenarioResult of(ScenarioSpec spec, IndexedSchedule index, Log log, Origin origin) {
    List<String> assumptions = new ArrayList<>(spec.assumptions());
    Schedule schedule = index.schedule();
    if (!schedule.recorded()) {
      unlimited(spec, index).ifPresent(assumptions::add);
      justOver(schedule).ifPresent(assumptions::add);
    }
    stillRunning(schedule.jobs()).ifPresent(assumptions::add);
    index
        .plugins()
        .all(JobAnalysis.class)
        .forEach(analysis -> assumptions.addAll(analysis.notes(schedule)));
    unstarted(schedule, Outcome.NOT_REPLAYED).ifPresent(assumptions::add);
    unstarted(schedule, Outcome.REJECTED).ifPresent(assumptions::add);
    schedule
        .jobs()
        .opening()
        .ifPresent(
            opening ->
                assumptions.add(
                    "The jobs that were there before "
                        + schedule.jobs().clock().format(opening)
                        + " are carried in as recorded, and left out of the metrics."));
    schedule
        .jobs()
        .coveredFrom()
        .ifPresent(
            from ->
                assumptions.add(
                    "Of the jobs before "
                        + schedule.jobs().clock().format(from)
                        + ", the log has only those that were still there, as an export from that date does. Utilisation and queues are measured from then on."));
    index.gaps().forEach(gap -> assumptions.add(Gaps.describe(gap, schedule.jobs().clock())));
    outside(index).forEach(assumptions::add);
    if (spec.warmUp() + spec.coolDown() > 0) {
      assumptions.add(
          "The metrics leave out a warm-up of "
              + Durations.format(spec.warmUp())
              + " and a cool-down of "
              + Durations.format(spec.coolDown())
              + ".");
    }

    int recordedCores = log.coresGuessed() ? spec.siteCores() : log.cores();
    return new ScenarioResult(
        spec.name(),
        spec.colour(),
        index,
        measured(spec, index),
        List.copyOf(assumptions),
        recordedCores,
        spec.replaysLog() && schedule.capacity() == recordedCores,
        origin);
  }

  private static Stream<String> outside(IndexedSchedule index) {
    List<Closure> all = index.schedule().use().machine().closures();
    Set<String> inside =
        all.stream()
            .filter(
                closure ->
                    index.span().intersect(new Span(closure.from(), closure.to())).length() > 0)
            .map(Closure::name)
            .collect(Collectors.toSet());
    List<String> names =
        all.stream()
            .filter(
                closure ->
                    closure.kind() == Closure.Kind.MAINTENANCE
                        || closure.kind() == Closure.Kind.RESERVATION)
            .map(Closure::name)
            .distinct()
            .filter(name -> !inside.contains(name))
            .toList();
    String place =
        " outside the replay, which runs from "
            + index.span().format(index.schedule().jobs().clock())
            + ".";
    return names.size() > 3
        ? Stream.of(Unit.count(names.size()) + " stops or reservations lie" + place)
        : names.stream().map(name -> "\"" + name + "\" lies" + place);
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
            Unit.count(rows.length, "job", "is", "are")
                + " killed at the time limit, and by the log ran at most "
                + Durations.format(USUAL_GRACE)
                + " longer. If the site allows that, give the platform a grace time ("
                + SettingPaths.GRACE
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
                + " had not ended when the log was written, and "
                + Words.agreeing(
                    count,
                    "counts for as long as it had run.",
                    "count for as long as they had run."));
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
        index
                .schedule()
                .jobs()
                .opening()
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
