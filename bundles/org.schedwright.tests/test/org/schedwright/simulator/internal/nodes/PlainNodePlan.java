package org.schedwright.simulator.internal.nodes;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.simulator.Placer;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.internal.machine.Profile;

/**
 * The plain twin of {@link NodePlan}: a profile for each resource of each node, made afresh, and
 * every time tried on every node.
 */
final class PlainNodePlan {
  private final Site site;
  private final NodeSet nodes;
  private final IntToLongFunction limit;
  private final Profile[][] profiles;

  PlainNodePlan(Site site, NodeSet nodes, IntToLongFunction limit) {
    this.site = site;
    this.nodes = nodes;
    this.limit = limit;
    profiles = new Profile[nodes.count()][3];
    for (int node = 0; node < nodes.count(); node++) {
      int[] free = {
        nodes.available.cores()[node], nodes.available.memory()[node], nodes.available.gpus()[node]
      };
      for (int resource = 0; resource < 3; resource++) {
        profiles[node][resource] = new Profile();
        profiles[node][resource].reset(site.now(), free[resource]);
      }
    }
    RunningJobs running = site.running();
    IntStream.range(0, running.size())
        .forEach(
            i -> change(nodes.allocation(running.job(i)), running.expectedEnd(i), Plan.NEVER, 1));
  }

  private void change(Allocation place, long from, long to, int sign) {
    for (int i = 0; i < place.nodes().length; i++) {
      int[] amounts = {place.cores()[i], place.memory()[i], place.gpus()[i]};
      for (int resource = 0; resource < 3; resource++) {
        profiles[place.nodes()[i]][resource].release(from, to, sign * amounts[resource]);
      }
    }
  }

  /** Every node is offered. */
  static Allocation choose(Demand demand, IntUnaryOperator room, Placer rule) {
    int[] offered = demand.suitable().stream().filter(node -> room.applyAsInt(node) > 0).toArray();
    int[] rooms = Arrays.stream(offered).map(room).toArray();
    if (Arrays.stream(rooms).map(demand::worth).sum() < demand.needed()) {
      return Allocation.NONE;
    }
    var offer = new Placer.Offer(offered, rooms, demand.cores(), demand.nodeCount());
    return demand.fill(
        offer,
        IntStream.concat(Arrays.stream(rule.order(offer)), IntStream.range(0, offered.length))
            .distinct()
            .toArray());
  }

  private Allocation fit(int job, long start, Placer rule) {
    Demand demand = nodes.shapeOf(job).demand;
    return choose(
        demand,
        node -> {
          int[] least =
              Stream.of(profiles[node])
                  .mapToInt(profile -> profile.least(start, start + site.jobs().expected(job)))
                  .toArray();
          return least[0] > 0
                  && nodes.calendar.isOpen(node, job, start, start + limit.applyAsLong(job))
              ? demand.room(node, least[0], least[1], least[2])
              : 0;
        },
        rule);
  }

  boolean start(int job, Placer rule) {
    Allocation place = fit(job, site.now(), rule);
    change(place, site.now(), site.now() + site.jobs().expected(job), -1);
    return nodes.start(job, place);
  }

  /** On the nodes that are busiest now. */
  boolean reserve(int job) {
    Placer busiest =
        offer ->
            IntStream.range(0, offer.nodes().length)
                .boxed()
                .sorted(
                    Comparator.comparing(place -> nodes.available.cores()[offer.nodes()[place]]))
                .mapToInt(place -> place)
                .toArray();
    for (long time = site.now(); time != Plan.NEVER; time = nextChange(time)) {
      Allocation place = fit(job, time, busiest);
      if (place.exists()) {
        change(place, time, time + site.jobs().expected(job), -1);
        return true;
      }
    }
    return false;
  }

  private long nextChange(long after) {
    return Stream.of(profiles)
        .flatMap(Stream::of)
        .mapToLong(profile -> profile.nextChange(after))
        .reduce(nodes.nextOpening(after), Math::min);
  }
}
