package org.schedwright.policies;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Outcome;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.tests.Fixtures;

/** Random small logs, dense in ties, overruns, missing limits and jobs that cannot be replayed. */
class SchedulingPropertiesTest {
  private static final int MACHINE = 8;

  @Provide
  Arbitrary<List<Fixtures.Job>> logs() {
    return Combinators.combine(
            Arbitraries.longs().between(0, 60),
            Arbitraries.longs().between(0, 25),
            Arbitraries.integers().between(1, MACHINE + 1),
            Arbitraries.longs().between(0, 35).map(limit -> limit == 0 ? -1 : limit),
            Arbitraries.integers().between(1, 3))
        .as(Fixtures.Job::new)
        .list()
        .ofMinSize(15)
        .ofMaxSize(45);
  }

  private static long[] starts(PolicyConfig policy, List<Fixtures.Job> jobs) {
    return Fixtures.seconds(Fixtures.simulate(policy, MACHINE, jobs).attempts().start());
  }

  @Property(seed = "20", tries = 80)
  void presetsStartEveryJobWhenThePlainSchedulerDoes(@ForAll("logs") List<Fixtures.Job> jobs) {
    assertThat(starts(Fixtures.preset("fcfs"), jobs))
        .as("fcfs")
        .isEqualTo(new PlainScheduler(jobs, MACHINE).backfilling(0, false, false));
    assertThat(starts(Fixtures.preset("easy"), jobs))
        .as("easy")
        .isEqualTo(new PlainScheduler(jobs, MACHINE).backfilling(1, false, false));
    assertThat(starts(Fixtures.preset("sjbf"), jobs))
        .as("sjbf")
        .isEqualTo(new PlainScheduler(jobs, MACHINE).backfilling(1, true, false));
    assertThat(starts(Fixtures.preset("easy++"), jobs))
        .as("easy++")
        .isEqualTo(new PlainScheduler(jobs, MACHINE).backfilling(1, true, true));
    assertThat(starts(Fixtures.preset("conservative"), jobs))
        .as("conservative")
        .isEqualTo(new PlainScheduler(jobs, MACHINE).conservative());
  }

  /** Runs of like jobs in a long plan, where one search for room goes on from the last. */
  @Property(seed = "23", tries = 6, shrinking = ShrinkingMode.OFF)
  void soDoesConservativeOnADeepQueue(@ForAll long seed) {
    var random = new Random(seed);
    List<Fixtures.Job> jobs = new ArrayList<>();
    while (jobs.size() < 280) {
      int cores = 1 + random.nextInt(40);
      int limit = 2 + random.nextInt(12);
      for (int like = random.nextInt(4); like >= 0; like--) {
        jobs.add(new Fixtures.Job(jobs.size() / 10, 1 + random.nextInt(limit), cores, limit, 1));
      }
    }
    assertThat(
            Fixtures.seconds(
                Fixtures.simulate(Fixtures.preset("conservative"), 64, jobs).attempts().start()))
        .isEqualTo(new PlainScheduler(jobs, 64).conservative());
  }

  @Property(seed = "21", tries = 60)
  void soDoesDeeperBackfilling(
      @ForAll("logs") List<Fixtures.Job> jobs, @ForAll boolean shortestFirst) {
    PluginConfig backfill =
        PluginConfig.of("backfill")
            .with("depth", "3")
            .with("order", shortestFirst ? "shortest" : "queue");
    assertThat(starts(new PolicyConfig(List.of(backfill), PolicyConfig.REQUEST), jobs))
        .isEqualTo(new PlainScheduler(jobs, MACHINE).backfilling(3, shortestFirst, false));
  }

  @Property(seed = "22", tries = 80)
  void anyOrderAndPredictorKeepsToTheMachineAndAccountsForEveryJob(
      @ForAll("logs") List<Fixtures.Job> jobs) {
    for (String order : List.of("submit", "shortest", "widest", "smallest-area")) {
      for (String step : List.of("dispatch", "backfill", "conservative")) {
        check(
            jobs,
            Fixtures.simulate(
                    new PolicyConfig(
                        List.of(PluginConfig.of("order").with("by", order), PluginConfig.of(step)),
                        PluginConfig.of("last-two")),
                    MACHINE,
                    jobs)
                .attempts());
      }
    }
  }

  private static void check(List<Fixtures.Job> jobs, Attempts attempts) {
    long[] starts = Fixtures.seconds(attempts.start());
    long[] ends = Fixtures.seconds(attempts.end());
    for (int row = 0; row < jobs.size(); row++) {
      Fixtures.Job job = jobs.get(row);
      boolean overruns = job.limit() > 0 && job.run() > job.limit();
      if (job.run() == 0 || job.cores() > MACHINE) {
        assertThat(attempts.fate()[row].outcome()).isEqualTo(Outcome.NOT_REPLAYED);
        continue;
      }
      long now = starts[row];
      assertThat(attempts.fate()[row].outcome())
          .isEqualTo(overruns ? Outcome.KILLED : Outcome.COMPLETED);
      assertThat(now).isGreaterThanOrEqualTo(job.submit());
      assertThat(ends[row] - now).isEqualTo(overruns ? job.limit() : job.run());
      assertThat(
              IntStream.range(0, jobs.size())
                  .filter(other -> starts[other] <= now && now < ends[other])
                  .map(other -> jobs.get(other).cores())
                  .sum())
          .isLessThanOrEqualTo(MACHINE);
    }
  }
}
