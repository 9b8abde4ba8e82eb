package org.schedwright.study.internal.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Verdict;
import org.schedwright.analysis.internal.goals.Requirement;
import org.schedwright.analysis.internal.trust.Repeats;
import org.schedwright.model.Durations;
import org.schedwright.model.Entries;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.study.Study;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Queues;
import org.schedwright.tests.Trial;

/** Studies whose verdicts or figures could mislead. */
class VerdictsTest {
  @TempDir Path folder;

  private Cli run(String command, String study, Object... more) {
    return Cli.run(
        Stream.concat(
                Stream.of(command, Fixtures.fault("studies/" + study), "--out", folder, "--json"),
                Stream.of(more))
            .toArray());
  }

  private static Study study(String name) {
    return StudyFiles.read(Fixtures.fault("studies/" + name));
  }

  private static Repeats repeat(Study study) {
    return RepeatPlan.of(
            Fixtures.PLUGINS, study, new Variation(10, "shake", Durations.MINUTE), Map.of())
        .orElseThrow()
        .run(new Engine(Fixtures.PLUGINS), 2, Progress.NONE);
  }

  @Test
  void aPredictorIsNotHeldToALimitThatIsTheRunTime() {
    Trial trial =
        Trial.of(
                2,
                Fixtures.job(0, 1000, 1, -1),
                Fixtures.job(2000, 10, 1, -1),
                Fixtures.job(3000, 5000, 1, -1))
            .preset("sjbf")
            .predictor("last-two");
    Column predicted = trial.run().results().columns().get(0);
    assertThat(Rows.values(Rows.all(3), predicted::number))
        .containsExactly(Durations.HOUR, 1_000_000, 505_000);
  }

  @Test
  void cbrPredictsFromTheEarlierJob() throws IOException {
    Cli.run(
        "simulate",
        Fixtures.fault("studies/leak/a.csv"),
        "--policy",
        "sjbf",
        "--predictor",
        "cbr",
        "--cores",
        2,
        "--jobs",
        folder.resolve("x.json"));
    assertThat(Cli.values(Files.readString(folder.resolve("x.json"))))
        .containsEntry("/1/predictedRun", "1000");
  }

  @Test
  void twinsGetAVerdictAboutOnceInTwenty() {
    Study study = study("twins/aa.study");
    long verdicts =
        IntStream.range(0, 100)
            .filter(
                pair -> {
                  Entries.put(study.getScenarios().get(0).getOverrides(), "seed", "" + 2 * pair);
                  Entries.put(
                      study.getScenarios().get(1).getOverrides(), "seed", "" + (2 * pair + 1));
                  return repeat(study).verdict(1, Metrics.MEAN_WAIT) != Verdict.UNCLEAR;
                })
            .count();
    // 5 are expected, with a standard deviation of 2.2.
    assertThat(verdicts).isBetween(1L, 11L);
  }

  @Test
  void aShakeKeepsBatchesWhole() {
    Repeats repeats = repeat(study("torn-batches/s.study"));
    Metric rate = Requirement.find("submissionRate", repeats.metrics());
    assertThat(repeats.value(1, rate).mean()).isCloseTo(3.28, within(0.01));
    assertThat(repeats.value(0, rate).mean()).isCloseTo(1.28, within(0.01));
  }

  @Test
  void copiesOfAWeekHaveArraysOfTheirOwn() throws IOException {
    assertThat(run("sweep", "merged-arrays/arrays.study").json())
        .containsEntry("/sweeps/1/points/0/meanBatchTime", "60");
  }

  @Test
  void aSweptSeedIsRepeatedToo() throws IOException {
    assertThat(
            Double.parseDouble(
                run("sweep", "seed-axis/s.study").json().get("/sweeps/0/points/0/meanWaitMargin")))
        .isPositive();
  }

  @Test
  void tuningIsNotJudgedAgainstAnotherLog() throws IOException {
    assertThat(run("sweep", "other-baseline/two-logs.study").json().get("/sweeps/0/statement"))
        .contains("before tuning", "cannot tell")
        .doesNotContain("site A");
  }

  /**
   * The order goes by a column that is drawn apart from all else, so no coefficient is better than
   * another.
   */
  @Test
  void tuningOnNoiseGetsAVerdictRarely() {
    long verdicts =
        IntStream.range(0, 20)
            .filter(seed -> !tuneOnNoise(new Random(seed)).contains("cannot tell"))
            .count();
    assertThat(verdicts).isLessThanOrEqualTo(3);
  }

  private String tuneOnNoise(Random random) {
    Path log =
        Fixtures.write(
            folder.resolve("noise.csv"),
            Queues.poisson(random, 2000, 1250, 1000).stream()
                .map(
                    job ->
                        job.submit()
                            + ","
                            + job.run()
                            + ",100000,1,"
                            + (1 + random.nextInt(100_000))
                            + "\n")
                .collect(Collectors.joining("", "submit,runtime,timelimit,cores,memory\n", "")));
    Study study = study("other-baseline/two-logs.study");
    study.getWorkloads().get(1).getFiles().get(0).setPath(log.toString());
    Entries.put(
        study.getPolicies().get(0).getSteps().get(0).getSettings(), "priority", "memory * a % 7");
    Entries.put(study.getSweeps().get(0).getOptions(), "points", "20");
    return new SweepPlan(Fixtures.PLUGINS, study.getSweeps().get(0), Map.of())
        .run(Runs.inMemory(new Engine(Fixtures.PLUGINS)), 2, Progress.NONE, partial -> {})
        .statement();
  }

  @Test
  void estimatesAllowForASitesSpeed() {
    assertThat(Fixtures.runAll(study("site-speed/slow.study")).get(0).attempts().start()[2])
        .isEqualTo(1_501_000);
    assertThat(Fixtures.runAll(study("site-speed/ff.study")).get(0).attempts().end()[1])
        .isEqualTo(1_100_000);
  }

  @Test
  void neverServingAClassCostsAsMuchAsServingItLate() throws IOException {
    assertThat(run("sweep", "starved-class/limit.study").json())
        .containsEntry("/sweeps/0/points/0/slaPenalties", "100")
        .containsEntry("/sweeps/0/points/1/slaPenalties", "100");
  }

  @Test
  void aFittedWmsDoesNotQueueTwice() throws IOException {
    Map<String, String> json =
        Cli.run(
                "simulate",
                Fixtures.fault("studies/fit-wms/lb.ulm.gz"),
                "--policy",
                "recorded,glite",
                "--sites",
                "--fit-wms",
                "--json")
            .json();
    assertThat(Double.parseDouble(json.get("/scenarios/1/meanSubmissionTime")))
        .isCloseTo(16.2, withinPercentage(15));
  }

  private static Trial guaranteed(Fixtures.Job... jobs) {
    return Trial.of(2, jobs)
        .preset("class-preempt")
        .contract(
            "terms",
            "top; priority=2; rule=user == \"u3\"",
            "sure; priority=1; rule=user == \"u2\" | guarantee; wait=2 h",
            "rest");
  }

  @Test
  void aGuaranteedJobIsNotPreempted() {
    Trial trial =
        guaranteed(
            new Fixtures.Job(0, 1000, 2, 1000, 2), new Fixtures.Job(60, 10_800, 2, 10_800, 3));
    assertThat(trial.starts()).containsExactly(0, 1000);
  }

  @Test
  void nobodyIsPreemptedForAJobThatMayNotStart() {
    // The third job would run into the second's guaranteed start.
    Trial trial =
        guaranteed(
                new Fixtures.Job(0, 1000, 2, 1000, 3),
                new Fixtures.Job(1, 100, 2, 100, 2),
                new Fixtures.Job(60, 5000, 2, 5000, 3))
            .with(JobFields.USER, "u1", "u2", "u3");
    assertThat(trial.starts()).containsExactly(0, 1000, 1100);
  }
}
