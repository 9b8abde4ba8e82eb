package org.schedwright.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.result.WaitSplit;
import org.schedwright.model.result.WaitStory;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.internal.nodes.NodeAudit;
import org.schedwright.simulator.internal.waits.WaitLedger;
import org.schedwright.simulator.internal.waits.WaitWitness;
import org.schedwright.tests.Fixtures.Job;
import org.schedwright.tests.Trial;

/** Seeded random jobs on random machines, under stacks that use every kind of step. */
class NodePropertiesTest {
  private static final List<String> STACKS =
      List.of(
          "dispatch",
          "dispatch|backfill",
          "order; by=widest|place; fit=best|backfill; depth=3; order=shortest",
          "conservative",
          "limit; jobs=2|conservative",
          "multifactor; fairshare=9; age=5; period=20|place; fit=consecutive|dispatch;"
              + " pause=3|slurm-backfill; interval=7; resolution=10",
          "preempt; rank=-limit|dispatch|backfill",
          "formula; priority=wait * fairshare|preempt; rank=cores;"
              + " action=suspended|dispatch|backfill",
          "preempt; rank=-limit; action=suspended|conservative");

  static Stream<Arguments> cases() {
    return STACKS.stream()
        .flatMap(stack -> IntStream.range(0, 25).mapToObj(seed -> Arguments.of(stack, seed)));
  }

  private static List<Job> jobs(Random random, int widest) {
    return Stream.generate(
            () -> {
              int run = 1 + random.nextInt(90);
              return new Job(
                  random.nextInt(900),
                  run,
                  1 + random.nextInt(widest),
                  run + random.nextInt(120),
                  random.nextInt(4));
            })
        .limit(70)
        .toList();
  }

  private static Trial trial(String stack, int seed) {
    var random = new Random(seed);
    return new Trial(0, jobs(random, 8))
        .with(JobFields.MEMORY, random.longs(70, 1, 900L << 20).toArray())
        .with(JobFields.GPUS, random.longs(70, -8, 4).toArray())
        .with(JobFields.NODES, random.longs(70, -3, 4).toArray())
        .with(
            JobFields.QUEUE,
            random.ints(70, 0, 3).mapToObj(queue -> "q" + queue).toArray(String[]::new))
        .part("a", "nodes; count=3; cores=4; memory=2000")
        .part(
            "b",
            "nodes; count=2; cores=3; memory=3000; gpus=2; speed="
                + (0.5 + random.nextInt(3) / 2.0))
        .part("c", "nodes; count=1; cores=2; whole=true")
        .part("q0", "partition; groups=a, c")
        .part("q1", "partition; groups=a, b; whole=" + random.nextBoolean())
        .part("m", "maintenance; from=300; length=40; count=" + random.nextInt(4))
        .part("r", "reservation; from=500; length=200; count=2; for=u1")
        .part("late", "capacity; from=100; group=a; count=1")
        .part("f", "failures; uptime=1 h; repair=60")
        .steps(stack.split("\\|"))
        .seed(seed);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void noNodeIsEverOverCommitted(String stack, int seed) {
    Trial trial = trial(stack, seed);
    NodeAudit audit = trial.observe(new NodeAudit());
    assertThat(audit.faults).isEmpty();
    assertThat(audit.starts).isGreaterThan(40);
    assertThat(trial.reasons()).doesNotContain("the policy never started it");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void theCausesAddUpToEachWait(String stack, int seed) {
    Trial trial = trial(stack, seed);
    Attempts attempts = trial.run().attempts();
    WaitSplit split = trial.observe(new WaitLedger()).split();
    for (int job : IntStream.range(0, 70).filter(attempts::started).toArray()) {
      assertThat(Stream.of(WaitCause.values()).mapToLong(cause -> split.of(job, cause)).sum())
          .isEqualTo(attempts.waited(job));
    }
    List<WaitStory.Episode> episodes = trial.observe(new WaitWitness(seed)).story().episodes();
    assertThat(WaitCause.values())
        .allSatisfy(
            cause ->
                assertThat(
                        episodes.stream()
                            .filter(episode -> episode.cause() == cause)
                            .mapToLong(episode -> episode.to() - episode.from())
                            .sum())
                    .isEqualTo(split.of(seed, cause)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"fcfs", "easy", "sjbf", "easy++", "conservative"})
  void oneLargeNodeSchedulesAsAPoolDoes(String preset) {
    for (int seed = 0; seed < 30; seed++) {
      List<Job> jobs = jobs(new Random(seed), 12);
      assertThat(new Trial(0, jobs).part("n", "nodes; count=1; cores=12").preset(preset).starts())
          .as("seed " + seed)
          .isEqualTo(new Trial(12, jobs).preset(preset).starts());
    }
  }
}
