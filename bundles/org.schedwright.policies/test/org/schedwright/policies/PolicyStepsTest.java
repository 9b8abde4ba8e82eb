package org.schedwright.policies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.schedwright.tests.Fixtures.job;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.TextColumn;
import org.schedwright.simulator.internal.waits.QueueSnapshot;
import org.schedwright.study.internal.settings.PolicyCheck;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Fixtures.Job;
import org.schedwright.tests.Trial;

/**
 * A small case for each step. Where a first job fills the machine, the others queue behind it and
 * show their order.
 */
class PolicyStepsTest {
  private static final Job FILLER = job(0, 100, 4);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "order; by=submit | 100 130 140",
        "order; by=shortest | 130 100 110",
        "order; by=widest | 110 100 140",
        "order; by=smallest-area | 130 100 110",
        "order; by=deadline | 120 150 100",
        "formula; priority=-abs(limit - 20 s) | 120 150 100",
        "formula; priority=if(cores == 3 and limit < 25, 999, wait) | 120 150 100",
        "multifactor; size=100; favour=small | 100 150 130"
      })
  void ordersTheQueue(String order, String starts) {
    long[] found =
        Trial.of(4, FILLER, job(1, 30, 3), job(2, 10, 4), job(3, 20, 3))
            .with(JobFields.DEADLINE, -1, 600_000, 700_000, 500_000)
            .steps(order, "dispatch")
            .starts();
    assertThat(Arrays.stream(found).skip(1).mapToObj(Long::toString))
        .containsExactly(starts.split(" "));
  }

  /**
   * The example in Slurm's guide to classic fair share. An account with no shares has the 0.3 of
   * usage that it leaves out.
   */
  @Test
  void classicFairShareGivesThePublishedFactors() {
    Trial trial =
        fiveUsers()
            .part("rest", "account; shares=0")
            .part("nobody", "user; account=rest; usage=3e11")
            .steps("formula; priority=fairshare; algorithm=classic", "dispatch");
    assertThat(factors(trial))
        .containsExactly(new double[] {0.4085, 0.0221, 0.125, 0.5, 0.749}, within(2e-4));
  }

  /**
   * D (0.6 of shares, 0.36 of usage) beats A. In D, F has used nothing. In A, B has 0.75 / 0.44
   * against C's 0.25 / 0.56.
   */
  @Test
  void fairTreeRanksUsersLevelByLevel() {
    assertThat(factors(fiveUsers().steps("formula; priority=fairshare", "dispatch")))
        .containsExactly(0.6, 0.2, 0.4, 0.8, 1.0);
  }

  private static Trial fiveUsers() {
    return new Trial(
            1,
            IntStream.of(1, 1, 2, 3, 4, 5).mapToObj(user -> new Job(0, 10, 1, 10, user)).toList())
        .part("stop", "maintenance; from=0")
        .part("A", "account; shares=40")
        .part("B", "account; account=A; shares=30")
        .part("C", "account; account=A; shares=10")
        .part("D", "account; shares=60")
        .part("E", "account; account=D; shares=25")
        .part("F", "account; account=D; shares=35")
        .part("u1", "user; account=B; usage=2e11")
        .part("u2", "user; account=C; usage=2.5e11")
        .part("u3", "user; account=C")
        .part("u4", "user; account=E; usage=2.5e11")
        .part("u5", "user; account=F");
  }

  private static double[] factors(Trial trial) {
    DataTable queue = trial.observe(new QueueSnapshot(0)).table().orElseThrow();
    List<String> users = Fixtures.texts((TextColumn) queue.column("user"));
    return IntStream.rangeClosed(1, 5)
        .mapToDouble(user -> queue.column("fairshare").number(users.indexOf("u" + user)))
        .toArray();
  }

  /** User 1 used 400 core-seconds long ago, and user 2 has just used 40. */
  @ParameterizedTest
  @CsvSource({"0, 10020, 10010", "1000, 10010, 10020"})
  void oldUsageFades(String halfLife, long first, long second) {
    assertThat(
            Trial.of(
                    4,
                    new Job(0, 100, 4, 100, 1),
                    new Job(10_000, 10, 4, 10, 2),
                    new Job(10_001, 10, 4, 10, 1),
                    new Job(10_001, 10, 4, 10, 2))
                .steps("multifactor; fairshare=1000; period=1; halfLife=" + halfLife, "dispatch")
                .starts())
        .endsWith(first, second);
  }

  @Test
  void priorityIsTheSumOfItsWeightedFactors() {
    DataTable queue =
        Trial.of(4, FILLER, job(0, 10, 1))
            .with(JobFields.QOS, "high", "low")
            .part("low", "qos; priority=1")
            .part("high", "qos; priority=4")
            .steps("multifactor; age=1000; maxAge=200; period=10; size=100; qos=40", "dispatch")
            .observe(new QueueSnapshot(55_000))
            .table()
            .orElseThrow();
    // 50 s of 200 at the last tick, a quarter of the cores, and a quarter of the highest QOS.
    assertThat(
            Stream.of("agePriority", "sizePriority", "qosPriority", "priority")
                .map(id -> queue.column(id).number(0)))
        .containsExactly(250.0, 25.0, 10.0, 285.0);
  }

  /**
   * Job 2 is planned for 100 and job 3 for 200. Job 4 would run until 253, on a core that only job
   * 3 needs.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "backfill | 3",
        "backfill; depth=2 | 300",
        "backfill; depth=2; window=150 | 3",
        "backfill; tested=2 | 300",
        "backfill; interval=60 | 61",
        "slurm-backfill | 300",
        "slurm-backfill; depth=1 | 31",
        "slurm-backfill; depth=1; perUser=2 | 300"
      })
  void backfillLooksAsFarAsItIsTold(String backfill, long start) {
    assertThat(
            Trial.of(4, job(0, 100, 3), job(1, 100, 3), job(2, 100, 4), job(3, 250, 1))
                .steps("dispatch", backfill)
                .starts())
        .endsWith(start);
  }

  /**
   * The two-core job is planned on the one node at 100. The last job fits beside it, but Slurm
   * keeps the whole node.
   */
  @ParameterizedTest
  @CsvSource({"backfill, 2", "slurm-backfill; interval=1; resolution=1, 100"})
  void slurmReservesWholeNodes(String backfill, long start) {
    assertThat(
            Trial.of(0, job(0, 100, 3), job(1, 100, 2), job(2, 500, 1))
                .part("n", "nodes; count=1; cores=4")
                .steps("dispatch", backfill)
                .starts())
        .endsWith(start);
  }

  @Test
  void aPausedSchedulerCatchesUp() {
    assertThat(
            Trial.of(4, job(0, 99, 1), job(1, 99, 1), job(20, 99, 1))
                .steps("dispatch; pause=3")
                .starts())
        .containsExactly(0, 3, 20);
  }

  @ParameterizedTest
  @ValueSource(strings = {"dispatch", "backfill", "conservative"})
  void aLimitHoldsOneUserAndBlocksNobody(String starter) {
    Trial trial =
        Trial.of(4, job(0, 10, 2), job(0, 10, 1), new Job(0, 10, 2, 10, 2), job(0, 10, 3))
            .steps("limit; cores=2", starter);
    assertThat(trial.starts()).containsExactly(0, 10, 0, -1);
    assertThat(trial.reasons()).endsWith("larger than the limit per user");
  }

  @Test
  void anAccountsLimitCoversAllBelowItAndAQosHasItsOwn() {
    Supplier<Trial> trial =
        () ->
            Trial.of(4, job(0, 10, 1), new Job(0, 10, 1, 10, 2), job(0, 10, 1))
                .steps("site-limits", "dispatch");
    assertThat(
            trial
                .get()
                .with(JobFields.ACCOUNT, "a", "b", "other")
                .part("top", "account; jobs=1")
                .part("a", "account; account=top")
                .part("b", "account; account=top")
                .starts())
        .containsExactly(0, 10, 0);
    assertThat(trial.get().part("normal", "qos; jobsPerUser=1").starts()).containsExactly(0, 0, 10);
  }

  @Test
  void anArrayKeepsToItsThrottle() {
    assertThat(
            Trial.of(4, job(0, 10, 1), job(0, 10, 1), job(0, 10, 1), job(0, 10, 1))
                .with(JobFields.ARRAY, "7", "7", "7", "")
                .with(JobFields.THROTTLE, 2, 2, 2, -1)
                .steps("throttle", "dispatch")
                .starts())
        .containsExactly(0, 0, 10, 0);
  }

  /** A 10 s job arrives 30 s into a 100 s one. */
  @ParameterizedTest
  @CsvSource({
    "requeued, 140, 40, 10",
    "suspended, 110, 40, 10",
    "cancelled, 30, 40, 0",
    "requeued; exempt=50, 160, 60, 10"
  })
  void aVictimStartsAfreshGoesOnOrEnds(
      String action, long victimEnd, long shortEnd, long victimWait) {
    Attempts attempts =
        Trial.of(4, FILLER, job(30, 10, 2))
            .steps("preempt; rank=limit < 60; action=" + action, "dispatch")
            .run()
            .attempts();
    assertThat(Fixtures.seconds(attempts.end())).startsWith(victimEnd, shortEnd);
    assertThat(attempts.waited(0)).isEqualTo(victimWait * 1000);
  }

  @Test
  void noMoreJobsArePreemptedThanNeeded() {
    // The youngest goes first, but is spared once the two-core job has to go anyway.
    assertThat(
            Trial.of(4, job(0, 100, 1), job(1, 100, 2), job(2, 100, 1), job(30, 10, 2))
                .steps("preempt; rank=limit < 60; action=cancelled", "dispatch")
                .ends())
        .containsExactly(100, 30, 102, 40);
  }

  @ParameterizedTest
  @CsvSource({"requeued, 30", "suspended, 100"})
  void aSuspendedJobWouldKeepItsMemory(String action, long start) {
    assertThat(
            Trial.of(0, job(0, 100, 1), job(30, 10, 1))
                .with(JobFields.MEMORY, 600L << 20, 600L << 20)
                .with(JobFields.QOS, "low", "high")
                .part("n", "nodes; count=1; cores=1; memory=1000")
                .part("low", "qos")
                .part("high", "qos; preempts=low")
                .steps("preempt; by=qos; action=" + action, "dispatch")
                .starts()[1])
        .isEqualTo(start);
  }

  @Test
  void aHigherTierComesFirstAndMayPreempt() {
    Supplier<Trial> trial =
        () ->
            Trial.of(4, FILLER, job(1, 10, 4), job(2, 10, 4))
                .with(JobFields.PARTITION, "low", "low", "high")
                .part("low", "partition")
                .part("high", "partition; tier=2");
    assertThat(trial.get().steps("multifactor", "dispatch").starts()).containsExactly(0, 110, 100);
    assertThat(trial.get().steps("multifactor", "preempt; by=partition", "dispatch").starts()[2])
        .isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "order | No step starts jobs",
        "dispatch order | Move it up",
        "backfill conservative | Keep one",
        "dispatch gone | No step named \"gone\""
      })
  void anInvalidStackIsExplained(String steps, String fault) {
    assertThat(
            PolicyCheck.faults(
                Fixtures.PLUGINS, Stream.of(steps.split(" ")).map(PluginConfig::of).toList()))
        .singleElement()
        .asString()
        .contains(fault);
  }
}
