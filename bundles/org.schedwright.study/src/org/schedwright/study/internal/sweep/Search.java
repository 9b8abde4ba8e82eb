package org.schedwright.study.internal.sweep;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.analysis.MultivariateFunction;
import org.apache.commons.math3.optim.InitialGuess;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.SimpleBounds;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.nonlinear.scalar.ObjectiveFunction;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.CMAESOptimizer;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.SweepTable;
import org.schedwright.analysis.internal.goals.Requirement;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Metric;
import org.schedwright.simulator.RandomStreams;

/**
 * Tunes settings on the earlier jobs by CMA-ES, which needs no slope and copes with a rough
 * landscape. Several descents run side by side: for one objective from two starts, and for two with
 * five balances between them.
 */
final class Search {
  private static final double[] BALANCES = {0.02, 0.25, 0.5, 0.75, 0.98};
  private static final double STEP = 0.3;

  /** Above the cost of any point that meets the requirements. */
  private static final double INFEASIBLE = 1e6;

  private final SweepOptions options;
  private final List<Axis> axes;
  private final ScenarioVariants cases;
  private final HeldOut heldOut;
  private final SweepTable design;

  Search(
      SweepOptions options,
      List<Axis> axes,
      ScenarioVariants cases,
      HeldOut heldOut,
      SweepTable design) {
    this.options = options;
    this.axes = axes;
    this.cases = cases;
    this.heldOut = heldOut;
    this.design = design;
  }

  Object identity() {
    return List.of(axes.stream().map(Axis::values).toList(), heldOut.identity());
  }

  SweepTable run(
      Runs runs, int threads, Progress progress, Consumer<Supplier<SweepTable>> listener) {
    SweepTable.Point untuned = measure(runs, Map.of(), progress);
    if (untuned.metrics().isEmpty()) {
      return design.with(
          new SweepTable.Finding(
              "The scenario has no result. " + untuned.problem(), List.of(), List.of(), List.of()));
    }
    List<Metric> objectives =
        options.objectives.stream()
            .map(id -> Requirement.find(id, untuned.metrics().keySet()))
            .toList();
    int descents = objectives.size() == 1 ? 2 : BALANCES.length;
    List<Map<List<String>, SweepTable.Point>> tried =
        Stream.<Map<List<String>, SweepTable.Point>>generate(LinkedHashMap::new)
            .limit(descents)
            .toList();
    var steps = new AtomicInteger();
    Parallel.run(
        descents,
        threads,
        descent ->
            descend(
                descent,
                Math.max(1, options.points / descents),
                place -> {
                  List<String> values =
                      IntStream.range(0, axes.size())
                          .mapToObj(axis -> axes.get(axis).at(place[axis]))
                          .toList();
                  SweepTable.Point point =
                      measure(
                          runs,
                          table(List.of(values), List.of()).settings(0),
                          part ->
                              progress.report(Math.min(1, (double) steps.get() / options.points)));
                  steps.incrementAndGet();
                  synchronized (tried) {
                    tried.get(descent).put(values, point);
                  }
                  listener.accept(() -> table(tried));
                  return cost(
                      point, untuned, objectives, objectives.size() == 1 ? 1 : BALANCES[descent]);
                }));
    SweepTable table = table(tried);
    return heldOut.report(
        table, unbeaten(table, untuned, objectives), objectives, runs, threads, progress);
  }

  private void descend(int descent, int evaluations, MultivariateFunction cost) {
    int size = axes.size();
    DoubleFunction<double[]> all =
        value -> DoubleStream.generate(() -> value).limit(size).toArray();
    double[] start =
        descent % 2 == 1
            ? all.apply(0.5)
            : axes.stream()
                .mapToDouble(
                    axis ->
                        cases
                            .own
                            .find(axis.path())
                            .map(slot -> axis.placeOf(slot.value()))
                            .orElse(0.5))
                .toArray();
    new CMAESOptimizer(evaluations, 0, true, 0, 0, RandomStreams.of(descent, "search"), false, null)
        .optimize(
            new MaxEval(evaluations),
            new ObjectiveFunction(cost),
            GoalType.MINIMIZE,
            new InitialGuess(start),
            new SimpleBounds(all.apply(0), all.apply(1)),
            new CMAESOptimizer.Sigma(all.apply(STEP)),
            new CMAESOptimizer.PopulationSize(4 + (int) (3 * StrictMath.log(size))));
  }

  private SweepTable.Point measure(Runs runs, Map<String, String> settings, Progress progress) {
    Map<String, String> earlier = new HashMap<>(settings);
    earlier.put("workload.part.to", Integer.toString(options.earlier));
    return SweepTable.Point.mean(
        IntStream.range(0, options.variation.count())
            .mapToObj(
                draw ->
                    runs.measure(
                        () -> cases.spec(earlier, options.variation, draw),
                        options.extras,
                        progress))
            .toList(),
        options.variation.resamples());
  }

  /** 0 if it meets every requirement, and drops no more jobs than the untuned scenario. */
  private double excess(SweepTable.Point point, SweepTable.Point untuned) {
    double dropped = point.value(Metrics.DROPPED) - untuned.value(Metrics.DROPPED);
    return Double.isNaN(dropped)
        ? Double.POSITIVE_INFINITY
        : (Judge.dropsMore(point, untuned) ? dropped : 0)
            + options.requirements.stream()
                .mapToDouble(requirement -> requirement.excess(point))
                .sum();
  }

  /** Lower is better. */
  private static double badness(SweepTable.Point point, Metric metric) {
    return -Judge.merit(point.metrics(), metric);
  }

  /** Each objective counts against its untuned value. */
  private double cost(
      SweepTable.Point point, SweepTable.Point untuned, List<Metric> objectives, double balance) {
    double cost = 0;
    for (int i = 0; i < objectives.size(); i++) {
      double scale = Math.abs(untuned.value(objectives.get(i)));
      cost +=
          (i == 0 ? balance : 1 - balance)
              * badness(point, objectives.get(i))
              / (scale > 0 ? scale : 1);
    }
    double excess = Double.isNaN(cost) ? Double.POSITIVE_INFINITY : excess(point, untuned);
    return excess == 0 ? cost : INFEASIBLE * (1 + Math.min(excess, INFEASIBLE));
  }

  /** The feasible points that no other beats in every objective, from the best in the first. */
  private List<Integer> unbeaten(
      SweepTable table, SweepTable.Point untuned, List<Metric> objectives) {
    Metric last = objectives.get(objectives.size() - 1);
    List<Integer> front = new ArrayList<>();
    double best = Double.POSITIVE_INFINITY;
    for (int point :
        table.points().keySet().stream()
            .filter(one -> excess(table.point(one), untuned) == 0)
            .sorted(
                Comparator.<Integer>comparingDouble(
                        one -> badness(table.point(one), objectives.get(0)))
                    .thenComparingDouble(one -> badness(table.point(one), last)))
            .toList()) {
      if (badness(table.point(point), last) < best) {
        best = badness(table.point(point), last);
        front.add(point);
      }
    }
    return front;
  }

  /** In the order of the descents, so that it does not depend on the threads. */
  private SweepTable table(List<Map<List<String>, SweepTable.Point>> tried) {
    Map<List<String>, SweepTable.Point> all = new LinkedHashMap<>();
    synchronized (tried) {
      tried.forEach(all::putAll);
    }
    return table(List.copyOf(all.keySet()), List.copyOf(all.values()));
  }

  private SweepTable table(List<List<String>> values, List<SweepTable.Point> points) {
    SortedMap<Integer, SweepTable.Point> numbered = new TreeMap<>();
    points.forEach(point -> numbered.put(numbered.size(), point));
    return new SweepTable(
        design.name(),
        design.paths(),
        design.labels(),
        IntStream.range(0, axes.size())
            .mapToObj(axis -> values.stream().map(point -> point.get(axis)).toList())
            .toList(),
        true,
        numbered,
        SweepTable.Finding.NONE,
        "");
  }
}
