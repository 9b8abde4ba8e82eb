package org.schedwright.benchmark.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.Measurements;
import org.schedwright.learning.internal.study.LearnedSite;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.study.Change;
import org.schedwright.study.Scenario;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.ask.Questions;

/**
 * What learning, forecasts, energy and feedback cost. A unit is the baseline's time on SDSC-BLUE in
 * this run.
 */
public final class FeatureBenchmark {
  private FeatureBenchmark() {}

  /**
   * The best of some runs, in milliseconds. Each gets its number, to set as a seed so that no
   * result is remembered.
   */
  private static double time(int runs, IntConsumer work) {
    return IntStream.rangeClosed(1, runs)
        .mapToDouble(
            run -> {
              long start = System.nanoTime();
              work.accept(run);
              return (System.nanoTime() - start) / 1e6;
            })
        .min()
        .orElseThrow();
  }

  /** With its metrics. */
  private static double time(Scenario scenario) {
    return time(12, run -> Measurements.of(scenario.set("seed", Integer.toString(run)).run()));
  }

  private static void against(String what, Scenario with, Scenario without, String target) {
    Baseline.print(what, time(with), time(without), "ms", target);
  }

  /** Arguments: the shared folder, and a scratch folder. */
  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Path shared = Path.of(args[0]);
    var baseline = new Baseline(shared, Path.of(args[1]));
    double unit = baseline.unit();
    var schedwright = new Schedwright();
    Study blue =
        schedwright.newStudy(shared.resolve("traces/swf/" + SimulatorBenchmark.BLUE + ".swf.gz"));
    Scenario easy = blue.addScenario("easy");
    against(
        "Feedback, SDSC-BLUE",
        easy.copy("reacting").set("workload.feedback.on", "true"),
        easy,
        "2");
    against("Energy, SDSC-BLUE", metered(easy), easy, "1.2");

    Path folder = shared.resolve("traces/site");
    Study site = schedwright.newStudy(folder.resolve("jobs.sacct.gz"));
    site.readSite(Stream.of("slurm.conf", "assoc.txt", "qos.txt").map(folder::resolve).toList());
    Scenario slurm = site.addScenario("slurm");
    Baseline.print(
        "A forecast of the shared site",
        time(
            3,
            run ->
                Questions.answer(
                    OpenStudy.of(site), "", PluginConfig.of("forecast"), Progress.NONE)),
        unit,
        "ms",
        "100");
    against("Energy, the shared site", metered(slurm), slurm, "1.2");
    Scenario sleeping = metered(slurm);
    sleeping.apply(Change.adding("sleeping", PluginConfig.of("power-down")));
    against("Powering down, the shared site", sleeping, slurm, "2");

    Study record =
        schedwright.newStudy(shared.resolve("traces/swf/" + SimulatorBenchmark.BLUE + ".swf.gz"));
    Baseline.print(
        "Learning SDSC-BLUE",
        time(
            1,
            run ->
                new LearnedSite(schedwright.plugins(), record, false, Progress.NONE)
                    .writeTo(record)),
        unit,
        "ms",
        "1000");
  }

  private static Scenario metered(Scenario plain) {
    return plain
        .copy("metered")
        .set("platform.power.price", "daily 0.05..0.25")
        .set("platform.power.carbon", "300");
  }
}
