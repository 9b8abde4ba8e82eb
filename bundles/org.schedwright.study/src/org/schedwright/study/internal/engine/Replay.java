package org.schedwright.study.internal.engine;

import java.util.Optional;
import java.util.stream.Stream;
import org.schedwright.analysis.Explainer;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.Pass;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.result.WaitSplit;
import org.schedwright.model.result.WaitStory;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Simulation;
import org.schedwright.simulator.Simulator;
import org.schedwright.simulator.internal.ObservedRuns;
import org.schedwright.simulator.internal.site.Observer;
import org.schedwright.simulator.internal.waits.PassRecorder;
import org.schedwright.simulator.internal.waits.WaitLedger;
import org.schedwright.simulator.internal.waits.WaitWitness;
import org.schedwright.study.PartKind;
import org.schedwright.study.Transform;
import org.schedwright.study.internal.workload.TransformSpec;

/** A simulated scenario, which can be played again to explain its waits. */
final class Replay implements Explainer {
  private final Plugins plugins;
  private final RunSpec spec;
  private final JobTable jobs;

  /** The jobs before any transform, which place the platform's times. */
  private final JobTable log;

  private Optional<WaitSplit> split = Optional.empty();

  Replay(Plugins plugins, RunSpec spec, JobTable jobs, JobTable log) {
    this.plugins = plugins;
    this.spec = spec;
    this.jobs = jobs;
    this.log = log;
  }

  Simulation simulation() {
    var simulation =
        new Simulation(plugins, jobs, spec.machine().on(log, jobs, plugins), policy(), spec.seed());
    for (TransformSpec step : spec.workload().transforms()) {
      Transform transform = plugins.get(Transform.class, step.config().id());
      transform.prepare(simulation, new Settings(transform, step.config().settings()));
    }
    spec.setups().values().forEach(setup -> setup.prepare(simulation, log));
    return simulation;
  }

  /** With the steps that the platform's parts bring. */
  private PolicyConfig policy() {
    PolicyConfig own = spec.policy().orElseThrow();
    Stream<PluginConfig> brought =
        spec.machine().parts().stream()
            .map(PartConfig::kind)
            .distinct()
            .flatMap(kind -> plugins.get(PartKind.class, kind).step().stream())
            .filter(step -> !own.steps().contains(step));
    return new PolicyConfig(Stream.concat(own.steps().stream(), brought).toList(), own.predictor());
  }

  Schedule run(Progress progress) {
    long before = System.nanoTime();
    Schedule schedule = Simulator.run(simulation(), progress);
    return schedule
        .with(this)
        .with(new SimulationTime(Math.round((System.nanoTime() - before) / 1e3) / 1e6));
  }

  void observe(Observer observer, Progress progress) {
    ObservedRuns.observe(simulation(), observer, progress);
  }

  @Override
  public synchronized WaitSplit split(Progress progress) {
    if (split.isEmpty()) {
      var ledger = new WaitLedger();
      observe(ledger, progress);
      split = Optional.of(ledger.split());
    }
    return split.get();
  }

  @Override
  public WaitStory story(int job, Progress progress) {
    var witness = new WaitWitness(job);
    observe(witness, progress);
    return witness.story();
  }

  @Override
  public Optional<Pass> pass(long instant, Progress progress) {
    var recorder = new PassRecorder(new Span(instant, instant + 1), Jobs.NONE);
    observe(recorder, progress);
    return recorder.passes().stream().findFirst();
  }
}
