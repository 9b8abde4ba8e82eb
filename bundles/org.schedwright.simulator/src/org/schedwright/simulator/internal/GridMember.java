package org.schedwright.simulator.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.schedwright.model.Durations;
import org.schedwright.model.internal.result.Fate;
import org.schedwright.model.internal.result.Outcome;
import org.schedwright.model.internal.result.PluginResults;
import org.schedwright.model.platform.JobState;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.Broker;
import org.schedwright.simulator.Jobs;

/**
 * A cluster within a grid. It numbers the attempts that it is sent from 0, so that its steps need
 * no more memory than on a cluster of its size. It keeps the grid's own job states in step.
 */
final class GridMember {
  final int number;
  final GridLayout.Member spec;
  final Cluster cluster;
  final EventLoop loop = new EventLoop();
  final CollectedResults results = new CollectedResults();

  private final Grid grid;
  private final JobStates all;
  private final JobStates own;
  private final SiteReport report;

  /** By the site's own numbers: the attempts that will fail. */
  private final Map<Integer, Broker.Ending> doomed = new HashMap<>();

  /** When its loop next has an event, as the grid has noted it. */
  long due = EventLoop.NEVER;

  boolean isAwake;

  GridMember(Grid grid, int number, Machine machine, SiteReport report) {
    this.grid = grid;
    this.number = number;
    this.report = report;
    spec = grid.layout.sites().get(number);
    all = grid.jobs;
    own = JobStates.ofSite(grid.workload);
    cluster =
        new Cluster(
            machine,
            own,
            loop,
            grid.services.forSite(spec.name(), grid.layout.sites().size() == 1, results),
            OptionalLong.of(grid.opening()));
    cluster.onArrival(forGridJobs(this::queued));
    cluster.onStart(forGridJobs(this::started));
    cluster.onEnd(forGridJobs(this::ended));
    cluster.onDeparture(forGridJobs(this::left));
  }

  /** A job that one of the site's steps has created is unknown to the grid. */
  private IntConsumer forGridJobs(IntConsumer hook) {
    return local -> {
      if (own.origin(local) != Jobs.NONE) {
        hook.accept(local);
      }
    };
  }

  /** Returns the site's own number for the attempt. */
  int receive(int job, double lasts, boolean brokered) {
    boolean swallowed = brokered && spec.swallows() > 0;
    long full = Math.min(all.run[job], all.limit[job] + cluster.machine().grace());
    long run = all.run[job];
    if (swallowed || lasts < 1) {
      run =
          Math.max(
              Durations.SECOND,
              swallowed ? Math.min(full, spec.swallows()) : (long) (lasts * full));
    }
    int local = own.receive(job, loop.now(), all.cores[job], run);
    if (swallowed || lasts < 1) {
      doomed.put(local, swallowed ? Broker.Ending.SHALLOW_FAILURE : Broker.Ending.DEEP_FAILURE);
    }
    return local;
  }

  private void queued(int local) {
    int job = own.origin(local);
    if (all.start[job] != LongColumn.MISSING) {
      all.waitAgain(job, Objects.requireNonNull(all.fate[job]));
    }
    grid.queued(job, number);
  }

  private void started(int local) {
    int job = own.origin(local);
    grid.unbook(job);
    all.start[job] = loop.now();
    all.backfilled.set(job, own.backfilled.get(local));
    grid.note(job, JobState.RUNNING);
    report.running(1, own.cores[local], expectedEnd(job));
    if (!cluster.isSuspended(local) && (spec.speed() != 1 || grid.background.affects(number))) {
      cluster.pace(
          local, work -> grid.background.duration(number, job, loop.now(), work / spec.speed()));
    }
  }

  private long expectedEnd(int job) {
    return all.start[job] + Math.round(all.expected[job] / spec.speed()) - grid.opening();
  }

  private void ended(int local) {
    int job = own.origin(local);
    report.running(-1, own.cores[local], expectedEnd(job));
    report.ran(own.end[local] - own.start[local]);
    all.end[job] = loop.now();
    all.fate[job] = own.fate[local];
  }

  private void left(int local) {
    int job = own.origin(local);
    Fate fate = Objects.requireNonNull(own.fate[local]);
    Optional<Broker.Ending> doom = Optional.ofNullable(doomed.remove(local));
    if (own.start[local] == LongColumn.MISSING) {
      grid.returned(job, fate, Broker.Ending.SHALLOW_FAILURE);
    } else if (fate.outcome() == Outcome.FAILED || doom.isPresent()) {
      grid.returned(
          job,
          doom.map(kind -> new Fate(Outcome.FAILED, "failed at its site")).orElse(fate),
          doom.orElse(Broker.Ending.DEEP_FAILURE));
    } else {
      grid.returned(job, fate, Broker.Ending.DONE);
    }
  }

  /** Takes an attempt back, whether it waits or runs. */
  void recall(int local, Fate fate) {
    if (own.isRunning(local)) {
      cluster.kill(local, fate.reason());
    } else if (cluster.isWaiting(local)) {
      cluster.remove(local, fate);
    }
  }

  /** What its steps reported of each attempt, under the grid's numbers. */
  void handResultsTo(CollectedResults target, IntPredicate isLastAttempt) {
    PluginResults mine = results.finish(own.count());
    for (Column column : mine.columns()) {
      DoubleColumn.Builder merged = target.declare(column.field());
      IntStream.range(0, own.count())
          .filter(local -> own.origin(local) != Jobs.NONE && isLastAttempt.test(local))
          .forEach(local -> merged.set(own.origin(local), column.number(local)));
    }
    mine.tables()
        .forEach(
            table ->
                target.add(
                    new DataTable(
                        spec.name() + " " + table.title(), table.clock(), table.columns())));
  }

  int origin(int local) {
    return own.origin(local);
  }
}
