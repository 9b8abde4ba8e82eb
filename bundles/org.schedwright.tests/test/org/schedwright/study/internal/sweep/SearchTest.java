package org.schedwright.study.internal.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.schedwright.tests.Fixtures.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.function.ToIntBiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.SweepTable;
import org.schedwright.analysis.internal.goals.Goal;
import org.schedwright.analysis.internal.goals.Requirement;
import org.schedwright.export.internal.SwfWriter;
import org.schedwright.model.Entries;
import org.schedwright.model.Progress;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.model.study.Sweep;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Queues;
import org.schedwright.tests.Trial;

/** Samples, goals, tuning, and going on after an interruption. */
class SearchTest {
  @TempDir Path folder;

  private static Sweep sweep(Study study, String options, String... axes) {
    Sweep sweep = StudyFactory.eINSTANCE.createSweep();
    sweep.setName("s");
    sweep.setScenario(Fixtures.scenario(study, "easy"));
    Stream.of(axes)
        .map(axis -> axis.split("="))
        .forEach(axis -> Entries.put(sweep.getAxes(), axis[0], axis[1]));
    Trial.config("options; " + options)
        .settings()
        .forEach((key, value) -> Entries.put(sweep.getOptions(), key, value));
    study.getSweeps().add(sweep);
    return sweep;
  }

  private static SweepTable run(Sweep sweep, int threads) {
    return new SweepPlan(Fixtures.PLUGINS, sweep, Map.of())
        .run(Runs.inMemory(new Engine(Fixtures.PLUGINS)), threads, Progress.NONE, partial -> {});
  }

  private Study study(int cores, Fixtures.Job... jobs) {
    return Fixtures.study(Fixtures.write(folder.resolve("log.swf"), Fixtures.swf(cores, jobs)));
  }

  /** One core, busy 90% of the time with jobs of very different lengths. */
  private Study busy() {
    return study(1, Queues.poisson(new Random(1), 2000, 1000, 900).toArray(Fixtures.Job[]::new));
  }

  @Test
  void aLatinHypercubeTakesEachValueOfEachAxisOnce() {
    SweepTable table =
        run(
            sweep(
                study(4, job(0, 9, 1)),
                "method=latin; points=10",
                "platform.cores=1..10 step 1",
                "seed=1..10 step 1",
                "policy.backfill.depth=1..1000 step 1",
                "policy.backfill.tested=1..1000 step 1"),
            2);
    assertThat(table.points()).hasSize(10);
    assertThat(table.values()).allSatisfy(axis -> assertThat(axis).doesNotHaveDuplicates());
    assertThat(table.values().get(0)).isNotEqualTo(table.values().get(1));
  }

  @Test
  void tooManyRunsAreRefusedWithTheirCount() {
    assertThatThrownBy(
            () -> run(sweep(study(4, job(0, 9, 1)), "repeats=2000", "seed=1..1000 step 1"), 1))
        .hasMessageContaining("2,000,000 runs");
  }

  @Test
  void aPointThatDropsJobsDoesNotQualify() {
    // On 1 to 3 cores the wide job is dropped, and nobody waits. From 5 on, both start at once.
    assertThat(
            run(
                    sweep(
                        study(4, job(0, 100, 4), job(0, 100, 1)),
                        "method=least; require=maxWait < 1 min",
                        "platform.cores=1..8 step 1"),
                    2)
                .statement())
        .isEqualTo(
            "The least that keeps maxWait < 1 min: cores 5. 3 values would do but for dropping jobs.");
  }

  private static String seek(double margin, double... waits) {
    SortedMap<Integer, SweepTable.Point> points = new TreeMap<>();
    DoubleStream.of(waits)
        .forEach(
            wait ->
                points.put(
                    points.size(),
                    new SweepTable.Point(
                        Map.of(Metrics.MEAN_WAIT, 1000 * wait, Metrics.DROPPED, 0.0),
                        Map.of(Metrics.MEAN_WAIT, 1000 * margin),
                        "")));
    return new Goal(Requirement.parse("meanWait < 10 s"), true)
        .in(
            new SweepTable(
                "",
                List.of("n"),
                List.of("N"),
                List.of(points.keySet().stream().map(String::valueOf).toList()),
                false,
                points,
                SweepTable.Finding.NONE,
                ""))
        .statement();
  }

  @Test
  void neitherNoiseNorABumpInTheCurveFoolsTheGoal() {
    assertThat(seek(0, 20, 9, 11, 8, 5))
        .contains(": n 1.", "fails again at 2, and holds throughout from 3 on");
    assertThat(seek(3, 20, 9, 11, 8, 5)).endsWith(": n 4.");
    assertThat(seek(6, 20, 9, 11, 8, 5)).startsWith("No value");
  }

  @Test
  void kthNeeds123CoresToKeepThe95thPercentileUnderFourHours() {
    assertThat(
            run(
                    sweep(
                        Fixtures.study(Fixtures.shared("traces/swf/KTH-SP2-1996-2.1-cln.swf.gz")),
                        "method=least; require=p95Wait < 4 h",
                        "platform.cores=100..130 step 1"),
                    2)
                .statement())
        .contains(": cores 123.");
  }

  private Sweep tuning(String options) {
    Study study = busy();
    Scenario scenario = Fixtures.scenario(study, "easy");
    scenario
        .getPolicy()
        .getSteps()
        .set(0, Entries.use(Trial.config("formula; priority=wait + 20 * a * limit; a=0")));
    study.setBaseline(Fixtures.scenario(study, "fcfs"));
    return sweep(study, options, "policy.formula.a=-2..2");
  }

  @Test
  void tuningFindsShortestFirstAndShowsItOnJobsItNeverSaw() {
    // On one core, the shortest job first gives the least mean wait.
    Sweep sweep = tuning("method=tune; objective=meanWait; points=40");
    SweepTable table = run(sweep, 2);
    int best = table.finding().chosen().get(0);
    assertThat(table.position(best, 0)).isLessThan(-1);
    assertThat(table.value(best, Metrics.COMPARED)).isEqualTo(1000);
    assertThat(table.statement())
        .contains(" in fcfs. Over 10 stretches of those jobs, the difference is −", ": better");
    assertThat(table).isEqualTo(run(sweep, 1));
  }

  @Test
  void aRequirementHoldsTheSearchBackAndTheFrontTradesOneWaitForTheOther() {
    SweepTable front =
        run(tuning("method=front; objective=meanWait; second=maxWait; points=60"), 2);
    List<Double> longest =
        front.finding().chosen().stream()
            .map(point -> front.value(point, Metrics.MAX_WAIT))
            .toList();
    assertThat(longest).hasSizeGreaterThan(3).isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(
            front.finding().chosen().stream()
                .map(point -> front.value(point, Metrics.MEAN_WAIT))
                .toList())
        .isSorted();
    double bound = longest.get(longest.size() / 2);
    SweepTable held =
        run(
            tuning(
                "method=tune; objective=meanWait; points=40; require=maxWait <= "
                    + (long) bound
                    + " ms"),
            2);
    assertThat(held.value(held.finding().chosen().get(0), Metrics.MAX_WAIT))
        .isLessThanOrEqualTo(bound);
  }

  /**
   * Were each stretch replayed by itself, group-mean's first guesses would make the lead several
   * times its whole error.
   */
  @Test
  void aTunedPredictorsLeadIsJudgedAfterItHasLearned() {
    String statement =
        Cli.run("sweep", Fixtures.ROOT.resolve("samples/tuning.study"), "--out", folder).out();
    assertThat(statement)
        .containsPattern(
            "in group-mean. Over 10 stretches of those jobs, the difference is −\\d+ min ");
  }

  @Test
  void calibrationRecoversTheSettingThatMadeTheRecord() {
    Study truth =
        study(8, Queues.poisson(new Random(1), 2000, 200, 900).toArray(Fixtures.Job[]::new));
    SwfWriter.writeSchedule(
        Fixtures.run(Fixtures.scenario(truth, "easy"), Map.of("platform.cores", "5")),
        folder.resolve("record.swf"));
    SweepTable table =
        run(
            sweep(
                Fixtures.study(folder.resolve("record.swf")),
                "method=tune; objective=recordDistance; points=40",
                "platform.cores=1..12",
                "policy.backfill.depth=1..4"),
            2);
    assertThat(table.settings(table.finding().chosen().get(0)))
        .containsEntry("platform.cores", "5");
  }

  @Test
  void anInterruptedSweepGoesOnWithoutRedoingAndAChangedLogStartsAfresh() throws IOException {
    Sweep sweep = sweep(busy(), "repeats=3", "platform.cores=1..4 step 1");
    ToIntBiFunction<Runs, Progress> made =
        (runs, progress) -> {
          new SweepPlan(Fixtures.PLUGINS, sweep, Map.of()).run(runs, 1, progress, partial -> {});
          return runs.made();
        };
    Supplier<Runs> kept = () -> Runs.keptIn(new Engine(Fixtures.PLUGINS), folder);
    Runs first = kept.get();
    assertThatThrownBy(
            () ->
                made.applyAsInt(
                    first,
                    part -> {
                      if (first.made() == 5) {
                        throw new CancellationException();
                      }
                    }))
        .isInstanceOf(CancellationException.class);
    Path journal = folder.resolve("runs").toFile().listFiles()[0].toPath();
    Files.write(journal, Arrays.copyOf(Files.readAllBytes(journal), (int) Files.size(journal) - 9));
    assertThat(made.applyAsInt(kept.get(), Progress.NONE))
        .as("Twelve, less four whole lines")
        .isEqualTo(8);
    assertThat(
            new SweepPlan(Fixtures.PLUGINS, sweep, Map.of())
                .run(kept.get().withoutMaking(), 1, Progress.NONE, partial -> {}))
        .isEqualTo(run(sweep, 2));
    Files.writeString(folder.resolve("log.swf"), Fixtures.swf(1, job(0, 9, 1)));
    assertThat(made.applyAsInt(kept.get(), Progress.NONE)).isEqualTo(12);
  }

  @Test
  void aBoundWithoutAUnitIsSpeltOutOrRefused() {
    assertThat(new Requirement("meanWait", "<", "4").describe(Metrics.MEAN_WAIT))
        .isEqualTo("meanWait < 4 s");
    assertThat(new Requirement("utilisation", "<", "0.6").limit(Metrics.UTILISATION))
        .isEqualTo(new Requirement("utilisation", "<", "60%").limit(Metrics.UTILISATION));
    assertThatThrownBy(() -> new Requirement("utilisation", "<", "60").limit(Metrics.UTILISATION))
        .hasMessageContaining("If you mean 60%");
  }

  @Test
  void aGoalWithNoResultFindsNothing() {
    var failed =
        new SweepTable(
            "",
            List.of("n"),
            List.of("N"),
            List.of(List.of("1")),
            false,
            new TreeMap<>(Map.of(0, SweepTable.Point.failed("No such step."))),
            SweepTable.Finding.NONE,
            "");
    assertThat(new Goal(Requirement.parse("meanWait < 10 s"), true).in(failed).statement())
        .isEqualTo("No value has a result.");
  }
}
