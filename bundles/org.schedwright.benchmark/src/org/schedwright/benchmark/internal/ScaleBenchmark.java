package org.schedwright.benchmark.internal;

import java.io.BufferedWriter;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.charts.Chart;
import org.schedwright.charts.Viewport;
import org.schedwright.charts.internal.drawing.Picture;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.study.Study;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.engine.ScenarioSpec;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.traces.LogSource;

/**
 * From the file to every chart, for a site's year of jobs and for ten times that. Run it in a heap
 * of 2 GB.
 */
public final class ScaleBenchmark {
  private static final int YEAR = 500_000;
  private static final int CORES = 1024;

  private record Cost(double reading, double simulating, double charting, double megabytes) {}

  private ScaleBenchmark() {}

  /** Argument: a scratch folder. */
  public static void main(String[] args) throws IOException {
    Path file = Path.of(args[0], "scale.swf");
    write(file, YEAR);
    measure(file);
    Cost small = measure(file);
    write(file, 10 * YEAR);
    Cost large = measure(file);
    Baseline.print(
        "Reading 5 million jobs, against 500,000", large.reading, small.reading, "ms", "10");
    Baseline.print("Simulating them", large.simulating, small.simulating, "ms", "10");
    Baseline.print("Drawing every chart", large.charting, small.charting, "ms", "10");
    Baseline.print("Heap held afterwards", large.megabytes, small.megabytes, "MB", "10");
  }

  private static Cost measure(Path file) {
    Plugins plugins = Plugins.load(List.of(ScaleBenchmark.class.getClassLoader()));
    var engine = new Engine(plugins);
    LogSource source = LogSource.of(List.of(file));
    long begun = System.nanoTime();
    Study study = Studies.empty(source, engine.log(source, Progress.NONE));
    long read = System.nanoTime();
    ScenarioSpec spec =
        new ScenarioSettings(plugins, Studies.addScenario(plugins, study, "easy")).spec();
    FilteredResults results = FilteredResults.of(List.of(engine.run(spec, Progress.NONE)), 0);
    Comparison.of(results);
    long simulated = System.nanoTime();
    var view = new Viewport(results, 1000, 500, OptionalLong.empty());
    for (Chart kind : plugins.all(Chart.class)) {
      draw(kind, view);
    }
    long charted = System.nanoTime();
    System.gc();
    double held = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6;
    Reference.reachabilityFence(List.of(engine, results));
    return new Cost(
        (read - begun) / 1e6, (simulated - read) / 1e6, (charted - simulated) / 1e6, held);
  }

  private static void draw(Chart kind, Viewport view) {
    try {
      Picture.of(kind.draw(view), 1000, 500, 1);
    } catch (InputException notForThisScenario) {
      // Such as the charts of contracts and grids.
    }
  }

  /** A job a minute, of 18.1 cores for 45 minutes on average, loads the machine to 80%. */
  private static void write(Path file, int jobs) throws IOException {
    var random = new Random(1);
    try (BufferedWriter out = Files.newBufferedWriter(file)) {
      out.write("; MaxProcs: " + CORES + "\n");
      for (int job = 1; job <= jobs; job++) {
        int run = 1 + (int) random.nextDouble(5400);
        int cores = 1 << random.nextInt(7);
        int user = 1 + random.nextInt(500);
        out.write(
            job
                + " "
                + (60L * job + random.nextInt(60))
                + " 0 "
                + run
                + " "
                + cores
                + " -1 -1 "
                + cores
                + " "
                + run * (1 + random.nextInt(5))
                + " -1 1 "
                + user
                + " "
                + (1 + user / 10)
                + " -1 "
                + (1 + job % 3)
                + " -1 -1 -1\n");
      }
    }
  }
}
