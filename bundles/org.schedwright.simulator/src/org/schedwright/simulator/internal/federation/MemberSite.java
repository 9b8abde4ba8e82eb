package org.schedwright.simulator.internal.federation;

import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.schedwright.model.result.Fate;
import org.schedwright.model.result.PluginResults;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.Federation;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Results;
import org.schedwright.simulator.internal.jobs.JobStates;
import org.schedwright.simulator.internal.site.Cluster;
import org.schedwright.simulator.internal.site.CollectedResults;
import org.schedwright.simulator.internal.site.EventLoop;
import org.schedwright.simulator.internal.site.RunServices;

/**
 * A cluster within a federation. It numbers the attempts that it is sent from 0, so that its steps
 * need no more memory than on a cluster of its size. It keeps the federation's own job states in
 * step.
 */
final class MemberSite {
  final int number;
  final String name;
  final Cluster cluster;
  final EventLoop loop = new EventLoop();
  final CollectedResults results = new CollectedResults();
  private final JobStates all;
  private final JobStates own;

  /** When its loop next has an event, as the clock has noted it. */
  long due = EventLoop.NEVER;

  boolean isAwake;

  MemberSite(
      int number,
      Federation.Member spec,
      JobTable workload,
      JobStates all,
      Function<Results, RunServices> services,
      long opening) {
    this.number = number;
    this.all = all;
    name = spec.name();
    own = JobStates.ofSite(workload);
    cluster =
        new Cluster(spec.machine(), own, loop, services.apply(results), OptionalLong.of(opening));
  }

  /** Before the policy's steps are installed. The last hook hears of each job that has left. */
  void reportTo(Federation.Coordinator coordinator, IntConsumer leaving) {
    cluster.onArrival(
        forSent(
            (job, local) -> {
              if (all.start[job] != LongColumn.MISSING) {
                all.waitAgain(job, Objects.requireNonNull(all.fate[job]));
              }
              coordinator.queued(job, number);
            }));
    cluster.onStart(
        forSent(
            (job, local) -> {
              all.start[job] = loop.now();
              all.backfilled.set(job, own.backfilled.get(local));
              coordinator.started(job, number);
            }));
    cluster.onEnd(
        forSent(
            (job, local) -> {
              all.end[job] = loop.now();
              all.fate[job] = own.fate[local];
              coordinator.stopped(job, number, own.end[local] - own.start[local]);
            }));
    cluster.onDeparture(
        forSent(
            (job, local) -> {
              leaving.accept(job);
              coordinator.left(
                  job,
                  number,
                  Objects.requireNonNull(own.fate[local]),
                  own.start[local] != LongColumn.MISSING);
            }));
  }

  /** Hears of a job under the federation's number and the site's own. */
  @FunctionalInterface
  private interface Hook {
    void accept(int job, int local);
  }

  /** A job that one of the site's steps has created is unknown to the federation. */
  private IntConsumer forSent(Hook hook) {
    return local -> {
      if (own.origin(local) != Jobs.NONE) {
        hook.accept(own.origin(local), local);
      }
    };
  }

  /** Returns the site's own number for the attempt. */
  int receive(int job, long run) {
    return own.receive(job, loop.now(), all.cores[job], run);
  }

  /** Takes an attempt back, whether it waits or runs. */
  void recall(int local, Fate fate) {
    if (own.isRunning(local)) {
      cluster.kill(local, fate.reason());
    } else if (cluster.isWaiting(local)) {
      cluster.remove(local, fate);
    }
  }

  /** What its steps reported of each attempt, under the federation's numbers. */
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
                    new DataTable(name + " " + table.title(), table.clock(), table.columns())));
  }

  int origin(int local) {
    return own.origin(local);
  }
}
