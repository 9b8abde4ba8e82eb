package org.schedwright.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.schedwright.tests.Fixtures.job;

import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.result.Fate;
import org.schedwright.model.result.MachineUse;
import org.schedwright.model.table.JobFields;
import org.schedwright.study.internal.platform.MachineSpec;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Fixtures.Job;
import org.schedwright.tests.Trial;

/** Nodes, partitions and the calendar, on cases that can be worked out by hand. */
class MachinesTest {
  private static final long MIB = 1 << 20;
  private static final String DONE = Fate.COMPLETED.reason();

  @Test
  void memoryRunsOutBeforeCores() {
    Trial trial =
        Trial.of(0, job(0, 10, 1), job(0, 10, 1), job(0, 10, 1))
            .with(JobFields.MEMORY, 600 * MIB, 400 * MIB, MIB)
            .part("n", "nodes; count=1; cores=4; memory=1000");
    assertThat(trial.starts()).containsExactly(0, 0, 10);
    // 1000 MiB for 10 s and 1 MiB for 10 s.
    assertThat(trial.run().use().resources())
        .extracting(MachineUse.Resource::name, resource -> resource.used().mean(0, 20_000))
        .containsExactly(
            tuple("Nodes", 1.0), tuple("Memory", 500.5), tuple("Stranded cores", 2 / 2.0));
  }

  @Test
  void aJobGetsOnlyGpusOfItsTypeAndNodesWithItsFeatures() {
    Trial trial =
        Trial.of(0, job(0, 10, 1), job(0, 10, 1), job(0, 10, 1), job(0, 10, 1), job(0, 10, 1))
            .with(JobFields.GPUS, 2, 1, 1, 1, -1)
            .with(JobFields.GPU_TYPE, "a100", "A100", "", "h100", "")
            .with(JobFields.FEATURES, "", "", "ib|opa", "", "ib&big")
            .part("a", "nodes; count=1; gpus=2; gpuType=a100; features=big")
            .part("v", "nodes; count=1; gpus=2; gpuType=v100; features=ib")
            .preset("easy");
    assertThat(trial.starts()).containsExactly(0, 10, 0, -1, -1);
  }

  @Test
  void aWholeNodeIsNotShared() {
    assertThat(
            Trial.of(0, job(0, 10, 1), job(0, 10, 1), job(0, 10, 1))
                .part("n", "nodes; count=2; cores=4; whole=true")
                .starts())
        .containsExactly(0, 0, 10);
  }

  @Test
  void theSlowestNodeSetsThePace() {
    assertThat(
            Trial.of(0, job(0, 100, 1, 500), job(0, 100, 2, 500))
                .part("fast", "nodes; count=2; cores=1; speed=2")
                .part("slow", "nodes; count=1; cores=1; speed=0.5")
                .ends())
        .containsExactly(50, 200);
  }

  /**
   * The first job fits either node. First fit takes the large one, which the second job needs
   * whole.
   */
  @ParameterizedTest
  @CsvSource({"first, 10", "best, 0"})
  void bestFitKeepsTheLargeNodeFree(String fit, long second) {
    assertThat(
            Trial.of(0, job(0, 10, 2), job(0, 10, 4))
                .with(JobFields.NODES, 1, 1)
                .part("large", "nodes; count=1; cores=4")
                .part("small", "nodes; count=1; cores=2")
                .steps("place; fit=" + fit, "dispatch")
                .starts())
        .containsExactly(0, second);
  }

  @Test
  void aJobKeepsItsNodeCountUnlessItAskedForFewer() {
    Trial trial =
        Trial.of(0, job(0, 10, 3), job(0, 10, 3), job(0, 10, 2))
            .part("n", "nodes; count=2; cores=4");
    assertThat(trial.with(JobFields.NODES, 1, 1, 1).starts()).containsExactly(0, 0, 10);
    assertThat(trial.steps("place; nodes=any", "dispatch").starts()).containsExactly(0, 0, 0);
    assertThat(
            Trial.of(0, job(0, 10, 4), job(0, 10, 2))
                .part("n", "nodes; count=2; cores=4")
                .with(JobFields.NODES, 1, 2)
                .with(JobFields.LEAST_NODES, -1, 1)
                .starts())
        .containsExactly(0, 0);
  }

  @Test
  void aPartitionHasItsOwnNodesQueueAndLimits() {
    Trial trial =
        Trial.of(0, job(0, 10, 1), job(0, 10, 1), job(0, 10, 1), job(0, 99, 1))
            .with(JobFields.QUEUE, "a", "unknown", "b", "b")
            .part("x", "nodes; count=1; cores=1")
            .part("y", "nodes; count=1; cores=1")
            .part("a", "partition; groups=x; default=true")
            .part("b", "partition; groups=y; maxTime=60");
    assertThat(trial.starts()).containsExactly(0, 10, 0, -1);
    assertThat(trial.reasons()).endsWith("more time than its partition allows");
  }

  @ParameterizedTest
  @ValueSource(strings = {"easy", "conservative"})
  void noJobRunsIntoMaintenanceButAShortOneFillsTheGap(String preset) {
    assertThat(
            Trial.of(4, job(0, 10, 1, 101), job(0, 100, 4))
                .part("m", "maintenance; from=100; length=50")
                .preset(preset)
                .starts())
        .containsExactly(150, 0);
  }

  @Test
  void aReservationAdmitsOnlyItsUsers() {
    assertThat(
            Trial.of(4, new Job(0, 10, 3, 10, 1), new Job(0, 10, 3, 10, 2))
                .part("r", "reservation; from=0; length=100; count=2; for=u2")
                .preset("easy")
                .starts())
        .containsExactly(100, 0);
  }

  @Test
  void capacityComesAndGoes() {
    Trial trial =
        Trial.of(4, job(0, 10, 4), job(0, 10, 2), job(195, 10, 4), job(196, 10, 2))
            .part("more", "capacity; from=100; until=200; count=2");
    assertThat(trial.starts()).containsExactly(100, 0, -1, 200);
    assertThat(trial.reasons()).contains("the machine no longer had room for it");
    assertThat(trial.run().use().installed(0, 200_000)).isEqualTo(3);
  }

  @Test
  void anOutageRequeuesItsJobsAndADrainLetsThemFinish() {
    Supplier<Trial> trial =
        () -> Trial.of(0, job(0, 100, 1), job(50, 10, 1)).part("n", "nodes; count=1; cores=2");
    assertThat(trial.get().part("o", "outage; from=40; until=70").starts())
        .containsExactly(70, 70, 0);
    assertThat(trial.get().part("o", "outage; from=40; until=70; drains=true").starts())
        .containsExactly(0, 70);
    assertThat(
            trial
                .get()
                .part("o", "outage; from=40; until=70")
                .part("f", "failures; uptime=36500 d; requeues=0")
                .reasons())
        .containsExactly("lost a node", DONE);
  }

  /** A node that is up 9 h and down 1 h on average is down a tenth of the time. */
  @Test
  void failuresFollowTheirMeansAndTheSeed() {
    long year = 365 * 86_400;
    Trial trial =
        Trial.of(0, job(0, 1, 1), job(year, 1, 1))
            .part("n", "nodes; count=20; cores=1")
            .part("f", "failures; uptime=9 h; repair=1 h");
    double down = trial.run().use().closed().mean(0, year * 1000);
    assertThat(down).isCloseTo(2, within(0.08));
    assertThat(trial.run().use().closed().mean(0, year * 1000)).isEqualTo(down);
    assertThat(trial.seed(2).run().use().closed().mean(0, year * 1000)).isNotEqualTo(down);
  }

  @Test
  void contradictionsAreNamed() {
    Stream<PartConfig> parts =
        Stream.of("partition; groups=gone", "failures", "account; account=p")
            .map(text -> new PartConfig("p", Trial.config(text)));
    assertThat(new MachineSpec(4, parts.toList()).faults(Fixtures.PLUGINS))
        .satisfiesExactly(
            fault -> assertThat(fault).contains("node group \"gone\""),
            fault -> assertThat(fault).contains("Add a node group"),
            fault -> assertThat(fault).contains("within itself"));
  }
}
