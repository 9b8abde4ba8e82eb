package org.schedwright.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.schedwright.tests.Fixtures.job;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.schedwright.analysis.SweepTable;
import org.schedwright.grid.internal.analysis.GridFigures;
import org.schedwright.grid.internal.simulation.GridHistory;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.JobState;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.sweep.Runs;
import org.schedwright.study.internal.sweep.SweepPlan;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Queues;
import org.schedwright.tests.Trial;

/** A grid under named queues, and its background load. Times are seconds. */
class MetaSchedulingTest {
  private static Trial twoSites(int jobs, String second) {
    return new Trial(1, Collections.nCopies(jobs, job(0, 100, 1)))
        .part("a", "site; cores=1")
        .part("b", "site; " + second);
  }

  @Test
  void byItselfAQueueDealsJobsOutInTurnAtItsCycles() {
    Trial trial =
        Trial.of(1, job(1, 10, 1), job(2, 10, 1), job(31, 10, 1))
            .part("a", "site")
            .part("b", "site")
            .steps("queue", "dispatch");
    assertThat(trial.sites()).containsExactly("a", "b", "a");
    assertThat(trial.starts()).containsExactly(30, 30, 60);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "least-loaded | cores=3 | b b a b",
        "earliest-start | cores=1; speed=4 | a b b b",
        "fastest-finish | cores=1; speed=4 | b b b a"
      })
  void eachPluginChoosesByItsOwnRule(String plugin, String second, String sites) {
    assertThat(
            twoSites(4, second)
                .steps("queue", "information; countsOwn=true", plugin, "dispatch")
                .sites())
        .containsExactly(sites.split(" "));
  }

  @Property(seed = "1", tries = 50)
  void theThrottleIsNeverExceeded(@ForAll int seed) {
    var random = new Random(seed);
    int most = 1 + random.nextInt(4);
    GridHistory history =
        new Trial(1, Queues.poisson(random, 300, 1, 50))
            .part("a", "site")
            .part("b", "site; swallows=5")
            .part("c", "site; cores=2")
            .steps(
                "queue",
                random.nextBoolean() ? "random" : "least-loaded",
                "dispatch-throttle; jobs=" + most,
                "dispatch")
            .seed(seed)
            .history();
    Map<List<Long>, Long> sent =
        IntStream.range(0, history.size())
            .filter(change -> history.state(change) == JobState.READY)
            .boxed()
            .collect(
                Collectors.groupingBy(
                    change -> List.of(history.time(change) / 30_000, (long) history.site(change)),
                    Collectors.counting()));
    assertThat(Collections.max(sent.values())).isEqualTo(most);
  }

  @Test
  void eachNamedQueueHasItsOwnPluginsAndArraysGoInBlocks() {
    assertThat(
            twoSites(6, "cores=9")
                .with(JobFields.QUEUE, "x", "x", "y", "y", "y", "y")
                .with(JobFields.ARRAY, "", "", "t", "t", "t", "t")
                .steps(
                    "queue; name=x", "rank; rank=siteCores", "queue", "array; block=2", "dispatch")
                .sites())
        .containsExactly("b", "b", "a", "a", "b", "b");
    assertThat(
            twoSites(2, "cores=9")
                .with(JobFields.QUEUE, "x", "y")
                .steps("queue; name=x", "dispatch")
                .reasons())
        .endsWith("no queue of the broker takes it");
  }

  @Test
  void aWorkflowWaitsForItsPrecedingJobAndAnOrderStepReordersACycle() {
    assertThat(
            twoSites(2, "cores=1")
                .with(JobFields.PRECEDING, -1, 1)
                .steps("queue", "workflow", "dispatch")
                .starts())
        .containsExactly(0, 120);
    assertThat(
            Trial.of(1, job(0, 100, 1), job(0, 10, 1))
                .steps("queue", "broker-order", "dispatch")
                .starts())
        .containsExactly(10, 0);
  }

  @Test
  void dataIsCopiedToASiteThatLacksIt() {
    // 1 GB at 10 MB/s.
    Supplier<Trial> trial = () -> twoSites(1, "datasets=u1").part("d", "data; column=user; size=1");
    assertThat(trial.get().steps("queue", "dispatch").starts()).containsExactly(100);
    assertThat(trial.get().steps("queue", "data-aware", "dispatch").starts()).containsExactly(0);
  }

  @Test
  void anAdvanceReservationIsKeptByTheSiteForItsOwner() {
    assertThat(
            Trial.of(1, job(0, 100, 1), new Fixtures.Job(60, 10, 1, 10, 2))
                .steps("queue", "reservation; for=u2; from=50; length=100", "backfill")
                .starts())
        .containsExactly(150, 60);
  }

  @Test
  void aSiteHasItsOwnPolicyAndLocalJobsThatBypassTheBroker() {
    assertThat(
            Trial.of(1, job(1, 100, 1), job(1, 100, 2), job(1, 10, 1))
                .with(JobFields.SITE, "a", "a", "a")
                .part("a", "site; cores=2; local=100; policy=easy")
                .steps("queue", "dispatch")
                .starts())
        .containsExactly(1, 101, 1);
  }

  @Test
  void backgroundLoadStretchesAJobByWhatItNeedsWhileItLasts() {
    Supplier<Trial> trial =
        () -> Trial.of(1, job(0, 1800, 1)).with(new Field("diskNeed", "", Unit.NUMBER, ""), 1);
    assertThat(trial.get().part("l", "background; item=disk; level=75; spread=0").ends())
        .containsExactly(4 * 1800);
    // At half pace for 1,800 s, then at full pace for the other 900.
    assertThat(
            trial
                .get()
                .part("l", "background; item=disk; pattern=table; table=0=50, 30 min=0; spread=0")
                .ends())
        .containsExactly(2700);
    assertThat(trial.get().part("l", "background; item=cpu; need=0").ends()).containsExactly(1800);
  }

  private static Trial weighted(String weights, int sites) {
    var trial = new Trial(1, Queues.poisson(new Random(1), 500, 20, 300));
    IntStream.range(0, sites).forEach(site -> trial.part("s" + site, "site; cores=" + (6 + site)));
    return trial.steps("queue", "capability; " + weights, "dispatch");
  }

  @Test
  void weightsChangeNothingWithoutLoadAndNeverTheTrueSlowdown() {
    String ignoring = "cpu=0; memory=0; disk=0; network=0";
    assertThat(weighted("cpu=9", 3).ends()).isEqualTo(weighted(ignoring, 3).ends());
    assertThat(weighted("cpu=9", 1).part("l", "background").ends())
        .isEqualTo(weighted(ignoring, 1).part("l", "background").ends());
    assertThat(weighted("cpu=9", 3).part("l", "background").ends())
        .isNotEqualTo(weighted(ignoring, 3).part("l", "background").ends());
  }

  @Test
  void inTheExampleTheBestWeightsFavourTheItemThatJobsNeedMost() {
    SweepTable table =
        new SweepPlan(
                Fixtures.PLUGINS,
                Fixtures.example("background").getSweeps().get(0),
                Map.of("workload.source.jobs", "5000"))
            .run(Runs.inMemory(new Engine(Fixtures.PLUGINS)), 2, Progress.NONE, partial -> {});
    Map<String, String> best = table.settings(table.best(GridFigures.TURNAROUND).orElseThrow());
    assertThat(best)
        .containsEntry("policy.capability.cpu", Collections.max(best.values()))
        .doesNotContainEntry("policy.capability.cpu", "0");
  }
}
