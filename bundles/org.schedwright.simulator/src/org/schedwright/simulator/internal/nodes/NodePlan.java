package org.schedwright.simulator.internal.nodes;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.internal.jobs.JobStates;
import org.schedwright.simulator.internal.jobs.WaitingLine;
import org.schedwright.simulator.internal.machine.RunTimeAssumption;

/** A plan on named nodes. The machine's vacancies tell which nodes are worth a look, and when. */
final class NodePlan implements Plan {
  private final Site site;
  private final JobStates jobs;
  private final WaitingLine queue;
  private final NodeSet nodes;
  private final RunTimeAssumption assumption;
  private final NodeTimelines timelines;
  private final StartBounds bounds;

  /** Where each job is that has been reserved or started since the reset. */
  private final Map<Integer, Allocation> places = new HashMap<>();

  private final Tournament rises = new Tournament();
  private final BitSet candidates = new BitSet();

  /** The candidates that could add no more, and whose next rise has not been looked for. */
  private final BitSet content = new BitSet();

  private final int[] worth;
  private long startsAtReset;
  private Allocation found = Allocation.NONE;

  NodePlan(
      Site site, JobStates jobs, WaitingLine queue, NodeSet nodes, RunTimeAssumption assumption) {
    this.assumption = assumption;
    this.site = site;
    this.jobs = jobs;
    this.queue = queue;
    this.nodes = nodes;
    timelines = new NodeTimelines(nodes.loads, jobs, assumption);
    bounds =
        new StartBounds(site, nodes, timelines, !jobs.hidesStandIns() && assumption.isExpected());
    worth = new int[nodes.count()];
  }

  @Override
  public void reset() {
    places.clear();
    timelines.reset();
    bounds.forget();
    startsAtReset = nodes.starts();
  }

  @Override
  public void abandon() {
    timelines.abandon();
  }

  @Override
  public void advance() {
    bounds.forget();
  }

  private int room(int job, Demand demand, int node, long start) {
    if (!nodes.calendar.isOpen(node, job, start, start + jobs.limit[job])) {
      return 0;
    }
    if (start == site.now() && !timelines.altered.get(node)) {
      return nodes.available.room(demand, node);
    }
    NodeTimeline timeline = timelines.of(node);
    timeline.measure(start, start + duration(job));
    return timeline.cores <= 0
        ? 0
        : demand.room(node, timeline.cores, timeline.memory, timeline.gpus);
  }

  private long nextRise(int job, Shape shape, int node, long after) {
    int least = shape.demand.leastCores(node, site.cores() - nodes.kinds.get(node).cores());
    NodeTimeline timeline = timelines.of(node);
    long usable =
        Math.max(
            timeline.earliest(after, duration(job), shape.vacancies, node, least),
            nodes.calendar.openFrom(node, job, after, after + jobs.limit[job]));
    return usable > after ? usable : timeline.nextChange(after);
  }

  /**
   * Between its rises a node's room can only shrink, so the sum of what each had at its last one is
   * an upper bound. Only when that is enough are they all looked at again.
   */
  @Override
  public long earliest(int job) {
    Shape shape = nodes.shapeOf(job);
    long time = beginSearch(job, shape);
    for (long total = 0; time != NEVER; time = rises.earliest()) {
      while (rises.earliest() <= time) {
        total += look(job, shape, rises.winner() + shape.vacancies.first, time);
      }
      if (total >= shape.demand.needed()) {
        long start = time;
        found = nodes.choose(job, candidates, start, node -> room(job, shape.demand, node, start));
        if (found.exists()) {
          return time;
        }
        total += reconsider(job, shape, time);
      }
    }
    return NEVER;
  }

  /** Returns the first time worth a look. */
  private long beginSearch(int job, Shape shape) {
    Vacancies vacancies = shape.vacancies;
    candidates.clear();
    content.clear();
    rises.load(nodes.times(vacancies));
    BitSet loosened = timelines.loosened;
    for (int node = loosened.nextSetBit(vacancies.first);
        node >= 0 && node < vacancies.end;
        node = loosened.nextSetBit(node + 1)) {
      if (shape.demand.suitable().get(node)) {
        rises.put(node - vacancies.first, Long.MIN_VALUE);
      }
    }
    rises.play();
    return nodes.calendar.enoughOpenFrom(
        job, shape, Math.max(site.now(), rises.earliest()), jobs.limit[job]);
  }

  /** Returns by how much the node's worth has changed. */
  private int look(int job, Shape shape, int node, long time) {
    int before = candidates.get(node) ? worth[node] : 0;
    worth[node] = shape.demand.worth(room(job, shape.demand, node, time));
    candidates.set(node, worth[node] > 0);
    boolean full = worth[node] == shape.demand.worth(nodes.kinds.get(node).cores());
    content.set(node, full);
    rises.set(node - shape.vacancies.first, full ? NEVER : nextRise(job, shape, node, time));
    return worth[node] - before;
  }

  /** After a try has failed. Returns by how much the sum has changed. */
  private long reconsider(int job, Shape shape, long time) {
    long change = 0;
    for (int node = candidates.nextSetBit(0); node >= 0; node = candidates.nextSetBit(node + 1)) {
      change += look(job, shape, node, time);
      if (content.get(node) && !shape.demand.takesAnyNodes()) {
        rises.set(node - shape.vacancies.first, nextRise(job, shape, node, time));
      }
    }
    return change;
  }

  @Override
  public void reserve(int job, long from, long to) {
    places.put(job, found);
    change(found, from, to, -1);
  }

  private void change(Allocation place, long from, long to, int sign) {
    timelines.change(place, site.now(), from, to, sign);
    if (sign > 0) {
      bounds.forget();
    }
  }

  private Allocation place(int job) {
    Allocation place = places.get(job);
    return place != null ? place : nodes.allocationBefore(job, startsAtReset);
  }

  @Override
  public long moveUp(int job, long reserved) {
    Allocation before = place(job);
    change(before, reserved, reserved + duration(job), 1);
    long start = Math.min(reserved, earliest(job));
    found = start < reserved ? found : before;
    reserve(job, start, start + duration(job));
    return start;
  }

  @Override
  public boolean mayStart(int job) {
    return jobs.expected[job] <= bounds.renew(nodes.shapeOf(job));
  }

  @Override
  public int nextToStart(int job) {
    for (int next = queue.nextWithin(job, bounds.byShape());
        next != Jobs.NONE;
        next = queue.nextWithin(queue.lastAlike(next), bounds.byShape())) {
      if (mayStart(next)) {
        return next;
      }
    }
    return Jobs.NONE;
  }

  @Override
  public boolean start(int job) {
    Shape shape = nodes.shapeOf(job);
    if (jobs.cores[job] > site.freeCores() || shape.vacancies.count() < shape.leastNodes) {
      return false;
    }
    long now = site.now();
    candidates.clear();
    candidates.or(timelines.loosened);
    candidates.and(shape.demand.suitable());
    candidates.or(shape.vacancies.vacant());
    found =
        nodes.choose(
            job,
            candidates,
            now,
            node -> nodes.available.cores()[node] == 0 ? 0 : room(job, shape.demand, node, now));
    if (!found.exists() || !nodes.available.holds(found)) {
      return false;
    }
    reserve(job, now, now + duration(job));
    return nodes.start(job, found);
  }

  @Override
  public boolean startReserved(int job) {
    return nodes.start(job, place(job));
  }

  @Override
  public void ended(int job) {
    change(place(job), site.now(), jobs.start[job] + duration(job), 1);
    places.remove(job);
  }

  @Override
  public long duration(int job) {
    return assumption.duration().applyAsLong(job);
  }

  /** The site may take any of what is free now, so none of that may be reserved. */
  @Override
  public boolean spares(int job) {
    return spares(job, nodes.available);
  }

  @Override
  public boolean sparesWithout(int job, int[] victims) {
    FreeResources free = nodes.available.copy();
    for (int victim : victims) {
      free.add(place(victim), 1);
      change(place(victim), site.now(), jobs.start[victim] + duration(victim), 1);
    }
    boolean spares = spares(job, free);
    for (int victim : victims) {
      change(place(victim), site.now(), jobs.start[victim] + duration(victim), -1);
    }
    return spares;
  }

  private boolean spares(int job, FreeResources free) {
    BitSet suitable = nodes.suitable(job);
    return timelines.altered.stream()
        .filter(node -> suitable.get(node) && free.cores()[node] != 0)
        .allMatch(
            node -> {
              NodeTimeline timeline = timelines.of(node);
              timeline.measure(site.now(), site.now() + duration(job));
              return timeline.cores >= free.cores()[node]
                  && timeline.memory >= free.memory()[node]
                  && timeline.gpus >= free.gpus()[node];
            });
  }

  @Override
  public void started(int job) {
    found = nodes.allocation(job);
    reserve(job, site.now(), site.now() + duration(job));
  }
}
