package org.schedwright.energy.internal.steps;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.Site;

/** A pool's cores. Jobs take those that were busy last, so that the others can sleep. */
final class SleepingCores extends Sleepers {
  /** So many cores, idle since a time or up at a time. */
  private record Cores(long time, int count) {}

  /** The oldest first. */
  private final Deque<Cores> idle = new ArrayDeque<>();

  private final Deque<Cores> asleep = new ArrayDeque<>();
  private final PriorityQueue<Cores> booting =
      new PriorityQueue<>(Comparator.comparingLong(Cores::time));
  private int down;
  private int coming;

  SleepingCores(Site site, Timing timing) {
    super(site, timing);
  }

  @Override
  void open() {
    idle.add(new Cores(site.now(), site.cores()));
  }

  /** After a boot, none falls asleep until a job has started. */
  private void update() {
    while (!booting.isEmpty() && booting.element().time <= site.now()) {
      coming -= booting.element().count;
      idle.add(booting.remove());
    }
    awaited &= site.queue().size() > 0;
    while (coming == 0
        && !awaited
        && !idle.isEmpty()
        && idle.element().time + timing.after() < site.now()) {
      down += idle.element().count;
      asleep.add(idle.remove());
    }
  }

  /** While cores boot, nobody takes the others from the jobs that wait for them. */
  @Override
  boolean isReady(int job) {
    update();
    int cores = site.jobs().cores(job);
    return cores > site.freeCores() || coming == 0 && cores <= site.freeCores() - down;
  }

  private static void take(Deque<Cores> from, int count, Consumer<Cores> each) {
    for (int left = count; left > 0 && !from.isEmpty(); ) {
      Cores last = from.removeLast();
      int taken = Math.min(left, last.count);
      if (taken < last.count) {
        from.add(new Cores(last.time, last.count - taken));
      }
      each.accept(new Cores(last.time, taken));
      left -= taken;
    }
  }

  @Override
  void wake(Collection<Integer> jobs) {
    int wanted = 0;
    for (int job : jobs) {
      wanted += wanted + site.jobs().cores(job) <= site.freeCores() ? site.jobs().cores(job) : 0;
    }
    take(
        asleep,
        wanted - (site.freeCores() - down),
        some -> {
          down -= some.count;
          coming += some.count;
          awaited = true;
          booting.add(new Cores(rouse(0, some.count, some.time), some.count));
        });
  }

  @Override
  long nextUp() {
    update();
    return booting.isEmpty() ? Plan.NEVER : booting.element().time;
  }

  @Override
  void started(int job) {
    if (awaited) {
      // Those that were kept up go down no sooner than now.
      List<Cores> kept =
          idle.stream()
              .map(some -> new Cores(Math.max(some.time, site.now() - timing.after()), some.count))
              .toList();
      idle.clear();
      idle.addAll(kept);
      awaited = false;
    }
    update();
    int[] left = {site.jobs().cores(job)};
    take(idle, left[0], some -> left[0] -= some.count);
    unbooted += left[0] > 0 ? 1 : 0;
    take(
        asleep,
        left[0],
        some -> {
          down -= some.count;
          rouse(0, some.count, some.time);
        });
  }

  @Override
  void ended(int job) {
    idle.add(new Cores(site.now(), site.jobs().cores(job)));
  }

  @Override
  void close() {
    Stream.concat(asleep.stream(), idle.stream())
        .forEach(some -> sleepOn(0, some.count, some.time));
  }

  @Override
  boolean anyDown() {
    update();
    return down + coming > 0;
  }
}
