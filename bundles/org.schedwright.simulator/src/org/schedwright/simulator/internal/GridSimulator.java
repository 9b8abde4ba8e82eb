package org.schedwright.simulator.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.result.Agreements;
import org.schedwright.model.internal.result.GridHistory;
import org.schedwright.model.internal.result.MachineUse;
import org.schedwright.model.internal.result.Schedule;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Estimates;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.BrokerStep;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.Step;

/**
 * Replays a workload on a grid. The policy's broker steps act in the broker, and its others at each
 * site that has none of its own.
 */
public final class GridSimulator {
  private static final int INSTANTS_PER_REPORT = 256;

  private final Plugins plugins;
  private final JobTable workload;
  private final CollectedResults results = new CollectedResults();
  private final Grid grid;
  private IntConsumer predict = job -> {};

  /** It serves one run. */
  public GridSimulator(
      Plugins plugins,
      Agreements agreements,
      JobTable workload,
      GridLayout layout,
      PolicyConfig policy,
      long seed) {
    this.plugins = plugins;
    this.workload = workload;
    grid = new Grid(layout, workload, new Services(plugins, seed, results, agreements), seed);
    for (PluginConfig config : policy.steps()) {
      if (plugins.get(Step.class, config.id()) instanceof BrokerStep step) {
        results.declare(step);
        step.installIn(grid, new Settings(step, config.settings()));
      }
    }
    grid.openSites();
    predictWith(policy.predictor());
    for (GridMember site : grid.members) {
      Simulator.install(
          plugins, site.spec.steps().orElse(policy.steps()), site.cluster, site.results);
    }
  }

  public static boolean hasBroker(Plugins plugins, PolicyConfig policy) {
    return policy.steps().stream()
        .anyMatch(step -> plugins.get(Step.class, step.id()) instanceof BrokerStep);
  }

  /** One predictor learns from all sites, and each job takes its prediction along. */
  private void predictWith(PluginConfig config) {
    Predictor predictor = plugins.get(Predictor.class, config.id());
    var settings = new Settings(predictor, config.settings());
    if (predictor instanceof RequestPredictor) {
      return;
    }
    results.declare(predictor);
    Predictor.Learner learner = predictor.start(grid, settings);
    DoubleColumn.Builder predictions = results.declare(Estimates.PREDICTED);
    JobStates jobs = grid.jobs;
    predict = job -> predictions.set(job, jobs.expect(job, learner.predict(job)));
    grid.learnFrom(learner::learn);
    for (GridMember site : grid.members) {
      site.cluster.predictWith(
          new Predictor.Learner() {
            @Override
            public long predict(int local) {
              return site.origin(local) == Jobs.NONE
                  ? LongColumn.MISSING
                  : jobs.expected[site.origin(local)];
            }

            @Override
            public void learn(int local) {
              // The broker's predictor does.
            }
          },
          Simulator.correction(predictor, settings),
          new DoubleColumn.Builder(Estimates.PREDICTED));
    }
  }

  public void observe(Observer observer, Progress progress) {
    grid.showTo(observer);
    grid.members.forEach(site -> observer.attach(site.cluster, workload));
    play(progress);
  }

  public Schedule run(Progress progress) {
    play(progress);
    IntStream.range(0, workload.size()).forEach(grid::abandon);
    grid.members.forEach(site -> site.handResultsTo(results, local -> grid.isLast(site, local)));
    List<GridHistory.Site> sites =
        grid.members.stream()
            .map(
                site ->
                    new GridHistory.Site(
                        site.spec.name(),
                        site.cluster.cores(),
                        site.spec.speed(),
                        site.spec.speed()
                            * grid.background.meanPace(site.number, grid.lastChange())))
            .toList();
    Machine whole =
        Machine.pool(
            (int)
                Math.min(
                    Integer.MAX_VALUE, sites.stream().mapToLong(GridHistory.Site::cores).sum()));
    return new Schedule(
        workload,
        sites.size() == 1 ? grid.members.get(0).cluster.hardware().use() : MachineUse.idle(whole),
        false,
        grid.jobs.attempts(),
        results.finish(workload.size()),
        grid.services.grants.outcome(),
        Optional.of(grid.history.at(sites)));
  }

  private void play(Progress progress) {
    GridClock clock = grid.clock;
    grid.members.forEach(clock::watch);
    int[] order = grid.jobs.arrivalOrder();
    long[] arrivals = Arrays.stream(order).mapToLong(grid.jobs::arrival).toArray();
    int arrived = 0;
    for (int instants = 0; (arrived < order.length || !isFinished()) && !isStopped(); instants++) {
      long now =
          Math.min(clock.next(), arrived < order.length ? arrivals[arrived] : EventLoop.NEVER);
      grid.information.catchUp(now);
      clock.begin(now);
      for (; arrived < order.length && arrivals[arrived] == now; arrived++) {
        predict.accept(order[arrived]);
        grid.submit(order[arrived]);
      }
      clock.finish(grid.information::changed);
      if (instants % INSTANTS_PER_REPORT == 0) {
        progress.report(arrived / (order.length + 1.0));
      }
    }
  }

  /** True once an observer has seen enough of every site. */
  private boolean isStopped() {
    return grid.members.get(0).cluster.isStopped()
        && grid.members.stream().allMatch(site -> site.cluster.isStopped());
  }

  private boolean isFinished() {
    GridClock clock = grid.clock;
    boolean idle = clock.isBrokerIdle() || clock.now() - grid.lastChange() > Cluster.PATIENCE;
    return clock.next() == EventLoop.NEVER
        || idle && grid.members.stream().allMatch(site -> site.cluster.isFinished());
  }
}
