package org.schedwright.simulator.internal.nodes;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.internal.jobs.JobStates;
import org.schedwright.simulator.internal.machine.Profile;
import org.schedwright.simulator.internal.machine.RunTimeAssumption;

/** A plan on named nodes: a profile for each resource of each node. */
final class NodePlan implements Plan {
  /** When a node may next have more room. */
  private record Rise(long time, int node) {}

  private final Site site;
  private final JobStates jobs;
  private final NodeSet nodes;
  private final RunTimeAssumption assumption;
  private final Profile[] cores;
  private final Profile[] memory;
  private final Profile[] gpus;

  /** Where each running or reserved job is. */
  private final Map<Integer, Allocation> places = new HashMap<>();

  private Allocation found = Allocation.NONE;

  NodePlan(Site site, JobStates jobs, NodeSet nodes, RunTimeAssumption assumption) {
    this.assumption = assumption;
    this.site = site;
    this.jobs = jobs;
    this.nodes = nodes;
    cores = profiles(nodes.count());
    memory = profiles(nodes.count());
    gpus = profiles(nodes.count());
  }

  private static Profile[] profiles(int count) {
    return Stream.generate(Profile::new).limit(count).toArray(Profile[]::new);
  }

  @Override
  public void reset() {
    places.clear();
    for (int node = 0; node < cores.length; node++) {
      cores[node].reset(site.now(), nodes.available.cores()[node]);
      memory[node].reset(site.now(), nodes.available.memory()[node]);
      gpus[node].reset(site.now(), nodes.available.gpus()[node]);
    }
    RunningJobs running = assumption.running().get();
    for (int index = 0; index < running.size(); index++) {
      Allocation place = nodes.allocation(running.job(index));
      places.put(running.job(index), place);
      for (int i = 0; i < place.nodes().length; i++) {
        cores[place.nodes()[i]].append(running.expectedEnd(index), place.cores()[i]);
        memory[place.nodes()[i]].append(running.expectedEnd(index), place.memory()[i]);
        gpus[place.nodes()[i]].append(running.expectedEnd(index), place.gpus()[i]);
      }
    }
  }

  @Override
  public void advance() {
    for (int node = 0; node < cores.length; node++) {
      cores[node].advance(site.now());
      memory[node].advance(site.now());
      gpus[node].advance(site.now());
    }
  }

  private int room(int job, Demand demand, int node, long start) {
    long end = start + duration(job);
    int freeCores = cores[node].least(start, end);
    return freeCores <= 0 || !nodes.calendar.isOpen(node, job, start, start + jobs.limit[job])
        ? 0
        : demand.room(
            node, freeCores, memory[node].least(start, end), gpus[node].least(start, end));
  }

  private long nextRise(int job, Demand demand, int node, long after) {
    int least = demand.leastCores(node, site.cores() - nodes.kinds.get(node).cores());
    long usable =
        Math.max(
            cores[node].earliest(after, least, duration(job), NEVER),
            nodes.calendar.openFrom(node, job, after, after + jobs.limit[job]));
    return usable > after
        ? usable
        : Math.min(
            cores[node].nextChange(after),
            Math.min(memory[node].nextChange(after), gpus[node].nextChange(after)));
  }

  /**
   * Between its rises a node's room can only shrink, so the sum of what each had at its last one is
   * an upper bound. Only when that is enough are all nodes looked at again.
   */
  @Override
  public long earliest(int job) {
    Demand demand = nodes.demand(job);
    int[] worth = new int[cores.length];
    var rises = new PriorityQueue<Rise>(Comparator.comparingLong(Rise::time));
    demand.suitable().stream().forEach(node -> rises.add(new Rise(site.now(), node)));
    long total = 0;
    while (!rises.isEmpty() && rises.element().time != NEVER) {
      long time = rises.element().time;
      while (rises.element().time == time) {
        int node = rises.remove().node;
        total -= worth[node];
        worth[node] = demand.worth(room(job, demand, node, time));
        total += worth[node];
        rises.add(new Rise(nextRise(job, demand, node, time), node));
      }
      if (total >= demand.needed()) {
        found =
            nodes.choose(
                job,
                time,
                node -> {
                  int room = worth[node] == 0 ? 0 : room(job, demand, node, time);
                  worth[node] = demand.worth(room);
                  return room;
                });
        if (found.exists()) {
          return time;
        }
        total = Arrays.stream(worth).asLongStream().sum();
      }
    }
    return NEVER;
  }

  @Override
  public void reserve(int job, long from, long to) {
    places.put(job, found);
    change(found, from, to, -1);
  }

  private void change(Allocation place, long from, long to, int sign) {
    for (int i = 0; i < place.nodes().length; i++) {
      cores[place.nodes()[i]].release(from, to, sign * place.cores()[i]);
      memory[place.nodes()[i]].release(from, to, sign * place.memory()[i]);
      gpus[place.nodes()[i]].release(from, to, sign * place.gpus()[i]);
    }
  }

  private Allocation place(int job) {
    return places.getOrDefault(job, Allocation.NONE);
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
  public boolean start(int job) {
    if (jobs.cores[job] > site.freeCores()) {
      return false;
    }
    Demand demand = nodes.demand(job);
    long now = site.now();
    found =
        nodes.choose(
            job,
            now,
            node -> nodes.available.cores()[node] == 0 ? 0 : room(job, demand, node, now));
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
    long now = site.now();
    long end = now + duration(job);
    return nodes.suitable(job).stream()
        .allMatch(
            node ->
                free.cores()[node] == 0
                    || cores[node].least(now, end) >= free.cores()[node]
                        && memory[node].least(now, end) >= free.memory()[node]
                        && gpus[node].least(now, end) >= free.gpus()[node]);
  }

  @Override
  public void started(int job) {
    found = nodes.allocation(job);
    reserve(job, site.now(), site.now() + duration(job));
  }
}
