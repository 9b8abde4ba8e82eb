package org.schedwright.benchmark.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.charts.Viewport;
import org.schedwright.charts.internal.drawing.Picture;
import org.schedwright.charts.internal.standard.GanttChart;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.result.Pass;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.ask.Calibrating;
import org.schedwright.study.internal.ask.Questions;
import org.schedwright.study.internal.engine.Debugger;

/** How long people wait for answers. A unit is the baseline's time on SDSC-BLUE in this run. */
public final class AnswerBenchmark {
  private final Path shared;
  private final Path scratch;
  private final String launcher;
  private final double unit;

  private AnswerBenchmark(Path shared, Path scratch, String launcher)
      throws IOException, ReflectiveOperationException {
    this.shared = shared;
    this.scratch = scratch;
    this.launcher = launcher;
    unit = new Baseline(shared, scratch).unit();
  }

  /** Arguments: the shared folder, a scratch folder, the launcher. */
  public static void main(String[] args)
      throws IOException, ReflectiveOperationException, InterruptedException {
    var benchmark = new AnswerBenchmark(Path.of(args[0]), Path.of(args[1]), args[2]);
    benchmark.processes();
    benchmark.questions();
    benchmark.debugger();
  }

  private void process(String what, int runs, String target, String... arguments)
      throws IOException, InterruptedException {
    double best = Double.MAX_VALUE;
    for (int run = 0; run < runs; run++) {
      best =
          Math.min(
              best,
              SimulatorBenchmark.process(
                  Stream.concat(Stream.of(launcher), Stream.of(arguments)).toArray(String[]::new)));
    }
    Baseline.print(what, best, unit, "ms", target);
  }

  private void processes() throws IOException, InterruptedException {
    String kth = scratch.resolve("kth.study").toString();
    process(
        "Whole learn process, KTH",
        1,
        "100",
        "learn",
        shared.resolve("traces/swf/KTH-SP2-1996-2.1-cln.swf.gz").toString(),
        "--out",
        kth);
    process(
        "Whole run process, learned KTH, CSV",
        2,
        "60",
        "run",
        kth,
        "--out",
        scratch.resolve("kth").toString(),
        "--formats",
        "csv");
    process("Whole ask buy process, the sample site", 3, "60", "ask", "buy", "samples/site");
    Path small = scratch.resolve("small");
    SimulatorBenchmark.process(
        "python3",
        shared.resolve("reference/modern_site.py").toString(),
        small.toString(),
        "--nodes=6",
        "--jobs=600");
    process("Whole forecast process, 600 jobs", 2, "12", "forecast", small.toString());
  }

  /**
   * As the window asks them: of an open study whose own scenario has run, in a process that has
   * answered before.
   */
  private void questions() {
    var schedwright = new Schedwright();
    question(site(schedwright), PluginConfig.of("time-limit"), 0);
    for (PluginConfig asked :
        List.of(
            PluginConfig.of("buy"),
            PluginConfig.of("capacity").with("wait", "12h"),
            PluginConfig.of("crowding"))) {
      double[] times = question(site(new Schedwright()), asked, 0);
      Baseline.print(
          "First headline of " + asked.id() + ", the shared site", times[0], unit, "ms", "25");
      Baseline.print(
          "Final answer of " + asked.id() + ", the shared site", times[1], unit, "ms", "150");
    }
    // The first draft of the findings only says that they are being looked for.
    double[] findings = question(site(new Schedwright()), PluginConfig.of("findings"), 1);
    Baseline.print("First finding, the shared site", findings[0], unit, "ms", "100");
    Baseline.print("All findings, the shared site", findings[1], unit, "ms", "700");
    double[] plan =
        question(
            site(new Schedwright(), "jobs-from-september.sacct.gz"),
            PluginConfig.of("plan").with("growth", "30%"),
            0);
    Baseline.print("First plan of two years, the shared site", plan[0], unit, "ms", "250");
    Baseline.print("Final plan of two years, the shared site", plan[1], unit, "ms", "1500");
  }

  /** A step is a pass with its Gantt chart, on the page that is at hand or after a replay. */
  private void debugger() {
    ScenarioResult result =
        new Schedwright()
            .newStudy(shared.resolve("traces/swf/SDSC-BLUE-2000-4.2-cln.swf.gz"))
            .addScenario("easy")
            .run();
    Debugger debugger = Debugger.of(result, Progress.NONE);
    FilteredResults alone = FilteredResults.of(List.of(result), 0);
    IntToDoubleFunction step =
        place -> {
          long start = System.nanoTime();
          Pass pass = debugger.get(place, -1, Progress.NONE);
          var view =
              new Viewport(
                  alone.within(
                      new Span(
                          pass.time() - 6 * Durations.HOUR, pass.time() + 12 * Durations.HOUR)),
                  870,
                  300,
                  OptionalLong.empty());
          Picture.of(GanttChart.draw(view, Optional.of(pass)), 870, 300, 1);
          return (System.nanoTime() - start) / 1e6;
        };
    int late = debugger.count() * 9 / 10 / 1000 * 1000;
    Baseline.print(
        "A jump of the debugger, SDSC BLUE",
        StatUtils.percentile(
            IntStream.range(0, 9)
                .mapToDouble(i -> step.applyAsDouble(late - 1000 * (8 - i)))
                .toArray(),
            50),
        unit,
        "ms",
        "4.6");
    Baseline.print(
        "A step of the debugger, SDSC BLUE",
        StatUtils.percentile(
            IntStream.range(1, 50).mapToDouble(i -> step.applyAsDouble(late + i)).toArray(), 50),
        unit,
        "ms",
        "4.6");
  }

  private OpenStudy site(Schedwright schedwright, String... later) {
    Path folder = shared.resolve("traces/site");
    Study study =
        schedwright.newStudy(
            Stream.concat(Stream.of("jobs.sacct.gz"), Stream.of(later))
                .map(folder::resolve)
                .toArray(Path[]::new));
    study.readSite(Stream.of("slurm.conf", "assoc.txt", "qos.txt").map(folder::resolve).toList());
    study.addScenario("slurm");
    OpenStudy open = Calibrating.calibrate(OpenStudy.of(study), Progress.NONE);
    Questions.fitting(open, Progress.NONE);
    return open;
  }

  /** Milliseconds to the first answer after so many drafts, and to the last. */
  private static double[] question(OpenStudy study, PluginConfig asked, int drafts) {
    long start = System.nanoTime();
    List<Long> times = new ArrayList<>();
    Questions.answer(
        study, "", asked, Optional.of(draft -> times.add(System.nanoTime())), Progress.NONE);
    times.add(System.nanoTime());
    return new double[] {
      (times.get(drafts) - start) / 1e6, (times.get(times.size() - 1) - start) / 1e6
    };
  }
}
