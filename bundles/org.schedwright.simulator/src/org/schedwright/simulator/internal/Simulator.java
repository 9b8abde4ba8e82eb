package org.schedwright.simulator.internal;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.result.Agreements;
import org.schedwright.model.internal.result.Schedule;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Estimates;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.BrokerStep;
import org.schedwright.simulator.Correction;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Replays a workload under a policy. */
public final class Simulator {

  private final Plugins plugins;

  private final Agreements agreements;

  public Simulator(Plugins plugins) {
    this(plugins, Agreements.NONE);
  }

  /** For one workload, whose jobs have asked for classes of service. */
  public Simulator(Plugins plugins, Agreements agreements) {
    this.plugins = plugins;
    this.agreements = agreements;
  }

  public Schedule run(
      JobTable workload, Machine machine, PolicyConfig policy, long seed, Progress progress) {
    return run(workload, machine, policy, seed, site -> {}, progress).get();
  }

  public void observe(
      JobTable workload,
      Machine machine,
      PolicyConfig policy,
      long seed,
      Observer observer,
      Progress progress) {
    run(workload, machine, policy, seed, site -> observer.attach(site, workload), progress);
  }

  private Supplier<Schedule> run(
      JobTable workload,
      Machine machine,
      PolicyConfig policy,
      long seed,
      Consumer<Cluster> watcher,
      Progress progress) {
    var jobs = new JobStates(workload, machine.cores());
    var loop = new EventLoop();
    var results = new CollectedResults();
    var services = new Services(plugins, seed, results, agreements);
    var site = new Cluster(machine, jobs, loop, services, OptionalLong.empty());
    RecordedEvents.install(site, jobs, workload);
    Predictor predictor = plugins.get(Predictor.class, policy.predictor().id());
    var predictorSettings = new Settings(predictor, policy.predictor().settings());
    if (!(predictor instanceof RequestPredictor)) {
      results.declare(predictor);
      site.predictWith(
          predictor.start(site, predictorSettings),
          correction(predictor, predictorSettings),
          results.declare(Estimates.PREDICTED));
    }
    install(plugins, policy.steps(), site, results);
    watcher.accept(site);
    loop.run(site, jobs, progress);
    site.rejectWaiting();
    return () ->
        new Schedule(
            jobs.table(),
            site.hardware().use(),
            false,
            jobs.attempts(),
            results.finish(jobs.count()),
            services.grants.outcome(),
            Optional.empty());
  }

  static void install(
      Plugins plugins, List<PluginConfig> steps, Site site, CollectedResults results) {
    for (PluginConfig config : steps) {
      Step step = plugins.get(Step.class, config.id());
      if (!(step instanceof BrokerStep)) {
        results.declare(step);
        step.install(site, new Settings(step, config.settings()));
      }
    }
  }

  static Correction correction(Predictor predictor, Settings settings) {
    return predictor.settings().stream()
        .filter(setting -> setting.key().equals(Correction.KEY))
        .findFirst()
        .map(
            setting ->
                Correction.valueOf(String.valueOf(settings.get(setting)).toUpperCase(Locale.ROOT)))
        .orElse(Correction.LIMIT);
  }
}
