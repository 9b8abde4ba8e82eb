package org.schedwright.simulator.internal.nodes;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.model.internal.waits.WaitCause;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.result.MachineUse;
import org.schedwright.model.table.ColumnBuilder;
import org.schedwright.model.table.Sorting;
import org.schedwright.simulator.Nodes;
import org.schedwright.simulator.Placer;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.internal.jobs.JobStates;
import org.schedwright.simulator.internal.machine.Hardware;
import org.schedwright.simulator.internal.machine.Partitions;
import org.schedwright.simulator.internal.machine.RunTimeAssumption;

/** Nodes with cores, memory and GPUs, and the jobs on them. */
public final class NodeSet implements Hardware, Nodes {
  final List<NodeGroup> kinds;
  final FreeResources available;
  final NodeCalendar calendar;

  private final Site site;
  private final Runnable onChange;
  private final JobStates jobs;
  private final NodeLayout layout;
  private final Demands wishes;
  private final FreeResources idle;
  private final ResourceMeters meters;
  private final int widestNode;

  /** By job, while it waits or runs. */
  private @Nullable Demand[] demands = {};

  private Allocation[] allocations = {};

  /** In the order of their starts. */
  private final Set<Integer> running = new LinkedHashSet<>();

  /** The memory that jobs have held since their first suspension. */
  private final Map<Integer, Allocation> keptMemory = new HashMap<>();

  private final Map<Integer, Integer> nodeLosses = new HashMap<>();

  /** Holds until a node opens or closes. */
  private final Map<Integer, Boolean> withinReach = new HashMap<>();

  private boolean anyLost;
  private Placer placer = Placer.FIRST_FIT;
  private Allocation chosen = Allocation.NONE;
  private int free;

  public NodeSet(Site site, JobStates jobs, Partitions partitions, Runnable onChange) {
    this.onChange = onChange;
    this.site = site;
    this.jobs = jobs;
    layout = NodeLayout.of(site.machine());
    kinds = layout.kinds();
    idle = FreeResources.of(kinds);
    available = idle.copy();
    wishes = new Demands(site.machine(), kinds, jobs, partitions);
    meters = new ResourceMeters(site.machine(), kinds);
    calendar = new NodeCalendar(site, kinds, this::closing, this::calendarChanged);
    free = site.cores();
    widestNode = kinds.stream().mapToInt(NodeGroup::cores).max().orElse(0);
    site.onAdmission(
        job ->
            admit(job)
                ? Optional.empty()
                : Optional.of("its partition lacks the cores, memory, GPUs or features for it"));
  }

  /** Sets the calendar going, from the first arrival. */
  public void open(long opening) {
    layout.closures().forEach(stretch -> calendar.add(stretch, opening));
    if (site.machine().failures().meanUptime() > 0 && site.machine().nodes() > 0) {
      new RandomFailures(site, calendar).start(opening);
    }
  }

  private void closing(NodeLayout.Stretch stretch) {
    List<Integer> hit =
        !stretch.closure().kind().stopsJobs()
            ? List.of()
            : running.stream()
                .filter(
                    job ->
                        Arrays.stream(allocation(job).nodes())
                            .anyMatch(node -> node >= stretch.low() && node < stretch.high()))
                .toList();
    for (int job : hit) {
      if (nodeLosses.merge(job, 1, Integer::sum) > site.machine().failures().requeues()) {
        site.fail(job, "lost a node");
      } else {
        site.requeue(job, "lost a node");
      }
    }
    calendarChanged();
  }

  private void calendarChanged() {
    withinReach.clear();
    anyLost = IntStream.range(0, count()).anyMatch(calendar::isLost);
    onChange.run();
  }

  public void placeBy(Placer rule, boolean keepNodeCounts) {
    placer = rule;
    wishes.keepNodeCounts(keepNodeCounts);
  }

  Demand demand(int job) {
    return Objects.requireNonNull(demands[job]);
  }

  Allocation allocation(int job) {
    return allocations[job];
  }

  /** Places a job on those of the given nodes that have room. */
  static Allocation choose(Demand demand, BitSet among, IntUnaryOperator room, Placer rule) {
    int[] nodes = new int[among.cardinality()];
    int[] rooms = new int[nodes.length];
    int count = 0;
    long worth = 0;
    for (int node = among.nextSetBit(0); node >= 0; node = among.nextSetBit(node + 1)) {
      nodes[count] = node;
      rooms[count] = room.applyAsInt(node);
      worth += demand.worth(rooms[count]);
      count += rooms[count] > 0 ? 1 : 0;
    }
    if (worth < demand.needed()) {
      return Allocation.NONE;
    }
    var offer =
        new Placer.Offer(
            Arrays.copyOf(nodes, count),
            Arrays.copyOf(rooms, count),
            demand.cores(),
            demand.nodeCount());
    return demand.fill(
        offer,
        completed(count == 1 || rule == Placer.FIRST_FIT ? new int[0] : rule.order(offer), count));
  }

  private static int[] completed(int[] preferred, int count) {
    int[] order = new int[count];
    boolean[] listed = new boolean[count];
    int size = 0;
    for (int i = 0; i < preferred.length + count; i++) {
      int place = i < preferred.length ? preferred[i] : i - preferred.length;
      if (!listed[place]) {
        listed[place] = true;
        order[size++] = place;
      }
    }
    return order;
  }

  /**
   * A reservation goes on the nodes that are busiest now, which leaves the free ones to backfill.
   */
  Allocation choose(int job, long start, IntUnaryOperator room) {
    Placer busiestFirst =
        offer ->
            Sorting.sorted(
                Placer.FIRST_FIT.order(offer), place -> available.cores()[offer.nodes()[place]]);
    return choose(demand(job), suitable(job), room, start > site.now() ? busiestFirst : placer);
  }

  private Allocation choose(int job, FreeResources from, IntPredicate open, Placer rule) {
    Demand demand = demand(job);
    return choose(
        demand,
        demand.suitable(),
        node -> {
          int room = from.room(demand, node);
          return room > 0 && open.test(node) ? room : 0;
        },
        rule);
  }

  private boolean fits(int job, FreeResources from, IntPredicate open) {
    return choose(job, from, open, Placer.FIRST_FIT).exists();
  }

  /**
   * A job is kept off a node that will close before its limit, however soon it is expected to end.
   */
  private IntPredicate openFor(int job, long start) {
    return node -> calendar.isOpen(node, job, start, start + jobs.limit[job]);
  }

  @Override
  public boolean fits(int job) {
    return jobs.cores[job] <= free && fits(job, available, openFor(job, site.now()));
  }

  @Override
  public boolean fitsWithout(int job, int[] victims, boolean suspended) {
    FreeResources after = available.copy();
    for (int victim : victims) {
      after.add(suspended ? allocation(victim).withoutMemory() : allocation(victim), 1);
    }
    return fits(job, after, openFor(job, site.now()));
  }

  @Override
  public boolean isWithinReach(int job) {
    return !anyLost
        || withinReach.computeIfAbsent(
            job, unseen -> fits(job, idle, node -> !calendar.isLost(node)));
  }

  /** Starts the job exactly there, if that is free and open. */
  boolean start(int job, Allocation place) {
    if (!place.exists()
        || !available.holds(place)
        || !Arrays.stream(place.nodes()).allMatch(openFor(job, site.now()))) {
      return false;
    }
    chosen = place;
    site.start(job);
    return true;
  }

  @Override
  public boolean start(int job, BitSet among) {
    return jobs.cores[job] <= free
        && start(job, choose(job, available, openFor(job, site.now()).and(among::get), placer));
  }

  @Override
  public double take(int job) {
    Allocation place =
        chosen.exists() ? chosen : choose(job, available, openFor(job, site.now()), placer);
    chosen = Allocation.NONE;
    if (!place.exists()) {
      throw new IllegalStateException("Job " + job + " does not fit the free nodes");
    }
    running.add(job);
    allocations[job] = place;
    book(place, 1);
    return Arrays.stream(place.nodes())
        .mapToDouble(node -> kinds.get(node).speed())
        .min()
        .orElse(1);
  }

  private void book(Allocation place, int sign) {
    available.add(place, -sign);
    meters.add(site.now(), place, sign);
    free -= sign * Arrays.stream(place.cores()).sum();
  }

  @Override
  public void release(int job, boolean suspended) {
    Allocation place = allocation(job);
    running.remove(job);
    allocations[job] = Allocation.NONE;
    book(suspended ? place.withoutMemory() : place, -1);
    if (suspended) {
      keptMemory.putIfAbsent(job, place.onlyMemory());
      demands[job] = Demand.Pinned.to(place);
      withinReach.remove(job);
    } else {
      drop(job);
    }
  }

  @Override
  public void drop(int job) {
    book(keptMemory.getOrDefault(job, Allocation.NONE), -1);
    keptMemory.remove(job);
    withinReach.remove(job);
    if (job < demands.length) {
      demands[job] = null;
    }
  }

  /** Readies a job that starts afresh. False if it could never run. */
  public boolean admit(int job) {
    if (job >= demands.length) {
      int known = demands.length;
      demands = Arrays.copyOf(demands, ColumnBuilder.capacity(job));
      allocations = Arrays.copyOf(allocations, demands.length);
      Arrays.fill(allocations, known, allocations.length, Allocation.NONE);
    }
    wishes.of(job).ifPresent(demand -> demands[job] = demand);
    return demands[job] != null;
  }

  @Override
  public WaitCause obstacle(int job) {
    long now = site.now();
    FreeResources judged = fits(job, available, node -> true) ? available : idle;
    if (fits(job, judged, openFor(job, now))) {
      return WaitCause.RESOURCES;
    }
    return fits(
            job,
            judged,
            node ->
                calendar
                    .barring(node, job, now, now + jobs.limit[job])
                    .allMatch(closure -> closure.kind() == Closure.Kind.RESERVATION))
        ? WaitCause.RESERVATION
        : WaitCause.OUTAGE;
  }

  /** The name of a closure that keeps the job off one of its nodes now. */
  public String closureBarring(int job, boolean reservation) {
    return suitable(job).stream()
        .boxed()
        .flatMap(node -> calendar.barring(node, job, site.now(), site.now() + jobs.limit[job]))
        .filter(closure -> reservation == (closure.kind() == Closure.Kind.RESERVATION))
        .map(Closure::name)
        .findFirst()
        .orElse("");
  }

  @Override
  public int freeCores() {
    return free;
  }

  @Override
  public Plan plan(RunTimeAssumption assumption) {
    return new NodePlan(site, jobs, this, assumption);
  }

  @Override
  public BitSet suitable(int job) {
    return demand(job).suitable();
  }

  @Override
  public MachineUse use() {
    return new MachineUse(
        site.machine(),
        calendar.absentCores.build(),
        calendar.closedCores.build(),
        meters.resources());
  }

  @Override
  public int count() {
    return kinds.size();
  }

  @Override
  public BitSet partition(int job) {
    return (BitSet) wishes.partition(job).clone();
  }

  @Override
  public BitSet usable(int job, long start) {
    var usable = (BitSet) suitable(job).clone();
    calendar.affected.stream().filter(openFor(job, start).negate()).forEach(usable::clear);
    return usable;
  }

  @Override
  public long nextOpening(long after) {
    return calendar.nextOpening(after);
  }

  @Override
  public boolean runsOn(int job, BitSet some) {
    for (int node : allocation(job).nodes()) {
      if (some.get(node)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public BitSet place(int job, BitSet among, int ended) {
    Demand demand = demand(job);
    var candidates = (BitSet) among.clone();
    candidates.and(demand.suitable());
    if ((long) candidates.cardinality() * widestNode < demand.cores()
        || candidates.cardinality() < demand.nodeCount()) {
      return new BitSet();
    }
    FreeResources then = ended == 0 ? available : available.copy();
    RunningJobs byEnd = site.running();
    for (int i = 0; i < ended; i++) {
      then.add(allocation(byEnd.job(i)), 1);
    }
    return choose(demand, candidates, node -> then.room(demand, node), placer).nodeSet();
  }
}
