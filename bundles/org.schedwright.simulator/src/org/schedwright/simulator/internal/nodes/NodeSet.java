package org.schedwright.simulator.internal.nodes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.MachineUse;
import org.schedwright.model.result.Placements;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.table.ColumnBuilder;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Nodes;
import org.schedwright.simulator.Placer;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.internal.jobs.JobStates;
import org.schedwright.simulator.internal.jobs.WaitingLine;
import org.schedwright.simulator.internal.machine.Hardware;
import org.schedwright.simulator.internal.machine.Partitions;
import org.schedwright.simulator.internal.machine.PoolPlan;
import org.schedwright.simulator.internal.machine.RunTimeAssumption;

/** Nodes with cores, memory and GPUs, and the jobs on them. */
public final class NodeSet implements Hardware, Nodes {
  /** So many expected times are kept in all vacancies together. */
  private static final int MOST_TIMES = 8_000_000;

  /** A job while it waits or runs. */
  private static final class Tenant {
    Shape shape;
    Allocation place = Allocation.NONE;
    long expectedEnd;
    long order;

    Tenant(Shape shape) {
      this.shape = shape;
    }
  }

  final List<NodeGroup> kinds;
  final NodeLoads loads;
  final FreeResources available;
  final NodeCalendar calendar;
  private final Site site;
  private final JobStates jobs;
  private final WaitingLine queue;
  private final NodeLayout layout;

  /** True for a pool that only ever closes as a whole, which one profile describes. */
  private final boolean undivided;

  private final Demands demands;
  final FreeResources idle;
  private final ResourceMeters meters;
  private final Placing placing;
  private final PlacementLog placements = new PlacementLog();
  private final Placer busiestFirst;
  private final Set<Vacancies> timed = new HashSet<>();
  private final BitSet scratch = new BitSet();
  private final List<ObjIntConsumer<BitSet>> confinements = new ArrayList<>();
  private final List<BiPredicate<Integer, BitSet>> guards = new ArrayList<>();

  /** The memory that jobs have held since their first suspension. */
  private final Map<Integer, Allocation> keptMemory = new HashMap<>();

  private @Nullable Tenant[] tenants = {};

  /**
   * By running job, its only node plus one, or else 0. A walk of the running jobs reads nothing
   * else.
   */
  private int[] soleNodes = {};

  private Placer placer = Placer.FIRST_FIT;
  private Allocation chosen = Allocation.NONE;
  private int free;
  private long starts;

  /** The job that gave up its nodes last, as it was then. */
  private int left = Jobs.NONE;

  private Allocation leftPlace = Allocation.NONE;
  private long leftOrder;

  public NodeSet(
      Site site, JobStates jobs, WaitingLine queue, Partitions partitions, Runnable onChange) {
    this.site = site;
    this.jobs = jobs;
    this.queue = queue;
    layout = NodeLayout.of(site.machine(), NodeLayout.gpuParts(site.machine(), jobs.fields()));
    kinds = layout.kinds();
    undivided =
        kinds.size() == 1
            && site.machine().groups().isEmpty()
            && site.machine().partitions().isEmpty();
    idle = FreeResources.of(kinds);
    loads = new NodeLoads(idle);
    available = loads.free;
    demands = new Demands(site.machine(), layout, jobs, partitions, loads);
    meters = new ResourceMeters(site.machine(), kinds);
    var losses = new NodeLosses(site, loads, job -> tenant(job).order);
    calendar =
        new NodeCalendar(
            site,
            kinds,
            stretch -> {
              losses.evict(stretch);
              onChange.run();
            },
            onChange,
            new SharedNodes(this, jobs));
    placing = new Placing(kinds.size());
    int[] freeCores = available.cores();
    busiestFirst =
        offer ->
            Sorting.sorted(
                Rows.all(offer.nodes().length), place -> freeCores[offer.nodes()[place]]);
    free = site.cores();
    site.onAdmission(
        job ->
            admit(job)
                ? Optional.empty()
                : Optional.of("its partition lacks the cores, memory, GPUs or features for it"));
    site.onCorrection(
        job -> {
          Tenant tenant = tenant(job);
          loads.forget(job, tenant.place, tenant.expectedEnd);
          expect(job, jobs.start[job]);
        });
  }

  /** Sets the calendar going, from the first arrival. */
  public void open(long opening) {
    layout.closures().forEach(stretch -> calendar.add(stretch, opening));
    if (site.machine().failures().meanUptime() > 0 && site.machine().nodes() > 0) {
      new RandomFailures(site, calendar).start(opening);
    }
  }

  public void placeBy(Placer rule, boolean keepNodeCounts) {
    placer = rule;
    demands.keepNodeCounts(keepNodeCounts);
  }

  private Tenant tenant(int job) {
    return Objects.requireNonNull(tenants[job]);
  }

  Shape shapeOf(int job) {
    return tenant(job).shape;
  }

  int shapes() {
    return demands.shapes();
  }

  @Override
  public int shape(int job) {
    return shapeOf(job).id;
  }

  Allocation allocation(int job) {
    return tenant(job).place;
  }

  long starts() {
    return starts;
  }

  /** Where a job runs or has just run, if it was among the first so many to start. */
  Allocation allocationBefore(int job, long count) {
    Tenant tenant = tenants[job];
    if (tenant != null && tenant.place.exists()) {
      return tenant.order < count ? tenant.place : Allocation.NONE;
    }
    return job == left && leftOrder < count ? leftPlace : Allocation.NONE;
  }

  long[] times(Vacancies vacancies) {
    if (!vacancies.hasTimes()
        && timed.add(vacancies)
        && (long) timed.size() * count() > MOST_TIMES) {
      timed.forEach(Vacancies::shrink);
      timed.clear();
      timed.add(vacancies);
    }
    return vacancies.times();
  }

  /**
   * A reservation goes on the nodes that are busiest now, which leaves the free ones to backfill.
   */
  Allocation choose(int job, BitSet among, long start, IntUnaryOperator room) {
    return placing.choose(
        shapeOf(job).demand, among, room, start > site.now() ? busiestFirst : placer);
  }

  private Allocation choose(int job, BitSet among, FreeResources from, Placer rule) {
    Demand demand = shapeOf(job).demand;
    return placing.choose(demand, among, node -> from.room(demand, node), rule);
  }

  boolean fits(int job, BitSet among, FreeResources from) {
    return choose(job, among, from, Placer.FIRST_FIT).exists();
  }

  /**
   * A job is kept off a node that will close before its limit, however soon it is expected to end.
   * The set holds until the next call.
   */
  BitSet open(int job, BitSet among) {
    scratch.clear();
    scratch.or(among);
    calendar.strikeOut(scratch, job, site.now(), site.now() + jobs.limit[job]);
    return confinements.isEmpty() ? scratch : confined(job, scratch);
  }

  private BitSet confined(int job, BitSet among) {
    confinements.forEach(rule -> rule.accept(among, job));
    return among;
  }

  @Override
  public void confine(ObjIntConsumer<BitSet> rule) {
    confinements.add(rule);
  }

  @Override
  public void guard(BiPredicate<Integer, BitSet> mayStart) {
    guards.add(mayStart);
  }

  private boolean isPermitted(int job, BitSet nodes) {
    return confined(job, (BitSet) nodes.clone()).equals(nodes)
        && guards.stream().allMatch(guard -> guard.test(job, nodes));
  }

  @Override
  public BitSet of(int job) {
    return allocation(job).nodeSet();
  }

  boolean hasVacancies(int job) {
    Shape shape = shapeOf(job);
    return jobs.cores[job] <= free && shape.vacancies.count() >= shape.leastNodes;
  }

  @Override
  public boolean fits(int job) {
    if (undivided) {
      return jobs.cores[job] <= free && openFrom(job, site.now()) == site.now();
    }
    Shape shape = shapeOf(job);
    return hasVacancies(job)
        && (shape.demand.nodeCount() > 0
                && shape.demand.takesAnyNodes()
                && confinements.isEmpty()
                && !calendar.closesBefore(site.now() + jobs.limit[job])
            || fits(job, open(job, shape.vacancies.vacant()), available));
  }

  @Override
  public boolean mayFit(int job, IntPredicate among) {
    if (!hasVacancies(job)) {
      return false;
    }
    Shape shape = shapeOf(job);
    BitSet vacant =
        calendar.closesBefore(site.now() + jobs.limit[job])
            ? open(job, shape.vacancies.vacant())
            : shape.vacancies.vacant();
    long worth = 0;
    for (int node = vacant.nextSetBit(0);
        node >= 0 && worth < shape.demand.needed();
        node = vacant.nextSetBit(node + 1)) {
      worth += among.test(node) ? shape.demand.worth(available.cores()[node]) : 0;
    }
    return worth >= shape.demand.needed();
  }

  @Override
  public boolean fitsWithout(int job, int[] victims, boolean suspended) {
    FreeResources after = available.copy();
    for (int victim : victims) {
      after.add(suspended ? allocation(victim).withoutMemory() : allocation(victim), 1);
    }
    return fits(job, open(job, suitable(job)), after);
  }

  @Override
  public boolean isWithinReach(int job) {
    if (calendar.lost.isEmpty()) {
      return true;
    }
    Shape shape = shapeOf(job);
    if (shape.reachKnownAt != calendar.changes) {
      var kept = (BitSet) suitable(job).clone();
      kept.andNot(calendar.lost);
      shape.withinReach = fits(job, kept, idle);
      shape.reachKnownAt = calendar.changes;
    }
    return shape.withinReach;
  }

  /** Starts the job exactly there, if that is free and open. */
  boolean start(int job, Allocation place) {
    boolean possible = place.exists() && available.holds(place);
    for (int node : place.nodes()) {
      possible &= calendar.isOpen(node, job, site.now(), site.now() + jobs.limit[job]);
    }
    possible =
        possible
            && (confinements.isEmpty() && guards.isEmpty() || isPermitted(job, place.nodeSet()));
    if (possible) {
      chosen = place;
      site.start(job);
    }
    return possible;
  }

  @Override
  public boolean start(int job, BitSet among) {
    if (!hasVacancies(job)) {
      return false;
    }
    BitSet open = open(job, shapeOf(job).vacancies.vacant());
    open.and(among);
    return start(job, choose(job, open, available, placer));
  }

  @Override
  public double take(int job) {
    Allocation place =
        chosen.exists()
            ? chosen
            : choose(job, open(job, shapeOf(job).vacancies.vacant()), available, placer);
    chosen = Allocation.NONE;
    if (!place.exists()) {
      throw new IllegalStateException("Job " + job + " does not fit the free nodes");
    }
    tenant(job).place = place;
    tenant(job).order = starts++;
    soleNodes[job] = place.nodes().length == 1 ? place.nodes()[0] + 1 : 0;
    book(place, 1);
    expect(job, site.now());
    double speed = Double.MAX_VALUE;
    for (int node : place.nodes()) {
      speed = Math.min(speed, kinds.get(node).speed());
    }
    return speed;
  }

  private void expect(int job, long start) {
    Tenant tenant = tenant(job);
    tenant.expectedEnd = start + jobs.expected[job];
    loads.expect(job, tenant.place, tenant.expectedEnd);
  }

  private void book(Allocation place, int sign) {
    loads.book(place, -sign);
    meters.add(site.now(), place, sign);
    for (int cores : place.cores()) {
      free -= sign * cores;
    }
  }

  @Override
  public void release(int job, boolean suspended) {
    Tenant tenant = tenant(job);
    Allocation place = tenant.place;
    placements.add(job, place);
    left = job;
    leftPlace = place;
    leftOrder = tenant.order;
    soleNodes[job] = 0;
    tenant.place = Allocation.NONE;
    loads.forget(job, place, tenant.expectedEnd);
    book(suspended ? place.withoutMemory() : place, -1);
    if (suspended) {
      keptMemory.putIfAbsent(job, place.onlyMemory());
      tenant.shape = demands.shape(Demand.Pinned.to(place));
    } else {
      drop(job);
    }
  }

  @Override
  public void drop(int job) {
    Allocation kept = keptMemory.isEmpty() ? null : keptMemory.remove(job);
    if (kept != null) {
      book(kept, -1);
    }
    if (job < tenants.length) {
      tenants[job] = null;
    }
  }

  /** Readies a job that starts afresh. False if it could never run. */
  public boolean admit(int job) {
    if (job >= tenants.length) {
      tenants = Arrays.copyOf(tenants, ColumnBuilder.capacity(job));
      soleNodes = Arrays.copyOf(soleNodes, tenants.length);
    }
    tenants[job] = demands.of(job).map(Tenant::new).orElse(null);
    return tenants[job] != null;
  }

  @Override
  public WaitCause obstacle(int job) {
    return obstacles().cause(job);
  }

  public NodeObstacles obstacles() {
    return new NodeObstacles(site, jobs, this);
  }

  @Override
  public int freeCores() {
    return free;
  }

  @Override
  public Plan plan(RunTimeAssumption assumption) {
    return undivided
        ? new PoolPlan(site, assumption, this::openFrom)
        : new NodePlan(site, jobs, queue, this, assumption);
  }

  private long openFrom(int job, long start) {
    return calendar.openFrom(0, job, start, start + jobs.limit[job]);
  }

  @Override
  public BitSet suitable(int job) {
    return shapeOf(job).demand.suitable();
  }

  @Override
  public MachineUse use() {
    return new MachineUse(
        site.machine(),
        calendar.absentCores.build(),
        calendar.closedCores.build(),
        meters.resources());
  }

  public Placements placements(Attempts attempts) {
    return placements.build(attempts);
  }

  @Override
  public int count() {
    return kinds.size();
  }

  @Override
  public BitSet partition(int job) {
    return (BitSet) demands.partition(job).clone();
  }

  @Override
  public BitSet usable(int job, long start) {
    var usable = (BitSet) suitable(job).clone();
    calendar.strikeOut(usable, job, start, start + jobs.limit[job]);
    return usable;
  }

  @Override
  public long nextOpening(long after) {
    return calendar.nextOpening(after);
  }

  @Override
  public boolean runsOn(int job, BitSet some) {
    if (soleNodes[job] > 0) {
      return some.get(soleNodes[job] - 1);
    }
    Tenant tenant = tenants[job];
    for (int node : (tenant == null ? Allocation.NONE : tenant.place).nodes()) {
      if (some.get(node)) {
        return true;
      }
    }
    return false;
  }

  /** The running jobs are walked while that is cheaper than asking each node. */
  @Override
  public int nextOn(BitSet some, int from) {
    RunningJobs running = site.running();
    int size = running.size();
    int until = Math.min(size, from + 3 * some.cardinality() + 1);
    for (int i = from; i < until; i++) {
      if (runsOn(running.job(i), some)) {
        return i;
      }
    }
    return until >= size ? size : loads.firstAfter(running, until - 1, some);
  }

  @Override
  public long soonest(int job, BitSet among) {
    Shape shape = shapeOf(job);
    return shape.vacancies.kth(times(shape.vacancies), among, shape.leastNodes);
  }

  @Override
  public BitSet place(int job, BitSet among, int ended) {
    Shape shape = shapeOf(job);
    if (ended == 0) {
      scratch.clear();
      scratch.or(shape.vacancies.vacant());
      scratch.and(among);
      return choose(job, scratch, available, placer).nodeSet();
    }
    RunningJobs byEnd = site.running();
    long end = byEnd.expectedEnd(ended - 1);
    int last = byEnd.job(ended - 1);
    BitSet vacant = shape.vacancies.vacantBy(times(shape.vacancies), end, among);
    return placing
        .choose(
            shape.demand, vacant, node -> loads.roomAfter(shape.demand, node, end, last), placer)
        .nodeSet();
  }
}
