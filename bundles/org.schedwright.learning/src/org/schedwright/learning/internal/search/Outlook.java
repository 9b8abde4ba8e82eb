package org.schedwright.learning.internal.search;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.learning.internal.replay.HeldJobs;
import org.schedwright.learning.internal.replay.RecurringStop;
import org.schedwright.learning.internal.replay.UsualHolds;
import org.schedwright.learning.internal.rules.StopFinder;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Rows;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Simulation;
import org.schedwright.simulator.Simulator;

/**
 * What a site needs besides its rules, on months that the log does not have.
 *
 * @param model in which the limits that are not to last have an end
 * @param stops at the past rate
 * @param holds the usual ones
 * @param load how full the machine had been at the log's end
 */
public record Outlook(
    Model model, Optional<PartConfig> stops, List<PartConfig> holds, double load) {
  /**
   * Limits or stops under which the last months would have waited so many times as long are not
   * those of today.
   */
  private static final double TOO_LONG = 1.3;

  /**
   * Draining is costly, so later stops are announced only if the log's own took this part off the
   * weekly error.
   */
  private static final double DRAINING = 0.1;

  /** Older jobs would weigh under 2%. */
  private static final long RECENT = 26 * Durations.WEEK;

  /**
   * The last months' jobs are replayed after the log's end, so that the holds make up for just what
   * later jobs will not meet.
   */
  static Outlook of(Plugins plugins, History history, RuleSearch search, Progress progress) {
    List<PluginConfig> events =
        search.model.rules().stream()
            .filter(StopFinder::closesMachine)
            .flatMap(rule -> rule.premises().stream())
            .toList();
    boolean drained =
        search.model.rules().stream()
            .anyMatch(rule -> rule.kind().equals("stop") && search.share(rule) >= DRAINING);
    Optional<PartConfig> stops =
        RecurringStop.like(new Premises(events).closures(history.jobs), drained, history);
    History recent = history.within(new Span(history.lastArrival - RECENT, Span.ALWAYS.to()));
    long shift = (2 + (history.span.to() - recent.span.from()) / Durations.WEEK) * Durations.WEEK;
    Model likely = Lapsing.ofDoubtful(history, search);
    Model bare = Lapsing.of(history, likely, rule -> true);
    Iterator<Outlook> ways =
        Stream.of(
                new Outlook(likely, stops, List.of(), 0),
                new Outlook(bare, stops, List.of(), 0),
                new Outlook(bare, Optional.empty(), List.of(), 0))
            .distinct()
            .iterator();
    while (true) {
      Outlook way = ways.next();
      Schedule replay =
          way.replay(plugins, history.jobs, recent.jobs.shifted(row -> shift), progress);
      if (!ways.hasNext() || Fit.of(replay).ratio() <= TOO_LONG) {
        return way.withHolds(recent, replay.attempts());
      }
    }
  }

  private Outlook withHolds(History recent, Attempts replay) {
    int cores = model.machine().cores();
    double work =
        StatUtils.sum(
            Rows.values(
                recent.byStart,
                job -> (double) recent.cores(job) * (recent.end[job] - recent.start[job])));
    var usual = new UsualHolds(recent.jobs, cores, work / cores / Math.max(1, recent.length()));
    return new Outlook(
        model,
        stops,
        usual.fit(
            job ->
                recent.ran(job) && replay.started(job)
                    ? recent.waited(job) - replay.waited(job)
                    : Double.NaN,
            cores),
        usual.lastLoad);
  }

  /** With nothing learned. */
  static Outlook plain(Model model) {
    return new Outlook(
        new Model(model.machine(), model.policy(), List.of()), Optional.empty(), List.of(), 0);
  }

  /** Of other jobs than those of the log that the model was learned from. */
  Schedule replay(Plugins plugins, JobTable log, JobTable jobs, Progress progress) {
    Machine learned = model.learnedMachine(log);
    Machine machine =
        stops.map(part -> new RecurringStop().install(part, learned, jobs)).orElse(learned);
    var simulation = new Simulation(plugins, jobs, machine, model.learnedPolicy(plugins), 1);
    if (!holds.isEmpty()) {
      long[] times = new UsualHolds(jobs, machine.cores(), load).by(holds);
      simulation.fedBy(
          source ->
              new HeldJobs(
                  source,
                  times,
                  IntStream.generate(() -> Jobs.NONE).limit(times.length).toArray()));
    }
    return Simulator.run(simulation, progress);
  }
}
