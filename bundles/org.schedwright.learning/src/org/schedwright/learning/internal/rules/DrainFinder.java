package org.schedwright.learning.internal.rules;

import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.learning.internal.audit.DailyTimes;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.model.Durations;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.StepFunction;

/** Finds the times of day across which the jobs' time limits hardly ever reach. */
public final class DrainFinder {
  private static final long STEP = 15 * Durations.MINUTE;
  private static final int STEPS = (int) (Durations.DAY / STEP);

  /**
   * At a drain, at most this part as many jobs are due to run on as an hour later and three hours
   * before.
   */
  private static final double DIP = 0.4;

  /** With so many of those on as many days, such a dip is no chance. */
  private static final int FEWEST = 60;

  /** On either side of a change. */
  private static final int FEWEST_DRAINS = 30;

  private DrainFinder() {}

  /** By the site's clock, or by UTC where the dips are deeper in that. */
  public static Optional<Rule> rule(History history) {
    if (!history.jobs.has(JobFields.LIMIT)) {
      return Optional.empty();
    }
    StepFunction booked = booked(history, job -> 1);
    return Stream.of(false, true)
        .flatMap(utc -> rule(history, booked, utc).stream())
        .reduce((local, utc) -> utc.evidence() > local.evidence() ? utc : local);
  }

  private static Optional<Rule> rule(History history, StepFunction booked, boolean utc) {
    double[][] reaching = new double[2][STEPS];
    ZoneId zone = utc ? ZoneOffset.UTC : history.jobs.clock().zone();
    for (long time = history.span.from() / STEP * STEP; time < history.lastArrival; time += STEP) {
      ZonedDateTime local = Instant.ofEpochMilli(time).atZone(zone);
      // The root keeps one day's flood of jobs from deciding.
      reaching[local.getDayOfWeek().getValue() > 5 ? 1 : 0][
              (int) (local.toLocalTime().toSecondOfDay() * Durations.SECOND / STEP)] +=
          Math.sqrt(booked.peak(time + Durations.MINUTE, time + Durations.MINUTE + 1));
    }
    int[] dips =
        IntStream.range(0, STEPS)
            .filter(
                step ->
                    depth(reaching[0], step) > 0
                        && IntStream.rangeClosed(-12, 12)
                            .allMatch(
                                near ->
                                    near == 0
                                        || depth(reaching[0], step + near)
                                            < depth(reaching[0], step) + (near > 0 ? 1e-9 : 0)))
            .toArray();
    if (dips.length == 0) {
      return Optional.empty();
    }
    List<String> times =
        Arrays.stream(dips)
            .mapToObj(step -> LocalTime.ofSecondOfDay(step * STEP / Durations.SECOND).toString())
            .toList();
    boolean weekends = Arrays.stream(dips).allMatch(step -> depth(reaching[1], step) > 0);
    PluginConfig step =
        PluginConfig.of(DailyTimes.ID)
            .with(DailyTimes.TIMES.key(), String.join(", ", times))
            .with(DailyTimes.UTC.key(), Boolean.toString(utc))
            .with(DailyTimes.WEEKENDS.key(), Boolean.toString(weekends));
    String statement =
        (weekends ? "Every day" : "On weekdays")
            + ", the machine is drained for "
            + Words.list(times)
            + (utc ? " UTC" : "")
            + ": hardly a job starts whose time limit reaches past that.";
    return Optional.of(
        Rule.fact(
            "drain",
            "drain",
            statement,
            withSpares(history, step),
            Arrays.stream(dips).mapToDouble(dip -> depth(reaching[0], dip)).sum()));
  }

  /** A part of the machine may be exempt, and that part may have changed once. */
  private static List<PluginConfig> withSpares(History history, PluginConfig step) {
    var times = new DailyTimes(history.jobs.clock(), step.settings(), history.jobs::instant);
    long[] drains =
        LongStream.iterate(
                times.around(history.span.from()).to(),
                time -> time < history.lastArrival,
                time -> times.around(time).to())
            .toArray();
    StepFunction booked = booked(history, history::cores);
    double[] through =
        Arrays.stream(drains)
            .mapToDouble(time -> booked.peak(time + Durations.MINUTE, time + Durations.MINUTE + 1))
            .toArray();
    BiFunction<Integer, Integer, PluginConfig> between =
        (from, to) ->
            step.with(
                DailyTimes.SPARE.key(),
                Long.toString(Math.round(StatUtils.mean(through, from, to - from))));
    IntToDoubleFunction scatter =
        cut ->
            StatUtils.populationVariance(through, 0, cut) * cut
                + StatUtils.populationVariance(through, cut, through.length - cut)
                    * (through.length - cut);
    Optional<Integer> change =
        IntStream.range(FEWEST_DRAINS, through.length - FEWEST_DRAINS)
            .boxed()
            .min(Comparator.comparingDouble(scatter::applyAsDouble))
            .filter(
                cut ->
                    scatter.applyAsDouble(cut)
                        < 0.9 * StatUtils.populationVariance(through) * through.length);
    return change
        .map(
            cut ->
                List.of(
                    between.apply(0, cut).with(DailyTimes.UNTIL.key(), history.date(drains[cut])),
                    between
                        .apply(cut, through.length)
                        .with(DailyTimes.FROM.key(), history.date(drains[cut]))))
        .orElseGet(() -> List.of(between.apply(0, through.length)));
  }

  /**
   * What jobs hold by their time limits. A job that starts just after a drain does not reach past
   * it.
   */
  private static StepFunction booked(History history, IntUnaryOperator amount) {
    return StepFunction.of(
        history.byStart,
        job -> history.start[job] + 5 * Durations.MINUTE,
        job -> history.start[job] + Math.max(history.limit[job], 5 * Durations.MINUTE),
        amount);
  }

  /** The part by which a step lies below its surroundings, or 0 if that is no dip. */
  private static double depth(double[] reaching, int step) {
    IntToDoubleFunction at = offset -> reaching[Math.floorMod(step + offset, STEPS)];
    double around = Math.min(at.applyAsDouble(-12), at.applyAsDouble(4));
    return around >= FEWEST && at.applyAsDouble(0) <= Math.sqrt(DIP) * around
        ? 1 - at.applyAsDouble(0) / around
        : 0;
  }
}
