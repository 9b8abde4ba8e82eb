package org.schedwright.sla;

import static org.assertj.core.api.Assertions.assertThat;
import static org.schedwright.tests.Fixtures.job;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Schedule;
import org.schedwright.sla.internal.contract.Agreements;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Queues;
import org.schedwright.tests.Trial;

/** The steps that enforce contracts. Times are seconds. */
class EnforcementTest {
  private static final String GOLD = "gold; priority=1; rule=user == 'u2'";

  private static Fixtures.Job gold(long submit, long run, int cores) {
    return new Fixtures.Job(submit, run, cores, run, 2);
  }

  @Test
  void meanWaitsPerClassAgreeWithCobhamsFormula() {
    int servers = 4;
    double meanRun = 2000;
    double load = 0.8;
    Schedule schedule =
        new Trial(
                servers,
                Queues.poisson(new Random(1), 300_000, meanRun / (load * servers), meanRun))
            .steps("class-order", "dispatch")
            .contract(
                "terms; period=term", "a; priority=2; share=20", "b; priority=1; share=30", "c")
            .run();
    double[] loadSoFar = {0, 0.2 * load, 0.5 * load, load};
    for (int rank = 0; rank < 3; rank++) {
      int wanted = rank;
      double cobham =
          Queues.erlangC(servers, load)
              * meanRun
              / servers
              / ((1 - loadSoFar[rank]) * (1 - loadSoFar[rank + 1]));
      Queues.assertMean(
          IntStream.range(0, schedule.jobs().size())
              .filter(job -> Agreements.of(schedule).asked()[job] == wanted)
              .mapToDouble(job -> schedule.attempts().waited(job) / 1000.0)
              .toArray(),
          cobham);
    }
  }

  @Property(seed = "1", tries = 300)
  void withNoFailuresAnAcceptedGuaranteeIsNeverBroken(@ForAll int seed) {
    var random = new Random(seed);
    List<Fixtures.Job> jobs =
        IntStream.range(0, 80)
            .mapToObj(
                i -> {
                  int run = 1 + random.nextInt(200);
                  return new Fixtures.Job(
                      random.nextInt(3000),
                      run,
                      1 + random.nextInt(random.nextBoolean() ? 8 : 2),
                      Math.max(1, run - 20 + random.nextInt(300)),
                      1 + random.nextInt(3));
                })
            .toList();
    int wait = random.nextInt(400);
    Trial trial =
        new Trial(8, jobs)
            .steps(
                List.of(
                        "admit",
                        List.of("order; by=widest", "class-order; by=slack", "formula")
                            .get(random.nextInt(3)),
                        List.of("reserve", "preempt; rank=cores", "limit; jobs=2")
                            .get(random.nextInt(3)),
                        "dispatch",
                        List.of("backfill", "backfill; depth=3", "conservative", "slurm-backfill")
                            .get(random.nextInt(4)))
                    .toArray(String[]::new))
            .predictor(random.nextBoolean() ? "request" : "last-two")
            .contract(
                "terms",
                "sure; share=40 | guarantee; wait=" + wait,
                "kept; share=20; reserved=25",
                "rest");
    if (random.nextBoolean()) {
      trial.part("n", "nodes; count=4; cores=2");
    }
    if (random.nextBoolean()) {
      trial.part("m", "maintenance; from=1000; length=200");
    }
    Schedule schedule = trial.run();
    Attempts attempts = schedule.attempts();
    int[] promised =
        IntStream.range(0, jobs.size())
            .filter(job -> Agreements.of(schedule).granted()[job] == 0)
            .toArray();
    assertThat(promised).isNotEmpty();
    for (int job : promised) {
      assertThat(
              IntStream.range(0, attempts.size())
                  .filter(row -> attempts.job(row) == job)
                  .mapToLong(row -> attempts.start()[row] / 1000)
                  .min()
                  .orElseThrow())
          .isBetween(jobs.get(job).submit(), jobs.get(job).submit() + wait);
    }
  }

  @Test
  void aGuaranteeGoesByTimeLimitsAndMovesUpWhenAJobEndsEarly() {
    // The first job may run until 100. That is in time for the second, which leaves the third too
    // late.
    Schedule schedule =
        Trial.of(1, job(0, 50, 1, 100), gold(10, 30, 1), gold(10, 30, 1))
            .preset("class-first")
            .contract("terms", GOLD + " | guarantee; wait=100", "rest")
            .run();
    assertThat(Agreements.of(schedule).granted()).containsExactly(1, 0, 1);
    assertThat(Fixtures.seconds(schedule.attempts().start())).containsExactly(0, 50, 80);
  }

  @Test
  void aBudgetHoldsEachJobsLimitAndGetsBackWhatItDidNotUse() {
    // Of 2 core-hours, the first holds 1.5 and uses 0.5.
    assertThat(
            Trial.of(4, job(0, 1800, 1, 5400), job(10, 60, 1, 3600), job(1800, 60, 1, 5400))
                .preset("class-first")
                .contract("terms", "gold; share=100; budget=2", "rest")
                .agreements()
                .granted())
        .containsExactly(0, 1, 0);
  }

  @Test
  void ageingLetsBestEffortPassAndAWatchedContractChangesNothing() {
    Supplier<Trial> trial = () -> Trial.of(1, job(0, 100, 1), job(1, 100, 1), gold(90, 100, 1));
    assertThat(
            trial.get().steps("class-order", "dispatch").contract("terms", GOLD, "rest").starts())
        .containsExactly(0, 200, 100);
    assertThat(
            trial
                .get()
                .steps("class-order; ageing=60", "dispatch")
                .contract("terms", GOLD, "rest")
                .starts())
        .containsExactly(0, 100, 200);
    assertThat(
            trial
                .get()
                .preset("class-preempt")
                .contract("terms; watched=true", GOLD, "rest")
                .starts())
        .containsExactly(0, 100, 200);
  }

  @Test
  void theLeastSlackGoesFirstWhateverThePriority() {
    assertThat(
            Trial.of(1, job(0, 100, 1), gold(1, 100, 1), job(2, 100, 1))
                .steps("class-order; by=slack", "dispatch")
                .contract("terms", GOLD + " | wait; wait=500", "rest | deadline; within=400")
                .starts())
        .containsExactly(0, 200, 100);
  }

  @Test
  void aReserveStaysFreeAndTheJobItHoldsBackIsNotOvertakenForEver() {
    // One of 4 cores is kept. Job 2 lacks room until 100, and job 3 would delay it.
    assertThat(
            Trial.of(
                    4,
                    job(0, 100, 1),
                    job(1, 100, 3),
                    job(2, 500, 1),
                    gold(3, 10, 1),
                    job(20, 50, 1))
                .preset("class-first")
                .contract("terms", GOLD + "; reserved=25", "rest")
                .starts())
        .containsExactly(0, 100, 200, 3, 20);
  }

  @Test
  void aBetterClassPreemptsOnceItHasWaited() {
    assertThat(
            Trial.of(1, job(0, 100, 1), gold(10, 20, 1))
                .steps("class-order", "preempt; by=class; after=30", "dispatch")
                .contract("terms", GOLD, "rest")
                .starts())
        .containsExactly(60, 40, 0);
  }
}
