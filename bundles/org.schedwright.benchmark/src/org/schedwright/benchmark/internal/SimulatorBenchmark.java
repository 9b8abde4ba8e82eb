package org.schedwright.benchmark.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.grid.internal.platform.GridPart;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.prediction.internal.accuracy.Hindcast;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Preset;
import org.schedwright.simulator.Simulation;
import org.schedwright.simulator.Simulator;
import org.schedwright.sla.internal.contract.ClassTemplate;
import org.schedwright.sla.internal.contract.ContractDrafts;
import org.schedwright.study.internal.edit.Platforms;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.engine.RunSpec;
import org.schedwright.study.internal.engine.ScenarioSpec;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;
import org.schedwright.traces.internal.LogReader;

/** The warm simulator against EasyBaseline, and the whole process against scheduler.py. */
public final class SimulatorBenchmark {
  static final String BLUE = "SDSC-BLUE-2000-4.2-cln";
  private static final List<String> LOGS =
      List.of("KTH-SP2-1996-2.1-cln", "CTC-SP2-1996-3.1-cln", BLUE, "CEA-Curie-2011-2.1-cln");
  private static final String RICC = "RICC-2010-2";
  private static final int ROUNDS = 3;
  private static final int RUNS_PER_ROUND = 7;

  private SimulatorBenchmark() {}

  /** Arguments: the shared folder, a scratch folder, the launcher. */
  public static void main(String[] args)
      throws IOException, ReflectiveOperationException, InterruptedException {
    Path shared = Path.of(args[0]);
    var baseline = new Baseline(shared, Path.of(args[1]));
    Plugins plugins = Plugins.load(List.of(SimulatorBenchmark.class.getClassLoader()));
    for (String log : LOGS) {
      warm(plugins, baseline, log, ROUNDS, "2");
    }
    warm(plugins, baseline, RICC, 1, "1");
    costly(
        plugins,
        baseline,
        "conservative",
        plugins.get(Preset.class, "conservative").policy(),
        "50");
    List<PluginConfig> slurm = new ArrayList<>(plugins.get(Preset.class, "slurm").policy().steps());
    slurm.set(0, slurm.get(0).with("fairshare", "10000").with("age", "1000"));
    costly(
        plugins,
        baseline,
        "slurm with fair share",
        new PolicyConfig(slurm, PolicyConfig.REQUEST),
        "100");
    predict(plugins, baseline);
    watch(plugins, baseline);
    grid(plugins, baseline);
    double ours = Double.MAX_VALUE;
    double python = Double.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      ours =
          Math.min(
              ours,
              process(args[2], "simulate", baseline.log(BLUE).toString(), "--policy", "easy"));
      python =
          Math.min(
              python,
              process(
                  "python3",
                  shared.resolve("reference/scheduler.py").toString(),
                  baseline.log(BLUE).toString(),
                  "easy"));
    }
    Baseline.print("Whole simulate process, SDSC-BLUE", ours, python, "ms", "0.17");
  }

  /** Both get the same number of runs, in turns. */
  private static void warm(
      Plugins plugins, Baseline baseline, String name, int rounds, String target)
      throws ReflectiveOperationException {
    Log log = new LogReader(plugins).read(LogSource.of(List.of(baseline.log(name))), Progress.NONE);
    PolicyConfig easy = plugins.get(Preset.class, "easy").policy();
    double ours = Double.MAX_VALUE;
    double theirs = Double.MAX_VALUE;
    for (int round = 0; round < rounds; round++) {
      Baseline.Timing reference = baseline.run(name);
      theirs = Math.min(theirs, reference.millis());
      for (int run = 0; run < RUNS_PER_ROUND; run++) {
        long before = System.nanoTime();
        Attempts attempts =
            Simulator.run(
                    new Simulation(plugins, log.jobs(), Machine.pool(log.cores()), easy, 1),
                    Progress.NONE)
                .attempts();
        ours = Math.min(ours, (System.nanoTime() - before) / 1e6);
        if (Arrays.stream(attempts.startedRows()).mapToLong(attempts::waited).sum()
            != reference.totalWait() * Durations.SECOND) {
          throw new IllegalStateException("The schedules of " + name + " differ");
        }
      }
    }
    Baseline.print("Warm EASY, " + name, ours, theirs, "ms", target);
  }

  private static void costly(
      Plugins plugins, Baseline baseline, String name, PolicyConfig policy, String target)
      throws ReflectiveOperationException {
    Log log = new LogReader(plugins).read(LogSource.of(List.of(baseline.log(BLUE))), Progress.NONE);
    double ours = Double.MAX_VALUE;
    double theirs = Double.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      theirs = Math.min(theirs, baseline.run(BLUE).millis());
      long before = System.nanoTime();
      Simulator.run(
          new Simulation(plugins, log.jobs(), Machine.pool(log.cores()), policy, 1), Progress.NONE);
      ours = Math.min(ours, (System.nanoTime() - before) / 1e6);
    }
    Baseline.print("Warm " + name + ", SDSC-BLUE", ours, theirs, "ms", target);
  }

  private static void predict(Plugins plugins, Baseline baseline)
      throws ReflectiveOperationException {
    Log log = new LogReader(plugins).read(LogSource.of(List.of(baseline.log(RICC))), Progress.NONE);
    double ours = Double.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      long before = System.nanoTime();
      new Hindcast(plugins, log.jobs(), Progress.NONE).predict(PluginConfig.of("cbr"));
      ours = Math.min(ours, (System.nanoTime() - before) / 1e6);
    }
    Baseline.print("cbr predicts RICC", ours, baseline.run(RICC).millis(), "ms", "10");
  }

  /** A run is the simulation and its metrics. */
  private static void watch(Plugins plugins, Baseline baseline) {
    var engine = new Engine(plugins);
    LogSource source = LogSource.of(List.of(baseline.log(BLUE)));
    Study study = Studies.empty(source, engine.log(source, Progress.NONE));
    Scenario easy = Studies.addScenario(plugins, study, "easy");
    ScenarioSpec plain = new ScenarioSettings(plugins, easy).spec();
    ContractDrafts.add(
        study,
        ClassTemplate.offer(
            ClassTemplate.GUARANTEED_START, ClassTemplate.PRIORITISED, ClassTemplate.BEST_EFFORT));
    List<ScenarioSpec> both = List.of(new ScenarioSettings(plugins, easy).spec(), plain);
    double[] best = {Double.MAX_VALUE, Double.MAX_VALUE};
    for (int run = 0; run < 2 * ROUNDS * RUNS_PER_ROUND; run++) {
      ScenarioSpec spec = both.get(run % 2);
      long before = System.nanoTime();
      Comparison.of(FilteredResults.of(List.of(engine.run(spec, Progress.NONE)), 0));
      best[run % 2] = Math.min(best[run % 2], (System.nanoTime() - before) / 1e6);
    }
    Baseline.print("EASY watching three classes, SDSC-BLUE", best[0], best[1], "ms", "1.3");
  }

  private static void grid(Plugins plugins, Baseline baseline) throws ReflectiveOperationException {
    var engine = new Engine(plugins);
    LogSource source = LogSource.of(List.of(baseline.log("LCG-2005-1")));
    Study study = Studies.empty(source, engine.log(source, Progress.NONE));
    study.getPlatforms().get(0).getParts().add(Platforms.part(GridPart.FROM_LOG));
    RunSpec run =
        new ScenarioSettings(plugins, Studies.addScenario(plugins, study, "glite")).spec().run();
    double ours = Double.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      long before = System.nanoTime();
      engine.simulate(run, Progress.NONE);
      ours = Math.min(ours, (System.nanoTime() - before) / 1e6);
    }
    Baseline.print(
        "LCG through the WMS, against SDSC-BLUE", ours, baseline.run(BLUE).millis(), "ms", "50");
  }

  static double process(String... command) throws IOException, InterruptedException {
    long before = System.nanoTime();
    if (new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start()
            .waitFor()
        != 0) {
      throw new IOException(command[0] + " failed");
    }
    return (System.nanoTime() - before) / 1e6;
  }
}
