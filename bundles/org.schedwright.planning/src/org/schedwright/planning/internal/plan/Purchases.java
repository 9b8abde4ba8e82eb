package org.schedwright.planning.internal.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.model.Durations;
import org.schedwright.planning.internal.future.Future;
import org.schedwright.planning.internal.future.Resource;
import org.schedwright.study.Change;
import org.schedwright.study.NodeOffer;

/** The cheapest purchases that keep a promise: each as late as it can be, and for half a year. */
final class Purchases {
  private static final int MONTHS_EACH = 6;

  /**
   * No machine grows by more than this factor beyond its demand. If that will not do, nodes are not
   * what is lacking.
   */
  private static final double MOST = 3;

  /**
   * @param month of the delivery
   * @param count below 0 for nodes that are retired
   */
  record Order(int month, NodeOffer offer, int count) {
    double cost() {
      return Math.max(0, count) * offer.price();
    }
  }

  private final Futures futures;
  private final Map<Resource, NodeOffer> offers = new EnumMap<>(Resource.class);
  private final List<Order> orders = new ArrayList<>();

  /** For each resource, the first of the offers that has it is bought. */
  Purchases(Futures futures, List<NodeOffer> offered, List<Order> retirements) {
    this.futures = futures;
    offered.forEach(offer -> offers.putIfAbsent(resource(offer), offer));
    orders.addAll(retirements);
  }

  Resource resource(NodeOffer offer) {
    return futures.resources.size() == 1
        ? futures.resources.get(0)
        : offer.places(futures.machine).get(0).gpus() > 0 ? Resource.GPUS : Resource.CORES;
  }

  /** The cores or GPUs of one. */
  double size(NodeOffer offer) {
    if (futures.machine.groups().isEmpty()) {
      return 1;
    }
    return resource(offer) == Resource.CORES
        ? offer.cores(futures.machine)
        : Double.parseDouble(
            offer
                .differences()
                .getOrDefault("gpus", "" + offer.places(futures.machine).get(0).gpus()));
  }

  Optional<NodeOffer> offer(Resource resource) {
    return Optional.ofNullable(offers.get(resource));
  }

  double capacity(Resource resource, int month) {
    return Math.max(
        0.01,
        1
            + orders.stream()
                    .filter(order -> order.month <= month && resource(order.offer) == resource)
                    .mapToDouble(order -> order.count * size(order.offer))
                    .sum()
                / resource.of(futures.machine));
  }

  List<Order> bought() {
    return orders.stream()
        .filter(order -> order.count > 0)
        .collect(
            Collectors.toMap(
                order -> List.of(order.month, order.offer),
                order -> order,
                (one, other) -> new Order(one.month, one.offer, one.count + other.count),
                LinkedHashMap::new))
        .values()
        .stream()
        .toList();
  }

  double cost() {
    return orders.stream().mapToDouble(Order::cost).sum();
  }

  /**
   * @param lead the first month in which nodes can be there
   * @param budget for each year that has begun; 0 for no bound
   */
  void plan(Outcomes outcomes, double promise, int lead, double budget) {
    int month = lead;
    while (month < futures.horizon) {
      int from = month;
      IntToDoubleFunction late =
          later -> outcomes.lateShare(later, resource -> capacity(resource, later), promise);
      int worst =
          IntStream.range(from, Math.min(futures.horizon, from + MONTHS_EACH))
              .boxed()
              .max(Comparator.comparingDouble(late::applyAsDouble).thenComparing(later -> later))
              .orElse(from);
      double before = cost();
      while (late.applyAsDouble(from) > 0.05
          || cost() > before && late.applyAsDouble(worst) > 0.05) {
        Optional<Order> next =
            step(outcomes, from, worst, promise)
                .filter(order -> budget == 0 || cost() + order.cost() <= budget * (1 + from / 12));
        if (next.isEmpty()) {
          break;
        }
        orders.add(next.get());
      }
      month += cost() > before ? MONTHS_EACH : 1;
    }
  }

  /** The small purchase that spares most jobs in a month, for its price. */
  private Optional<Order> step(Outcomes outcomes, int delivery, int month, double promise) {
    ToDoubleFunction<Order> spared =
        order -> {
          Resource resource = resource(order.offer);
          double now = capacity(resource, month);
          DoubleUnaryOperator late =
              more ->
                  outcomes.late(resource, futures.load(resource, month), now + more, promise, 1);
          // One node may move no job across the promise, so the slope is taken over a twentieth at
          // least.
          double more =
              Math.max(0.05 * now, order.count * size(order.offer) / resource.of(futures.machine));
          return (late.applyAsDouble(0) - late.applyAsDouble(more))
              / (more * resource.of(futures.machine) / size(order.offer) * order.offer.price());
        };
    return offers.entrySet().stream()
        .filter(
            offer ->
                capacity(offer.getKey(), month)
                    < MOST * futures.load(offer.getKey(), month) / futures.load(offer.getKey(), 0))
        .map(
            offer ->
                new Order(
                    delivery,
                    offer.getValue(),
                    (int)
                        Math.max(
                            1, 0.01 * offer.getKey().of(futures.machine) / size(offer.getValue()))))
        .max(Comparator.comparingDouble(spared));
  }

  /** What makes today's machine into that of a month. */
  Change machineIn(int month) {
    Map<NodeOffer, Integer> counts =
        orders.stream()
            .filter(order -> order.month <= month)
            .collect(
                Collectors.toMap(Order::offer, Order::count, Integer::sum, LinkedHashMap::new));
    return counts.entrySet().stream()
        .filter(count -> count.getValue() != 0)
        .map(count -> count.getKey().bought(count.getValue(), 0, futures.site, futures.machine))
        .reduce(Change.of("as planned", Map.of()), Change::then);
  }

  /** For how many hours a machine like today's would run, if it drew what the new nodes do. */
  double addedMachineHours() {
    return bought().stream()
        .mapToDouble(
            order ->
                order.count
                    * (futures.machine.groups().isEmpty()
                        ? 1.0
                        : order.offer.cores(futures.machine))
                    / futures.machine.cores()
                    * (futures.horizon - order.month)
                    * Future.MONTH
                    / Durations.HOUR)
        .sum();
  }
}
