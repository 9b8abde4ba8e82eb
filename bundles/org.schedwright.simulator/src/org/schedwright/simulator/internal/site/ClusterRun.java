package org.schedwright.simulator.internal.site;

import java.util.OptionalLong;
import java.util.function.IntConsumer;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.result.PluginResults;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Estimates;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.JobSource;
import org.schedwright.simulator.Simulation;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.internal.jobs.Arrivals;
import org.schedwright.simulator.internal.jobs.JobStates;
import org.schedwright.simulator.internal.nodes.NodeSet;

/**
 * A run on one site. It jumps from one instant with events to the next, in the order that {@link
 * Site} states.
 */
public final class ClusterRun implements Run {
  private static final int INSTANTS_PER_REPORT = 64;
  private final JobTable workload;
  private final JobStates jobs;
  private final EventLoop loop = new EventLoop();
  private final CollectedResults results = new CollectedResults();
  private final Arrivals arrivals;
  private final Cluster site;

  public ClusterRun(Simulation simulation) {
    workload = simulation.workload();
    Plugins plugins = simulation.plugins();
    Machine machine = RecordedEvents.withUsage(simulation);
    jobs = new JobStates(workload, machine.cores());
    site =
        new Cluster(
            machine,
            jobs,
            loop,
            new RunServices(plugins, simulation.seed(), results, simulation.shared()),
            OptionalLong.empty());
    RecordedEvents.install(site, jobs, simulation);
    PolicyStack.predictor(plugins, simulation.policy().predictor(), site, results)
        .ifPresent(
            predictor ->
                site.predictWith(
                    predictor.learner(),
                    predictor.correction(),
                    results.declare(Estimates.PREDICTED)));
    if (PolicyStack.install(plugins, simulation.policy().steps(), site, results) > 0) {
      throw new InputException(
          "The policy has a broker, and no plug-in that simulates grids is installed.");
    }
    arrivals = new Arrivals(jobs, workload, simulation.sources());
    arrivals
        .listener()
        .ifPresent(
            source -> {
              site.onStart(ofWorkload(job -> source.started(job, site.now())));
              site.onDeparture(ofWorkload(job -> source.left(job, site.now())));
            });
  }

  /** A source knows nothing of the jobs that steps create. */
  private IntConsumer ofWorkload(IntConsumer hook) {
    return job -> {
      if (job < workload.size()) {
        hook.accept(job);
      }
    };
  }

  @Override
  public void showTo(Observer observer) {
    observer.attach(site, workload);
  }

  @Override
  public void play(Progress progress) {
    for (int instants = 0; next(); instants++) {
      if (instants % INSTANTS_PER_REPORT == 0) {
        progress.report(arrivals.done(site.queue().size()));
      }
    }
  }

  public Site site() {
    return site;
  }

  /** One instant. False once the run is over. */
  public boolean next() {
    long arrival = arrivals.next(loop.now());
    long now = Math.min(loop.next(), arrival);
    if (loop.isStopped()
        || now == EventLoop.NEVER
        || arrival == JobSource.NEVER && site.isFinished()) {
      return false;
    }
    step(now);
    return true;
  }

  private void step(long now) {
    site.advanceTo(now);
    while (arrivals.isDue(now)) {
      site.arrive(arrivals.take(now));
    }
    site.ringAndPass();
  }

  @Override
  public Schedule schedule() {
    site.rejectWaiting();
    arrivals.rejectUnsent();
    JobTable all = jobs.table();
    PluginResults declared = results.finish(jobs.count());
    var schedule =
        new Schedule(
            all, site.hardware().use(), false, jobs.attempts(), declared, results.attachments());
    return site.hardware() instanceof NodeSet nodes && site.machine().nodes() > 0
        ? schedule.with(nodes.placements(schedule.attempts()))
        : schedule;
  }
}
