package org.schedwright.planning.internal.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.planning.internal.RentedNodes;
import org.schedwright.planning.internal.future.Future;
import org.schedwright.planning.internal.future.Resource;
import org.schedwright.study.Change;

/**
 * Replays single months at their full demand: on the planned machine, and on today's with rented
 * nodes.
 *
 * @param kept the wait that 95% of jobs stayed within, on the planned machine of the last month
 * @param rent for the whole horizon
 * @param keptByRent the same wait with rented nodes
 */
record Proof(double kept, double rent, double keptByRent, Change renting) {
  static final Setting<Double> CORE_RENT =
      Setting.money("coreRent", "Rent of a core-hour", 0.04)
          .usually(0, 0.2)
          .help("To set renting the peaks beside buying.");
  static final Setting<Double> GPU_RENT =
      Setting.money("gpuRent", "Rent of a GPU-hour", 2)
          .usually(0, 10)
          .help("With the cores that go with it.");
  private static final int DRAWS = 2;

  /**
   * @param breaks the month in which today's machine no longer keeps the promise
   * @param retired what today's machine has lost by a month
   */
  static Proof of(
      Futures futures,
      Purchases plan,
      Purchases retired,
      int breaks,
      long promise,
      Settings inputs) {
    int last = futures.horizon - 1;
    Change renting =
        futures.resources.stream()
            .map(resource -> rented(futures, resource, promise, inputs))
            .reduce(Change.of("with rented nodes", Map.of()), Change::then);
    List<Integer> months = IntStream.of(breaks, (breaks + last) / 2, last).boxed().toList();
    Stream<Supplier<ScenarioResult>> planned =
        IntStream.rangeClosed(1, DRAWS)
            .mapToObj(seed -> futures.month(last, 100 + seed, plan.machineIn(last)));
    Stream<Supplier<ScenarioResult>> rentals =
        months.stream()
            .map(
                month -> futures.month(month, 200 + month, retired.machineIn(month).then(renting)));
    List<ScenarioResult> runs = Futures.inParallel(Stream.concat(planned, rentals).toList());
    // Simpson's rule over the months from the break on, each less its week of warming up.
    double[] rents =
        runs.subList(DRAWS, runs.size()).stream()
            .mapToDouble(
                run ->
                    run.schedule().results().metrics().getOrDefault(RentedNodes.RENT, 0.0)
                        * Future.MONTH
                        / (run.jobs().lastSubmit()
                            - run.jobs().opening().orElse(run.jobs().firstSubmit())))
            .toArray();
    Function<List<ScenarioResult>, Double> p95 =
        some ->
            Waits.p95(
                some.stream()
                    .flatMap(run -> futures.months(run, last, 1).get(0).values().stream())
                    .toList());
    return new Proof(
        p95.apply(runs.subList(0, DRAWS)),
        (futures.horizon - breaks) * (rents[0] + 4 * rents[1] + rents[2]) / 6,
        p95.apply(runs.subList(runs.size() - 1, runs.size())),
        renting);
  }

  private static Change rented(Futures futures, Resource resource, long promise, Settings inputs) {
    Optional<NodeGroup> like =
        futures.machine.groups().stream()
            .filter(group -> group.gpus() > 0 == (resource == Resource.GPUS))
            .findFirst();
    int cores = like.map(NodeGroup::cores).orElse(64);
    int gpus = like.map(NodeGroup::gpus).orElse(0);
    double price = gpus > 0 ? gpus * inputs.get(GPU_RENT) : cores * inputs.get(CORE_RENT);
    return Change.adding(
        "",
        new PartConfig(
            resource.noun,
            new PluginConfig(
                RentedNodes.ID,
                Map.of(
                    RentedNodes.COUNT.key(),
                    Integer.toString(Math.min(1_000_000, 1 + 4 * futures.machine.cores() / cores)),
                    RentedNodes.CORES.key(),
                    Integer.toString(cores),
                    RentedNodes.GPUS.key(),
                    Integer.toString(gpus),
                    RentedNodes.PRICE.key(),
                    RentedNodes.PRICE.spell(price),
                    RentedNodes.AFTER.key(),
                    Durations.exact(
                        Durations.floorToSecond(
                            Math.max(0, promise * 4 / 5 - 5 * Durations.MINUTE)))))));
  }
}
