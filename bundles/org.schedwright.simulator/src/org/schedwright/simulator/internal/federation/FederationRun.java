package org.schedwright.simulator.internal.federation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntConsumer;
import java.util.function.LongUnaryOperator;
import java.util.random.RandomGenerator;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.result.Fate;
import org.schedwright.model.result.MachineUse;
import org.schedwright.model.result.Outcome;
import org.schedwright.model.result.PluginResults;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Estimates;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.Federation;
import org.schedwright.simulator.JobSource;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.Results;
import org.schedwright.simulator.Simulation;
import org.schedwright.simulator.internal.jobs.Arrivals;
import org.schedwright.simulator.internal.jobs.JobStates;
import org.schedwright.simulator.internal.site.Cluster;
import org.schedwright.simulator.internal.site.CollectedResults;
import org.schedwright.simulator.internal.site.EventLoop;
import org.schedwright.simulator.internal.site.Observer;
import org.schedwright.simulator.internal.site.PolicyStack;
import org.schedwright.simulator.internal.site.Run;
import org.schedwright.simulator.internal.site.RunServices;

/** A run on several sites, between which a plug-in's coordinator sends the jobs. */
public final class FederationRun implements Run, Federation {
  private static final int INSTANTS_PER_REPORT = 256;
  private static final int NOWHERE = -1;
  private final JobTable workload;
  private final JobStates jobs;
  private final CollectedResults results = new CollectedResults();
  private final RunServices services;
  private final List<Member> specs = new ArrayList<>();
  private final List<MemberSite> sites = new ArrayList<>();
  private final SharedClock clock = new SharedClock(sites);
  private final long opening;
  private final Arrivals arrivals;
  private final Coordinator coordinator;

  /**
   * By job: since when it has been away from any site's queue, its last site, and that site's
   * number for it.
   */
  private final long[] awaySince;

  private final int[] siteOf;
  private final int[] localOf;
  private IntConsumer predict = job -> {};
  private IntConsumer learn = job -> {};
  private Optional<Observer> observer = Optional.empty();

  public FederationRun(Simulation simulation, Simulation.Sites across) {
    workload = simulation.workload();
    services =
        new RunServices(simulation.plugins(), simulation.seed(), results, simulation.shared());
    jobs = new JobStates(workload, across.widest());
    jobs.allowPredictions();
    opening = jobs.firstArrival().orElse(0);
    awaySince = new long[jobs.count()];
    siteOf = new int[jobs.count()];
    localOf = new int[jobs.count()];
    Arrays.fill(siteOf, NOWHERE);
    arrivals = new Arrivals(jobs, workload, simulation.sources());
    coordinator = across.coordinator().apply(this);
    sites.forEach(site -> site.reportTo(coordinator, job -> awaySince[job] = now()));
    arrivals
        .listener()
        .ifPresent(
            source ->
                sites.forEach(
                    site ->
                        site.cluster.onStart(
                            local -> {
                              if (site.origin(local) != Jobs.NONE) {
                                source.started(site.origin(local), now());
                              }
                            })));
    PolicyStack.predictor(plugins(), simulation.policy().predictor(), this, results)
        .ifPresent(this::predictWith);
    sites.forEach(
        site ->
            PolicyStack.install(
                plugins(), specs.get(site.number).steps(), site.cluster, site.results));
  }

  @Override
  public void open(List<Member> members) {
    specs.addAll(members);
    for (Member member : members) {
      sites.add(
          new MemberSite(
              sites.size(),
              member,
              workload,
              jobs,
              own -> services.forSite(member.name(), members.size() == 1, own),
              opening));
    }
  }

  /** One predictor learns from all sites, and each job takes its prediction along. */
  private void predictWith(PolicyStack.Started predictor) {
    DoubleColumn.Builder predictions = results.declare(Estimates.PREDICTED);
    predict = job -> predictions.set(job, jobs.expect(job, predictor.learner().predict(job)));
    learn = predictor.learner()::learn;
    for (MemberSite site : sites) {
      site.cluster.predictWith(
          new Predictor.Learner() {
            @Override
            public long predict(int local) {
              return site.origin(local) == Jobs.NONE
                  ? LongColumn.MISSING
                  : jobs.expected[site.origin(local)];
            }

            @Override
            public void learn(int local) { // The federation's predictor does.
            }
          },
          predictor.correction(),
          new DoubleColumn.Builder(Estimates.PREDICTED));
    }
  }

  @Override
  public void showTo(Observer watcher) {
    observer = Optional.of(watcher);
    sites.forEach(
        site -> {
          watcher.nextIs(site.name);
          watcher.attach(site.cluster, workload);
        });
  }

  @Override
  public void play(Progress progress) {
    sites.forEach(clock::watch);
    for (int instants = 0;
        (arrivals.next(now()) != JobSource.NEVER || !isFinished()) && !isStopped();
        instants++) {
      long now = Math.min(clock.next(), arrivals.next(now()));
      coordinator.advance(now);
      clock.begin(now);
      while (arrivals.isDue(now)) {
        int job = arrivals.take(now);
        awaySince[job] = jobs.arrival[job];
        predict.accept(job);
        coordinator.submitted(job);
      }
      clock.finish(site -> coordinator.passed(site.number));
      if (instants % INSTANTS_PER_REPORT == 0) {
        progress.report(arrivals.done(0));
      }
    }
  }

  /** True once an observer has seen enough of every site. */
  private boolean isStopped() {
    return sites.get(0).cluster.isStopped()
        && sites.stream().allMatch(site -> site.cluster.isStopped());
  }

  private boolean isFinished() {
    boolean idle = clock.isBrokerIdle() || now() - coordinator.lastChange() > Cluster.PATIENCE;
    return clock.next() == EventLoop.NEVER
        || idle && sites.stream().allMatch(site -> site.cluster.isFinished());
  }

  @Override
  public Schedule schedule() {
    arrivals.rejectUnsent();
    coordinator.finish();
    sites.forEach(
        site ->
            site.handResultsTo(
                results,
                local ->
                    siteOf[site.origin(local)] == site.number
                        && localOf[site.origin(local)] == local));
    long cores = sites.stream().mapToLong(site -> site.cluster.cores()).sum();
    PluginResults declared = results.finish(workload.size());
    return new Schedule(
        workload,
        sites.size() == 1
            ? sites.get(0).cluster.hardware().use()
            : MachineUse.idle(Machine.pool((int) Math.min(Integer.MAX_VALUE, cores))),
        false,
        jobs.attempts(),
        declared,
        results.attachments());
  }

  @Override
  public void send(int job, int site) {
    deliver(job, sites.get(site), jobs.run[job]);
  }

  @Override
  public void sendCutShort(int job, int site, LongUnaryOperator lasts) {
    long full = Math.min(jobs.run[job], jobs.limit[job] + specs.get(site).machine().grace());
    deliver(job, sites.get(site), Math.max(Durations.SECOND, lasts.applyAsLong(full)));
  }

  private void deliver(int job, MemberSite site, long run) {
    clock.wake(site);
    observer.ifPresent(watcher -> watcher.brokered(job, awaySince[job], now()));
    siteOf[job] = site.number;
    localOf[job] = site.receive(job, run);
    site.cluster.arrive(localOf[job]);
  }

  @Override
  public void pace(int job, DoubleUnaryOperator duration) {
    Cluster cluster = sites.get(siteOf[job]).cluster;
    if (!cluster.isSuspended(localOf[job])) {
      cluster.pace(localOf[job], duration);
    }
  }

  @Override
  public void recall(int job, String reason) {
    MemberSite site = sites.get(siteOf[job]);
    clock.wake(site);
    site.recall(localOf[job], new Fate(Outcome.KILLED, reason));
  }

  @Override
  public void retry(int job) {
    if (jobs.start[job] != LongColumn.MISSING) {
      jobs.waitAgain(job, Objects.requireNonNull(jobs.fate[job]));
    }
    jobs.fate[job] = null;
    siteOf[job] = NOWHERE;
  }

  @Override
  public void end(int job, Fate fate) {
    jobs.fate[job] = fate;
  }

  @Override
  public void release(int job) {
    arrivals.listener().ifPresent(source -> source.left(job, now()));
  }

  @Override
  public void learn(int job) {
    learn.accept(job);
  }

  @Override
  public boolean hasEnded(int job) {
    return jobs.fate[job] != null;
  }

  @Override
  public boolean isRefused(int job) {
    return services.isRefused(job);
  }

  @Override
  public void declare(Plugin plugin) {
    results.declare(plugin);
  }

  @Override
  public int freeCores(int site) {
    return sites.get(site).cluster.freeCores();
  }

  @Override
  public void at(long time, Runnable action) {
    clock.at(time, action);
  }

  @Override
  public long opening() {
    return opening;
  }

  @Override
  public long now() {
    return clock.now();
  }

  @Override
  public Jobs jobs() {
    return jobs;
  }

  @Override
  public RandomGenerator random(String purpose) {
    return services.random(purpose);
  }

  @Override
  public Results results() {
    return results;
  }

  @Override
  public Plugins plugins() {
    return services.plugins;
  }
}
