package org.schedwright.policies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.schedwright.tests.Fixtures.job;

import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.schedwright.model.result.Placements;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.table.JobFields;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Trial;

/**
 * Slurm's limits, billing, reservations and dependencies, on cases that can be worked out by hand.
 */
class SlurmRulesTest {
  private static Trial three() {
    return Trial.of(0, job(0, 60, 2), job(0, 60, 2), job(0, 60, 2))
        .part("n", "nodes; count=1; cores=8")
        .with(JobFields.USER, "a", "a", "b")
        .with(JobFields.ACCOUNT, "x", "x", "x")
        .steps("site-limits; period=30", "dispatch");
  }

  @Test
  void thePartitionsQosComesFirstUnlessTheJobsOwnIsOverIt() {
    Supplier<Trial> trial =
        () ->
            three()
                .part("p", "partition; default=true; qos=part")
                .part("part", "qos; jobsPerUser=2");
    assertThat(trial.get().part("normal", "qos; jobsPerUser=1").starts()).containsExactly(0, 0, 0);
    assertThat(trial.get().part("normal", "qos; jobsPerUser=1; overPartition=true").starts())
        .containsExactly(0, 60, 0);
    assertThat(trial.get().part("normal", "qos; coresPerAccount=4").starts())
        .containsExactly(0, 0, 60);
    assertThat(trial.get().part("a", "user; account=x; maxJobs=1").starts())
        .containsExactly(0, 0, 0);
  }

  @Test
  void aJobOverTheSubmittedOnesOrTheLongestTimeIsRejected() {
    assertThat(three().part("normal", "qos; submittedPerUser=1").starts())
        .containsExactly(0, -1, 0);
    assertThat(
            three()
                .with(JobFields.LIMIT, 60_000, 120_000, 61_000)
                .part("normal", "qos; timePerJob=1 min")
                .starts())
        .containsExactly(0, -1, -1);
  }

  /**
   * Each job books 2 core-minutes. After 30 s two of them have 2 left in all, which makes room for
   * the third.
   */
  @Test
  void runningMinutesFallAsJobsRun() {
    assertThat(three().part("x", "account; coreMinutes=4").starts()).containsExactly(0, 0, 30);
  }

  /** The first user held one core with a GPU, and the second three cores, for as long. */
  @ParameterizedTest
  @CsvSource({
    "billGpu=0, 100",
    "billGpu=8, 110",
    "billGpu=2.5; billLargest=true, 100",
    "billGpu=2.5, 110"
  })
  void fairShareChargesWhatIsBilled(String weights, long start) {
    assertThat(
            Trial.of(0, job(0, 100, 1), job(0, 100, 3), job(1, 10, 4), job(1, 10, 4))
                .with(JobFields.USER, "g", "c", "g", "c")
                .with(JobFields.GPUS, 1, 0, 0, 0)
                .part("n", "nodes; count=1; cores=4; gpus=1")
                .part("p", "partition; default=true; " + weights)
                .steps("multifactor; fairshare=1000; period=10", "dispatch")
                .starts()[2])
        .isEqualTo(start);
  }

  @ParameterizedTest
  @CsvSource({"reset=never, false, 86460", "reset=daily, false, 86450", "reset=never, true, 86450"})
  void aResetOrTheParentsShareMakesAHeavyUserEqual(String reset, boolean parent, long start) {
    assertThat(
            Trial.of(
                    1,
                    job(0, 80_000, 1),
                    job(80_000, 6450, 1),
                    job(80_001, 10, 1),
                    job(80_002, 10, 1))
                .with(JobFields.USER, "heavy", "other", "heavy", "light")
                .with(JobFields.ACCOUNT, "x", "x", "x", "x")
                .part("heavy", "user; account=x; sharesParent=" + parent)
                .steps("multifactor; fairshare=1000; period=10; " + reset, "dispatch")
                .starts()[2])
        .isEqualTo(start);
  }

  @Test
  void onlyTheJobsThatNameAReservationRunInItAndOnlyThere() {
    Trial trial =
        Trial.of(0, job(0, 10, 1), job(0, 10, 1), job(0, 10, 1), job(0, 10, 1))
            .with(JobFields.RESERVATION, "r", "r", "", "")
            .part("n", "nodes; count=3; cores=1; hosts=n[1-3]")
            .part("r", "reservation; from=0; length=100; hosts=n2; named=r; for=u1")
            .preset("easy");
    assertThat(trial.starts()).containsExactly(0, 10, 0, 0);
    assertThat(trial.run().attachment(Placements.class).orElseThrow().nodesOf(1))
        .containsExactly(1);
  }

  /** Day 0 is a Thursday, so the stop of day 2 is left out. */
  @Test
  void aStopRepeatsOnWeekdays() {
    assertThat(
            Trial.of(1, job(0, 10, 1), job(86_400, 10, 1), job(2 * 86_400, 10, 1))
                .part("m", "maintenance; from=0; length=50; repeat=weekday")
                .starts())
        .containsExactly(50, 86_450, 2 * 86_400);
  }

  @ParameterizedTest
  @CsvSource({
    "afterok:1:2, 100",
    "afterok:1?afterok:2, 40",
    "after:2, 2",
    "singleton, 40",
    "afterok:9, 2"
  })
  void aJobFollowsItsPredecessors(String dependency, long start) {
    assertThat(
            Trial.of(4, job(0, 100, 1), job(0, 40, 1), job(2, 10, 1))
                .with(JobFields.DEPENDENCY, "", "", dependency)
                .starts()[2])
        .isEqualTo(start);
  }

  /**
   * By the log the first job waited 500 s, and the second became eligible a second after it ended.
   */
  @Test
  void aDependencyIsSeenInTheTimeOfBecomingEligible(@TempDir Path folder) {
    Scenario fcfs =
        Fixtures.scenario(
            Fixtures.study(
                Fixtures.write(
                    folder.resolve("a.csv"),
                    "job,user,submit,eligible,start,end,cores\n1,a,0,0,500,600,1\n2,a,5,601,601,610,1\n3,b,5,601,610,620,1\n")),
            "fcfs");
    assertThat(Fixtures.seconds(Fixtures.run(fcfs, Map.of()).attempts().start()))
        .containsExactly(0, 101, 601);
    assertThat(
            Fixtures.seconds(
                Fixtures.run(fcfs, Map.of("workload.dependencies.follow", "false"))
                    .attempts()
                    .arrival()))
        .containsExactly(0, 601, 601);
  }

  @Test
  void aVictimRunsOnForItsGraceTime() {
    Trial trial =
        Trial.of(1, job(0, 500, 1), job(10, 20, 1))
            .with(JobFields.QOS, "low", "high")
            .part("low", "qos; notice=30; victims=cancelled")
            .part("high", "qos; preempts=low")
            .steps("preempt; by=qos", "dispatch");
    assertThat(trial.ends()).containsExactly(40, 60);
  }

  @Test
  void componentsStartTogetherAndLicencesAreCounted() {
    Supplier<Trial> trial = () -> Trial.of(3, job(0, 50, 2), job(1, 10, 1), job(1, 10, 1));
    assertThat(
            trial
                .get()
                .with(JobFields.WHOLE_JOB, "", "7", "7")
                .steps("components", "dispatch")
                .starts())
        .containsExactly(0, 50, 50);
    assertThat(
            trial
                .get()
                .with(JobFields.LICENCES, "a:2", "a", "b:9")
                .steps("licences; counts=a:2", "dispatch")
                .starts())
        .containsExactly(0, 50, 1);
  }

  @Test
  void shardsAndSlicesArePartsOfAGpu() {
    Supplier<Trial> trial =
        () ->
            Trial.of(0, job(0, 10, 1), job(0, 10, 1), job(0, 10, 1))
                .part("n", "nodes; count=1; gpus=1; shards=4");
    assertThat(trial.get().with(JobFields.SHARDS, 2, 2, 1).starts()).containsExactly(0, 0, 10);
    assertThat(trial.get().with(JobFields.GPUS, 1, 1, 1).with(JobFields.SLICES, 3, 4, 1).starts())
        .containsExactly(0, 0, 10);
  }

  @Test
  void beyondItsDepthAPassStartsNothingUntilItLooksAtTheWholeQueue() {
    assertThat(
            Trial.of(4, job(0, 10, 4), job(1, 500, 1), job(2, 501, 1), job(3, 502, 1))
                .steps("dispatch; depth=2")
                .starts())
        .containsExactly(0, 10, 10, 60);
  }
}
