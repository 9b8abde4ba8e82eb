package org.schedwright.simulator.internal.nodes;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.platform.Gpus;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Placer;
import org.schedwright.simulator.internal.machine.Partitions;

/** Reads from the log what each job needs of nodes. A resource that no node has is not counted. */
final class Demands {
  private record Wish(int partition, String features, String gpuType, String reservation) {}

  private record Request(
      int partition,
      List<Integer> others,
      String features,
      String gpuType,
      String reservation,
      int cores,
      double nodes,
      double memory,
      double gpus) {}

  private final Map<Request, Optional<Shape>> byRequest = new HashMap<>();
  private final Map<Vacancies.Need, Vacancies> vacancies = new HashMap<>();
  private final NodeLoads loads;
  private final NodeGroup[] kindArray;
  private final Placing placing;
  private final int widestNode;
  private final BitSet[] ofPartition;
  private int shapes;

  private final Machine machine;
  private final NodeLayout layout;
  private final int gpuParts;
  private final IntFunction<String> reservations;
  private final List<NodeGroup> kinds;
  private final Jobs jobs;
  private final Partitions partitions;
  private final FreeResources idle;
  private final IntToDoubleFunction nodes;
  private final IntToDoubleFunction memory;
  private final IntToDoubleFunction gpus;
  private final IntFunction<String> features;
  private final IntFunction<String> gpuTypes;
  private final Map<Wish, BitSet> suitable = new HashMap<>();
  private final Map<String, Constraint> constraints = new HashMap<>();
  private boolean keepsNodeCounts;

  /** True on a pool with no partition or reservation, where a job's cores are all that counts. */
  private final boolean onlyCores;

  private final Map<Integer, Optional<Shape>> byCores = new HashMap<>();

  Demands(Machine machine, NodeLayout layout, Jobs jobs, Partitions partitions, NodeLoads loads) {
    this.layout = layout;
    onlyCores =
        machine.groups().isEmpty()
            && machine.partitions().isEmpty()
            && !jobs.fields().contains(JobFields.RESERVATION);
    kinds = layout.kinds();
    reservations = jobs.texts(JobFields.RESERVATION);
    gpuParts = NodeLayout.gpuParts(machine, jobs.fields());
    IntToDoubleFunction held = Gpus.held(field -> jobs.numbers(field, 0), machine);
    this.loads = loads;
    kindArray = kinds.toArray(NodeGroup[]::new);
    placing = new Placing(kinds.size());
    widestNode = kinds.stream().mapToInt(NodeGroup::cores).max().orElse(1);
    this.machine = machine;

    this.jobs = jobs;
    this.partitions = partitions;
    idle = FreeResources.of(kinds);
    IntToDoubleFunction spanned = jobs.numbers(JobFields.NODES, 0);
    IntToDoubleFunction least = jobs.numbers(JobFields.LEAST_NODES, 0);
    // A job that got more nodes than it asked for did not mind how many.
    nodes = job -> least.applyAsDouble(job) > 0 ? 0 : spanned.applyAsDouble(job);
    memory = jobs.numbers(JobFields.MEMORY, 0);
    gpus =
        kinds.stream().anyMatch(kind -> kind.gpus() > 0)
            ? job -> Math.round(gpuParts * held.applyAsDouble(job))
            : job -> 0;
    features =
        kinds.stream().allMatch(kind -> kind.features().isEmpty())
            ? job -> ""
            : jobs.texts(JobFields.FEATURES);
    gpuTypes = jobs.texts(JobFields.GPU_TYPE);
    keepNodeCounts(true);
    ofPartition =
        IntStream.range(-1, machine.partitions().size())
            .mapToObj(place -> suitable(new Wish(place, "", "", "")))
            .toArray(BitSet[]::new);
  }

  void keepNodeCounts(boolean keep) {
    keepsNodeCounts = keep && !machine.groups().isEmpty();
  }

  /** Empty if not even the idle machine could run the job. */
  Optional<Shape> of(int job) {
    return onlyCores
        ? byCores.computeIfAbsent(jobs.cores(job), unseen -> inFull(job))
        : inFull(job);
  }

  private Optional<Shape> inFull(int job) {
    var request =
        new Request(
            partitions.of(job),
            partitions.others(job),
            features.apply(job),
            gpuTypes.apply(job),
            reservations.apply(job),
            jobs.cores(job),
            nodes.applyAsDouble(job),
            memory.applyAsDouble(job),
            gpus.applyAsDouble(job));
    Optional<Shape> shape = byRequest.get(request);
    if (shape == null) {
      shape = demand(job).map(this::shape);
      byRequest.put(request, shape);
    }
    return shape;
  }

  Shape shape(Demand demand) {
    return new Shape(
        shapes++,
        demand,
        vacancies.computeIfAbsent(demand.need(), need -> new Vacancies(need, loads, kindArray)),
        widestNode);
  }

  int shapes() {
    return shapes;
  }

  private Optional<Demand> demand(int job) {
    int cores = jobs.cores(job);
    int gpuCount = (int) gpus.applyAsDouble(job);
    var wish =
        new Wish(
            partitions.of(job),
            features.apply(job),
            gpuCount == 0 ? "" : gpuTypes.apply(job),
            reservations.apply(job));
    List<BitSet> choices =
        Stream.concat(Stream.of(wish.partition), partitions.others(job).stream())
            .map(place -> suitable(new Wish(place, wish.features, wish.gpuType, wish.reservation)))
            .toList();
    var loose =
        new Demand.Fresh(
            kinds,
            union(choices),
            cores,
            0,
            (long) memory.applyAsDouble(job),
            gpuCount,
            partitions.get(wish.partition).whole(),
            false,
            constraint(wish.features),
            choices);
    int recorded =
        keepsNodeCounts
            ? (int)
                Math.min(
                    cores, Math.max(nodes.applyAsDouble(job), loose.constraint().countedNodes()))
            : 0;
    // Where the recorded count cannot be had, GPUs go on the fewest nodes, and other jobs on any.
    IntStream others =
        gpuCount == 0
            ? IntStream.of(0)
            : IntStream.rangeClosed(1, Math.min(Math.min(cores, gpuCount), kinds.size()));
    // The log does not say whether memory was asked for per core or per node.
    Stream<Demand> asRecorded =
        recorded > 0
            ? Stream.of(loose.over(recorded, false), loose.over(recorded, true))
            : Stream.empty();
    return Stream.concat(asRecorded, others.mapToObj(count -> loose.over(count, false)))
        .filter(
            demand ->
                placing
                    .choose(
                        demand,
                        demand.suitable(),
                        node -> idle.room(demand, node),
                        Placer.FIRST_FIT)
                    .exists())
        .findFirst();
  }

  /** A single set is not copied, so that jobs which share it are known to be alike. */
  private static BitSet union(List<BitSet> sets) {
    var all = new BitSet();
    sets.forEach(all::or);
    return sets.size() == 1 ? sets.get(0) : all;
  }

  /** Of all that the job may start in. Nobody may change the set. */
  BitSet partition(int job) {
    String reservation = reservations.apply(job);
    List<Integer> others = partitions.others(job);
    if (reservation.isEmpty() && others.isEmpty()) {
      return ofPartition[partitions.of(job) + 1];
    }
    return union(
        Stream.concat(Stream.of(partitions.of(job)), others.stream())
            .map(place -> suitable(new Wish(place, "", "", reservation)))
            .toList());
  }

  private BitSet suitable(Wish wanted) {
    return suitable.computeIfAbsent(
        wanted,
        wish -> {
          Map<NodeGroup, Boolean> verdicts = new HashMap<>();
          var set = new BitSet();
          IntStream.range(0, kinds.size())
              .filter(node -> verdicts.computeIfAbsent(kinds.get(node), kind -> suits(kind, wish)))
              .forEach(set::set);
          BitSet booked = wish.reservation.isEmpty() ? set : layout.booked(wish.reservation);
          set.and(booked.intersects(set) ? booked : set);
          return set;
        });
  }

  private boolean suits(NodeGroup kind, Wish wish) {
    return partitions.get(wish.partition).includes(kind)
        && (wish.gpuType.isEmpty()
            || kind.gpuType().isEmpty()
            || kind.gpuType().equalsIgnoreCase(wish.gpuType))
        && constraint(wish.features).anywhere().test(kind.features());
  }

  private Constraint constraint(String text) {
    return constraints.computeIfAbsent(text, Constraint::parse);
  }
}
