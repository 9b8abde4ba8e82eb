package org.schedwright.prediction.internal.predictors;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.schedwright.model.Durations;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.JobFacts;
import org.schedwright.simulator.RunContext;

/** What regression knows of a job, each figure brought to about -1 to 1. */
final class UserFeatures {
  static final int COUNT = 17;

  /** How many jobs of the same request and size are remembered. */
  private static final int ALIKE = 5;

  /** The run time that {@link #scale} takes to 0. */
  private static final double TYPICAL = 10 * Durations.MINUTE;

  private static final double SPREAD = 4;

  private static final class User {
    private final double[] recent = new double[3];
    private final Map<Long, Double> lastByRequest = new HashMap<>();
    private final Map<List<Long>, Deque<Double>> alike = new HashMap<>();
    private double mean;
    private double cores;
    private int ended;
    private long lastEnd;
  }

  private final RunContext context;
  private final JobFacts jobs;
  private final IntUnaryOperator codes;
  private final Map<Integer, User> users = new HashMap<>();

  UserFeatures(RunContext context) {
    this.context = context;
    jobs = context.jobs();
    codes = jobs.codes(JobFields.USER);
  }

  /** Logarithmic, so that minutes and days both count. */
  static double scale(double millis) {
    return StrictMath.log(Math.max(Durations.SECOND, millis) / TYPICAL);
  }

  static double duration(double scaled) {
    return Math.min(Durations.MAX, TYPICAL * StrictMath.exp(scaled));
  }

  private User user(int job) {
    return users.computeIfAbsent(codes.applyAsInt(job), unseen -> new User());
  }

  double[] of(int job) {
    User user = user(job);
    long request = jobs.requestedTime(job);
    double asked = request == LongColumn.MISSING ? 0 : scale(request);
    double cores = StrictMath.log(jobs.cores(job));
    Double same = user.lastByRequest.get(request);
    double day = 2 * Math.PI * Math.floorMod(context.now(), Durations.DAY) / Durations.DAY;
    double week = 2 * Math.PI * Math.floorMod(context.now(), Durations.WEEK) / Durations.WEEK;
    double[] like =
        user
            .alike
            .getOrDefault(List.of(request, (long) jobs.cores(job)), new ArrayDeque<>())
            .stream()
            .mapToDouble(run -> run)
            .sorted()
            .toArray();
    double fallback = same == null ? user.mean : same;
    return new double[] {
      like.length == 0 ? fallback / SPREAD : like[like.length / 2] / SPREAD,
      like.length == 0 ? fallback / SPREAD : like[0] / SPREAD,
      (double) like.length / ALIKE,
      asked / SPREAD,
      user.recent[0] / SPREAD,
      user.recent[1] / SPREAD,
      user.recent[2] / SPREAD,
      user.mean / SPREAD,
      same == null ? 0 : same / SPREAD,
      same == null ? 1 : 0,
      cores / SPREAD,
      user.ended == 0 ? 0 : Math.abs(cores - user.cores) / SPREAD,
      user.ended == 0 ? 2 : scale(context.now() - user.lastEnd) / SPREAD,
      StrictMath.sin(day) / 2,
      StrictMath.cos(day) / 2,
      StrictMath.sin(week) / 2,
      StrictMath.cos(week) / 2
    };
  }

  void ended(int job) {
    User user = user(job);
    double run = scale(jobs.runTime(job));
    System.arraycopy(user.recent, 0, user.recent, 1, user.recent.length - 1);
    Arrays.fill(user.recent, 0, user.ended == 0 ? user.recent.length : 1, run);
    user.mean += (run - user.mean) / Math.min(20, ++user.ended);
    user.cores = StrictMath.log(jobs.cores(job));
    user.lastEnd = context.now();
    Deque<Double> like =
        user.alike.computeIfAbsent(
            List.of(jobs.requestedTime(job), (long) jobs.cores(job)), unseen -> new ArrayDeque<>());
    like.add(run);
    if (like.size() > ALIKE) {
      like.remove();
    }
    user.lastByRequest.merge(jobs.requestedTime(job), run, (old, latest) -> (old + latest) / 2);
  }
}
