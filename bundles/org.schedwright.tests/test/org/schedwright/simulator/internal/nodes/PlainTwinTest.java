package org.schedwright.simulator.internal.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Placer;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;
import org.schedwright.simulator.internal.jobs.ExpectedEnds;
import org.schedwright.simulator.internal.jobs.JobStates;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Trial;

/** The fast planners and the batched queue against their plain twins, job for job. */
class PlainTwinTest {
  private static final int JOBS = 120;
  private static final List<String> ABOVE =
      List.of(
          "order",
          "limit; jobs=3",
          "multifactor; fairshare=90; age=50; period=20; maxAge=300|limit; cores=14",
          "preempt; rank=-limit; exempt=20",
          "preempt; rank=cores; action=suspended");

  /**
   * It looks at every waiting job in every pass. With depth 0 it is Slurm's. Its limit holds nobody
   * back, and keeps the other steps from skipping.
   */
  private static final class Plain extends AbstractPlugin implements Step {
    private final int depth;

    Plain(int depth) {
      super("plain", "Plain", "");
      this.depth = depth;
    }

    @Override
    public Stage stage() {
      return Stage.BACKFILL;
    }

    @Override
    public void install(Site site, Settings settings) {
      site.limit("nothing", job -> true);
      site.onPass(
          () ->
              pass(
                  site,
                  (NodeSet) site.nodes().orElseThrow(),
                  job -> ((JobStates) site.jobs()).limit[job]));
    }

    private void pass(Site site, NodeSet nodes, IntToLongFunction limit) {
      var exact = new PlainNodePlan(site, nodes, limit);
      var whole = new PlainSlurmPlan(site, nodes, limit, 10_000);
      Map<Integer, Integer> reserved = new HashMap<>();
      for (int job : site.queue().toArray()) {
        if (site.isAllowed(job) && depth == 0) {
          whole.startOrReserve(job, site.now() + 600_000);
        } else if (site.isAllowed(job)
            && !exact.start(job, Placer.FIRST_FIT)
            && reserved.getOrDefault(site.partition(job), 0) < depth
            && exact.reserve(job)) {
          reserved.merge(site.partition(job), 1, Integer::sum);
        }
      }
    }
  }

  /**
   * Jobs come in runs that are alike but for their run times, unless each is given a feature of its
   * own, which no node minds.
   */
  private static Trial trial(int seed, boolean apart) {
    var random = new Random(seed);
    int[] run = IntStream.range(0, JOBS).map(job -> job / (1 + seed % 5)).toArray();
    IntBinaryOperator draw =
        (job, bound) ->
            new Random(1000L * seed + 7919L * run[job] + bound).ints(2, 0, bound).toArray()[1];
    Function<IntToLongFunction, long[]> column =
        value -> IntStream.range(0, JOBS).mapToLong(value).toArray();
    return new Trial(
            0,
            IntStream.range(0, JOBS)
                .mapToObj(
                    job ->
                        new Fixtures.Job(
                            draw.applyAsInt(job, 900),
                            1 + random.nextInt(90),
                            1 + draw.applyAsInt(job, 9),
                            40 + 30 * draw.applyAsInt(job, 6),
                            draw.applyAsInt(job, 4)))
                .toList())
        .with(JobFields.MEMORY, column.apply(job -> 1L + draw.applyAsInt(job, 901) << 20))
        .with(JobFields.GPUS, column.apply(job -> draw.applyAsInt(job, 12) - 8))
        .with(JobFields.NODES, column.apply(job -> draw.applyAsInt(job, 7) - 3))
        .with(
            JobFields.QUEUE,
            IntStream.range(0, JOBS)
                .mapToObj(job -> "q" + draw.applyAsInt(job, 3))
                .toArray(String[]::new))
        .with(
            JobFields.FEATURES,
            IntStream.range(0, JOBS).mapToObj(job -> apart ? "f" + job : "").toArray(String[]::new))
        // They are in no partition, and push the others across two words of a set of nodes.
        .part("spare", "nodes; cores=1; count=" + (seed % 11 == 0 ? 62 : 1))
        .part("a", "nodes; count=4; cores=4; memory=2000")
        .part("b", "nodes; count=2; cores=3; memory=3000; gpus=2; speed=" + (0.5 + seed % 3 / 2.0))
        .part("c", "nodes; count=1; cores=2; whole=true")
        .part("q0", "partition; groups=a, c")
        .part("q1", "partition; groups=a, b; whole=" + (seed % 4 == 0))
        .part("m", "maintenance; from=300; length=40; count=" + seed % 4)
        .part("r", "reservation; from=500; length=200; count=2; for=u1")
        .part("late", "capacity; from=100; group=a; count=1")
        .part("f", "failures; uptime=1 h; repair=60")
        .seed(seed);
  }

  @ParameterizedTest
  @CsvSource({
    "backfill, 1",
    "backfill; depth=3, 3",
    "backfill; tested=1000, 1",
    "slurm-backfill; interval=0; resolution=10; window=600, 0"
  })
  void everyJobStartsWhenThePlainTwinStartsIt(String backfill, int depth) {
    for (int seed = 0; seed < 60; seed++) {
      String above = ABOVE.get(seed / 12) + "|dispatch|";
      Attempts fast = trial(seed, false).steps((above + backfill).split("\\|")).run().attempts();
      Attempts plain =
          trial(seed, true).steps((above + "plain").split("\\|")).run(new Plain(depth)).attempts();
      assertThat(fast.start()).as("seed " + seed).isEqualTo(plain.start());
      assertThat(fast.backfilled().cardinality()).isPositive();
    }
  }

  @Test
  void aLongListOfEndsIsTheSameAsASortedSet() {
    var random = new Random(1);
    var ends = new ExpectedEnds();
    var plain = new TreeSet<Long>();
    for (int change = 1; change <= 60_000; change++) {
      int job = random.nextInt(12_000);
      long end = job % 700;
      if (plain.add(end << 32 | job)) {
        ends.add(job, end);
      } else {
        plain.remove(end << 32 | job);
        ends.remove(job, end);
      }
      if (change % 2500 < 2) {
        assertThat(
                IntStream.range(0, ends.size())
                    .mapToObj(i -> ends.expectedEnd(i) << 32 | ends.job(i))
                    .toList())
            .isEqualTo(List.copyOf(plain));
      }
    }
  }

  /**
   * A pool that closes as a whole is planned on one profile. As one node, it is planned as nodes
   * are.
   */
  @ParameterizedTest
  @CsvSource({"backfill", "backfill; depth=3", "backfill; order=shortest", "conservative"})
  void aPoolThatClosesIsPlannedAsOneNodeIs(String backfill) {
    for (int seed = 0; seed < 40; seed++) {
      var random = new Random(seed);
      List<Fixtures.Job> jobs =
          Stream.generate(
                  () ->
                      new Fixtures.Job(
                          random.nextInt(900),
                          1 + random.nextInt(90),
                          1 + random.nextInt(12),
                          90 + random.nextInt(60),
                          random.nextInt(3)))
              .limit(80)
              .toList();
      Supplier<Trial> trial =
          () ->
              new Trial(16, jobs)
                  .part("m", "maintenance; from=300; length=40")
                  .part("n", "maintenance; from=450; length=10")
                  .part("r", "reservation; from=600; length=100; for=u1")
                  .part("o", "outage; from=800; until=850; drains=true")
                  .steps("order", "dispatch", backfill);
      assertThat(trial.get().starts())
          .as("seed " + seed)
          .isEqualTo(trial.get().part("one", "nodes; count=1; cores=16").starts());
    }
  }
}
