package org.schedwright.benchmark.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.schedwright.model.Entries;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.model.study.Sweep;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.engine.ScenarioSpec;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.study.internal.sweep.Runs;
import org.schedwright.study.internal.sweep.SweepPlan;
import org.schedwright.traces.LogSource;

/** A thousand points under EASY on KTH. Run it in a heap of 512 MB. */
public final class SweepBenchmark {
  private static final int POINTS = 1000;

  private SweepBenchmark() {}

  /** Argument: the shared folder. */
  public static void main(String[] args) {
    Plugins plugins = Plugins.load(List.of(SweepBenchmark.class.getClassLoader()));
    var engine = new Engine(plugins);
    LogSource source =
        LogSource.of(List.of(Path.of(args[0], "traces/swf/KTH-SP2-1996-2.1-cln.swf.gz")));
    Study study = Studies.empty(source, engine.log(source, Progress.NONE));
    Sweep sweep = StudyFactory.eINSTANCE.createSweep();
    sweep.setScenario(Studies.addScenario(plugins, study, "easy"));
    study.getSweeps().add(sweep);
    // The seed changes nothing, so every point does the work of the single run.
    Entries.put(sweep.getAxes(), "seed", "1.." + POINTS + " step 1");
    var plan = new SweepPlan(plugins, sweep, Map.of());
    IntToDoubleFunction time =
        threads ->
            millis(() -> plan.run(Runs.inMemory(engine), threads, Progress.NONE, partial -> {}));
    time.applyAsDouble(2);
    double two = time.applyAsDouble(2);
    double one = time.applyAsDouble(1);
    ScenarioSpec spec = new ScenarioSettings(plugins, sweep.getScenario()).spec();
    double single =
        IntStream.range(0, 50)
            .mapToDouble(run -> millis(() -> engine.simulate(spec.run(), Progress.NONE)))
            .min()
            .orElseThrow();
    Baseline.print("A sweep on one thread, against two", one, two, "ms", "at least 1.7");
    Baseline.print(
        "A point per core, against a warm simulation", 2 * two / POINTS, single, "ms", "2");
  }

  private static double millis(Runnable work) {
    long before = System.nanoTime();
    work.run();
    return (System.nanoTime() - before) / 1e6;
  }
}
