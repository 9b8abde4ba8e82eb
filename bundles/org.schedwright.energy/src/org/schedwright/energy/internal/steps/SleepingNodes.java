package org.schedwright.energy.internal.steps;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.Nodes;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.Site;

/** A machine's nodes. A job waits for those on which the policy would put it. */
final class SleepingNodes extends Sleepers {
  private final Nodes nodes;
  private final int[] groups;
  private final BitSet exempt;
  private final int[] tenants;
  private final long[] since;

  /** Up and empty, the oldest first. */
  private final Set<Integer> idle = new LinkedHashSet<>();

  private final BitSet asleep = new BitSet();

  /**
   * Those that boot, and those that are kept for a job which waits for them, with the time until
   * which.
   */
  private final Map<Integer, Long> kept = new HashMap<>();

  private final BitSet barred = new BitSet();
  private final Map<Integer, int[]> places = new HashMap<>();
  private final Alarm booted;
  private final IntToDoubleFunction gpus;
  private long nextUp = Plan.NEVER;

  SleepingNodes(Site site, Timing timing, BitSet exempt) {
    super(site, timing);
    this.exempt = exempt;
    nodes = site.nodes().orElseThrow();
    List<NodeGroup> all = site.machine().groups();
    groups =
        IntStream.range(0, all.size())
            .flatMap(group -> IntStream.range(0, all.get(group).nodes()).map(node -> group))
            .toArray();
    tenants = new int[groups.length];
    since = new long[groups.length];
    gpus = site.jobs().numbers(JobFields.GPUS, 0);
    booted = site.alarm(() -> {});
    nodes.guard(this::mayStartOn);
  }

  @Override
  void open() {
    IntStream.range(0, groups.length).forEach(node -> rest(node, site.now()));
  }

  private void rest(int node, long time) {
    if (tenants[node] == 0 && !exempt.get(node) && !kept.containsKey(node)) {
      since[node] = time;
      idle.add(node);
    }
  }

  private void update() {
    if (nextUp <= site.now()) {
      for (int node :
          kept.keySet().stream()
              .filter(one -> kept.getOrDefault(one, 0L) <= site.now())
              .sorted()
              .toList()) {
        kept.remove(node);
        barred.clear(node);
        rest(node, site.now());
      }
      nextUp = kept.values().stream().mapToLong(time -> time).min().orElse(Plan.NEVER);
    }
    awaited &= site.queue().size() > 0;
    for (Iterator<Integer> oldest = idle.iterator();
        !awaited && oldest.hasNext();
        oldest.remove()) {
      int node = oldest.next();
      if (since[node] + timing.after() >= site.now()) {
        return;
      }
      asleep.set(node);
      barred.set(node);
    }
  }

  @Override
  boolean isReady(int job) {
    update();
    return barred.isEmpty()
        || !nodes.mayFit(job, node -> true)
        || !nodes.place(job, nodes.usable(job, site.now()), 0).intersects(barred);
  }

  /** Small jobs share the nodes that boot, until their cores or GPUs are spoken for. */
  @Override
  void wake(Collection<Integer> jobs) {
    var full = new BitSet();
    Map<Integer, Double> claimed = new HashMap<>();
    for (int job : jobs) {
      BitSet among = nodes.usable(job, site.now());
      among.andNot(full);
      BitSet place = nodes.place(job, among, 0);
      long up = place.stream().mapToLong(this::boot).max().orElse(0);
      place.stream()
          .forEach(
              node -> {
                NodeGroup group = site.machine().groups().get(groups[node]);
                double part =
                    Math.max(
                            (double) site.jobs().cores(job) / group.cores(),
                            gpus.applyAsDouble(job) / Math.max(1, group.gpus()))
                        / place.cardinality();
                full.set(node, claimed.merge(node, part, Double::sum) >= 1);
                if (up > site.now() && tenants[node] == 0) {
                  keep(node, up);
                }
              });
    }
  }

  private void keep(int node, long until) {
    idle.remove(node);
    barred.set(node);
    nextUp = Math.min(nextUp, kept.merge(node, until, Math::max));
  }

  /** Returns when it is up. */
  private long boot(int node) {
    if (asleep.get(node)) {
      asleep.clear(node);
      keep(node, rouse(groups[node], 1, since[node]));
      // While any job runs, its end breaks such a circle.
      awaited |= site.running().size() == 0;
    }
    return kept.getOrDefault(node, site.now());
  }

  @Override
  long nextUp() {
    update();
    return nextUp;
  }

  /**
   * A backfill may choose other nodes than the policy would by itself. Those that are down boot
   * now, and the job waits for them.
   */
  private boolean mayStartOn(int job, BitSet place) {
    update();
    if (!place.intersects(barred)) {
      return true;
    }
    long up = place.stream().mapToLong(this::boot).max().orElse(0);
    place.stream()
        .filter(node -> up > site.now() && tenants[node] == 0)
        .forEach(node -> keep(node, up));
    booted.set(up);
    return false;
  }

  @Override
  void started(int job) {
    if (awaited) {
      idle.forEach(node -> since[node] = Math.max(since[node], site.now() - timing.after()));
      awaited = false;
    }
    update();
    int[] place = nodes.of(job).stream().toArray();
    places.put(job, place);
    boolean early = false;
    for (int node : place) {
      tenants[node]++;
      idle.remove(node);
      if (asleep.get(node)) {
        asleep.clear(node);
        barred.clear(node);
        rouse(groups[node], 1, since[node]);
        early = true;
      }
    }
    unbooted += early ? 1 : 0;
  }

  @Override
  void ended(int job) {
    for (int node : Objects.requireNonNull(places.remove(job))) {
      tenants[node]--;
      rest(node, site.now());
    }
  }

  @Override
  void close() {
    IntStream.concat(asleep.stream(), idle.stream().mapToInt(node -> node))
        .forEach(node -> sleepOn(groups[node], 1, since[node]));
  }

  @Override
  boolean anyDown() {
    update();
    return !barred.isEmpty();
  }
}
