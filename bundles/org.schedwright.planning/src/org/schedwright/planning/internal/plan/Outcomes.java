package org.schedwright.planning.internal.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import org.apache.commons.math3.util.FastMath;
import org.apache.commons.math3.util.MathArrays;
import org.schedwright.model.Durations;
import org.schedwright.model.Parallel;
import org.schedwright.model.Span;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.planning.internal.future.Future;
import org.schedwright.planning.internal.future.PastWeeks;
import org.schedwright.planning.internal.future.Resource;
import org.schedwright.simulator.RandomStreams;

/**
 * The waits of any month at any load, from the stretches that were replayed at loads near it. Work
 * beyond what the machine can do piles up from month to month.
 */
final class Outcomes {
  private static final int PATHS = 200;

  /** A stretch counts less, the more its load differs by this logarithm of a factor. */
  private static final double NEAR = 0.07;

  /**
   * Sites change in ways that no log foretells, so a month's waits are unsure by at least this
   * logarithm of a factor.
   */
  private static final double LEAST_DRIFT = 0.2;

  /**
   * By month, the waits of each of many ways in which the future may go.
   *
   * @param breaks for each way, the first month whose usual waits break the promise, or the horizon
   */
  record Paths(double[][] p95, double[] meanWaits, double[] breaks) {}

  /** A machine's capacity over today's. */
  @FunctionalInterface
  interface Capacity {
    double at(Resource resource, int month);
  }

  private final Futures futures;
  private final List<Futures.Stretch> stretches;
  private final Map<Resource, Double> slopes = new EnumMap<>(Resource.class);

  /** What the replays' waits are multiplied by. It takes them half of the way to the record's. */
  private final double anchor;

  private final double drift;
  private final Map<Resource, Double> levelErrors = new EnumMap<>(Resource.class);

  /**
   * @param miss the logarithm of the factor by which the site's model misses unseen months
   */
  Outcomes(Futures futures, List<Futures.Stretch> stretches, double miss) {
    this.futures = futures;
    this.stretches = stretches;
    futures.resources.forEach(resource -> slopes.put(resource, slope(resource)));
    futures.resources.forEach(
        resource -> levelErrors.put(resource, futures.past.levelError(resource)));
    double replayed =
        Waits.mean(
            usual(
                resource ->
                    futures.growth.demand(resource, futures.past.end)
                        / futures.growth.demand(resource, futures.start(0) + Future.MONTH / 2)
                        * futures.load(resource, 0),
                1));
    double gap =
        Math.log((recorded(futures.past) + Durations.MINUTE) / (replayed + Durations.MINUTE));
    anchor = Double.isNaN(gap) ? 1 : Math.exp(gap / 2);
    drift = Math.sqrt(LEAST_DRIFT * LEAST_DRIFT + Math.pow(Math.min(0.4, miss), 2));
  }

  /** The mean wait of the last quarter, or NaN. */
  static double recorded(PastWeeks past) {
    return recorded(past.log, new Span(past.end - 13 * Durations.WEEK, past.end));
  }

  static double recorded(JobTable log, Span span) {
    LongColumn arrivals = log.arrivals();
    LongColumn starts = log.longs(JobFields.START);
    return StatUtils.mean(
        Rows.values(
            Rows.where(
                Rows.all(log.size()),
                job -> span.contains(arrivals.get(job)) && !starts.isMissing(job)),
            job -> Math.max(0, starts.get(job) - arrivals.get(job))));
  }

  /** By how many per cent waits rise for each per cent of load. */
  private double slope(Resource resource) {
    var line = new SimpleRegression();
    stretches.forEach(
        stretch ->
            stretch
                .months()
                .forEach(
                    month ->
                        line.addData(
                            Math.log(stretch.loads().getOrDefault(resource, 1.0)),
                            Math.log(
                                Durations.MINUTE
                                    + Objects.requireNonNull(month.get(resource)).mean()))));
    // Where the loads hardly differ, a typical slope stands in.
    double weight = 1 / (1 + Math.pow(line.getSlopeStdErr() / 2, 2));
    return Double.isNaN(weight)
        ? 4
        : Math.max(0.5, Math.min(12, weight * line.getSlope() + (1 - weight) * 4));
  }

  private double distance(Futures.Stretch stretch, Resource resource, double load) {
    return Math.log(Math.min(Futures.FULLEST, load) / stretch.loads().getOrDefault(resource, 1.0));
  }

  private double[] weights(Resource resource, double load) {
    return MathArrays.normalizeArray(
        stretches.stream()
            .mapToDouble(
                stretch -> Math.pow(1 + Math.pow(distance(stretch, resource, load) / NEAR, 2), -2))
            .toArray(),
        1);
  }

  private Waits carried(
      Futures.Stretch stretch,
      int month,
      Resource resource,
      double load,
      double factor,
      double backlog,
      double jobs) {
    return Objects.requireNonNull(
            stretch.months().get(month % stretch.months().size()).get(resource))
        .scaled(
            factor
                * FastMath.exp(
                    slopes.getOrDefault(resource, 0.0) * distance(stretch, resource, load)),
            backlog,
            jobs);
  }

  /** The jobs of a usual month: those of all near stretches, by their weights. */
  private List<Waits> usual(ToDoubleFunction<Resource> load, double factor) {
    return futures.resources.stream()
        .flatMap(resource -> usual(resource, load.applyAsDouble(resource), 1, factor, 0).stream())
        .toList();
  }

  private List<Waits> usual(
      Resource resource, double demand, double capacity, double factor, double backlog) {
    double[] weights = weights(resource, demand / capacity);
    int months = stretches.get(0).months().size();
    return IntStream.range(0, weights.length * months)
        .filter(i -> weights[i / months] > 0.005)
        .mapToObj(
            i ->
                carried(
                    stretches.get(i / months),
                    i,
                    resource,
                    demand / capacity,
                    factor,
                    backlog,
                    futures.jobs(resource, demand) * weights[i / months] / months))
        .toList();
  }

  /**
   * How many jobs of a resource wait longer than the promise in a usual month. All do on a machine
   * that cannot keep up.
   */
  double late(Resource resource, double demand, double capacity, double promise, double luck) {
    double overload = Math.max(0, demand / capacity / Futures.FULLEST - 1);
    return overload > 0
        ? futures.jobs(resource, demand) * (1 + overload)
        : usual(resource, demand, capacity, anchor * luck, 0).stream()
            .mapToDouble(waits -> waits.late(promise))
            .sum();
  }

  /** The part of all jobs that break the promise in a month, with the expected growth. */
  double lateShare(int month, ToDoubleFunction<Resource> capacity, double promise) {
    return lateShare(resource -> futures.load(resource, month), capacity, promise, 1);
  }

  private double lateShare(
      ToDoubleFunction<Resource> demand,
      ToDoubleFunction<Resource> capacity,
      double promise,
      double luck) {
    return futures.resources.stream()
            .mapToDouble(
                resource ->
                    late(
                        resource,
                        demand.applyAsDouble(resource),
                        capacity.applyAsDouble(resource),
                        promise,
                        luck))
            .sum()
        / futures.resources.stream()
            .mapToDouble(resource -> futures.jobs(resource, demand.applyAsDouble(resource)))
            .sum();
  }

  Paths paths(Capacity capacity, double promise) {
    var paths = new Paths(new double[futures.horizon][PATHS], new double[PATHS], new double[PATHS]);
    Parallel.run(PATHS, Parallel.cores(), path -> follow(path, capacity, promise, paths));
    return paths;
  }

  private void follow(int path, Capacity capacity, double promise, Paths paths) {
    RandomGenerator random = RandomStreams.of(path, "plan");
    double faster = random.nextGaussian();
    double more = random.nextGaussian();
    double luck = FastMath.exp(drift * random.nextGaussian());
    Map<Resource, Double> backlogs = new EnumMap<>(Resource.class);
    Map<Resource, Double> picks = new EnumMap<>(Resource.class);
    List<Waits> all = new ArrayList<>();
    paths.breaks[path] = futures.horizon;
    for (int month = 0; month < futures.horizon; month++) {
      int now = month;
      ToDoubleFunction<Resource> demand =
          resource ->
              futures.load(resource, now)
                  * FastMath.exp(
                      more * levelErrors.getOrDefault(resource, 0.0)
                          + faster * futures.growth.trend(resource).error() * (now + 0.5) / 12);
      List<Waits> own = new ArrayList<>();
      for (Resource resource : futures.resources) {
        double load = demand.applyAsDouble(resource) / capacity.at(resource, month);
        double before = backlogs.getOrDefault(resource, 0.0);
        backlogs.put(resource, Math.max(0, before + (load / Futures.FULLEST - 1) * Future.MONTH));
        if (month % stretches.get(0).months().size() == 0) {
          picks.put(resource, random.nextDouble());
        }
        own.add(
            carried(
                pick(resource, load, picks.getOrDefault(resource, 0.0)),
                month,
                resource,
                load,
                anchor * luck,
                (before + backlogs.getOrDefault(resource, 0.0)) / 2,
                futures.jobs(resource, demand.applyAsDouble(resource))));
      }
      paths.p95[month][path] = Waits.p95(own);
      all.addAll(own);
      if (paths.breaks[path] > month
          && lateShare(demand, resource -> capacity.at(resource, now), promise, luck) > 0.05) {
        paths.breaks[path] = month;
      }
    }
    paths.meanWaits[path] = Waits.mean(all);
  }

  private Futures.Stretch pick(Resource resource, double load, double draw) {
    double[] sums = weights(resource, load);
    Arrays.parallelPrefix(sums, Double::sum);
    return stretches.get(Math.min(sums.length - 1, Math.abs(Arrays.binarySearch(sums, draw) + 1)));
  }
}
