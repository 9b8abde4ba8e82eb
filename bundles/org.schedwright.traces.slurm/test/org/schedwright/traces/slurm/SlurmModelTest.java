package org.schedwright.traces.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.schedwright.model.table.JobFields;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Faults;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Trial;
import org.schedwright.traces.internal.SiteReader;

/** Rules of Slurm, each on the smallest site that shows it. */
class SlurmModelTest {
  private static final String FOLDER = "slurm-site";

  @TempDir Path folder;

  private static double figure(String files, String metric, Object... more) throws IOException {
    return Faults.figure(
        FOLDER,
        "simulate " + files.replaceAll(" (?=[\\w-]+\\.)", " --slurm ") + " --policy slurm",
        metric,
        more);
  }

  @Test
  void aJobBehindALargeArrayIsBackfilledAtOnce() throws IOException {
    figure("big-array.sacct.gz two-nodes.conf", "meanWait", "--jobs", folder.resolve("out.csv"));
    assertThat(Files.readAllLines(folder.resolve("out.csv")))
        .filteredOn(row -> row.startsWith("slurm,1601,"))
        .singleElement()
        .extracting(row -> row.split(",")[5])
        .isEqualTo("0");
  }

  @ParameterizedTest
  @CsvSource({
    "four-small.sacct limits.conf one-node-qos.txt, meanWait, 0",
    "four-small.sacct limits.conf one-node-assoc.txt, meanWait, 0",
    "four-small.sacct limits.conf some-cores-res.txt, meanWait, 0",
    "overrun.sacct nodes-only.conf show-config.txt, maxWait, 5400",
    "overrun.sacct nodes-only.conf show-config.txt, killed, 0",
    "far-apart.sacct awake-set.conf, meanWait, 0",
    "billed.sacct max-tres-gres.conf, billingHours, 28"
  })
  void theSiteGivesItsFigure(String files, String metric, double value) throws IOException {
    assertThat(figure(files, metric)).isEqualTo(value);
  }

  /**
   * Jobs of 6 cores and an hour. The user's one node takes two of the four at a time, although a
   * second node is free.
   */
  @Test
  void aLimitOnNodesStillHolds() throws IOException {
    Path jobs = Faults.changed(FOLDER + "/four-small.sacct", "|2|2|cpu=2,", "|6|6|cpu=6,", folder);
    Path conf = Faults.changed(FOLDER + "/limits.conf", "=c1", "=c[1-2]", folder);
    assertThat(
            Faults.figure(
                FOLDER,
                "simulate --policy slurm --slurm one-node-qos.txt",
                "totalWait",
                jobs,
                "--slurm",
                conf))
        .isEqualTo(2 * 3600);
  }

  /** Jobs of 4 cores and an hour. The 12 cores that are not reserved take three of the four. */
  @Test
  void reservedCoresAreStillKept() throws IOException {
    Path jobs = Faults.changed(FOLDER + "/four-small.sacct", "|2|2|cpu=2,", "|4|4|cpu=4,", folder);
    assertThat(
            Faults.figure(
                FOLDER,
                "simulate --policy slurm --slurm limits.conf --slurm some-cores-res.txt",
                "totalWait",
                jobs))
        .isEqualTo(3600);
  }

  /** The last job needs two nodes, and each partition has one free. */
  @Test
  void aJobOfSeveralPartitionsLiesWithinOne() {
    Trial trial =
        Trial.of(0, Fixtures.job(0, 100, 1), Fixtures.job(0, 50, 1), Fixtures.job(1, 10, 2))
            .with(JobFields.PARTITION, "a", "b", "a,b")
            .part("x", "nodes; count=2; cores=1")
            .part("y", "nodes; count=2; cores=1")
            .part("a", "partition; groups=x")
            .part("b", "partition; groups=y");
    assertThat(trial.starts()).containsExactly(0, 0, 50);
  }

  /**
   * The running job cannot be preempted. The victim-to-be has waited longer, and has the higher
   * priority by age.
   */
  @Test
  void aPreemptorComesBeforeItsVictimsWhateverTheirPriority() {
    Trial trial =
        Trial.of(1, Fixtures.job(0, 1000, 1), Fixtures.job(1, 10, 1), Fixtures.job(900, 10, 1))
            .with(JobFields.QOS, "high", "low", "high")
            .part("high", "qos; preempts=low")
            .part("low", "qos")
            .steps("multifactor; age=100000", "preempt; by=qos; action=cancelled", "dispatch");
    assertThat(trial.starts()).containsExactly(0, 1010, 1000);
  }

  @Test
  void theVersionDecidesHowReservationsAreRounded() throws IOException {
    Function<String, Optional<String>> rounding =
        version ->
            new SiteReader(Fixtures.PLUGINS)
                    .read(
                        List.of(
                            Fixtures.fault(FOLDER + "/two-nodes.conf"),
                            Fixtures.write(
                                folder.resolve("version.txt"),
                                "SLURM_VERSION           = " + version + "\n")),
                        List.of())
                    .steps()
                    .stream()
                    .flatMap(step -> Stream.ofNullable(step.settings().get("roundsUp")))
                    .findFirst();
    assertThat(rounding.apply("24.05.3")).isEmpty();
    assertThat(rounding.apply("24.11.0")).contains("true");
  }

  @Test
  void whatIsNotModelledIsListed() throws IOException {
    Path conf =
        Faults.changed(
            FOLDER + "/two-nodes.conf", "ClusterName=heron", "SchedulerParameters=defer", folder);
    Path jobs =
        Fixtures.write(
            folder.resolve("jobs"),
            "JobID|Submit|Start|End|NCPUS|SubmitLine\n1|2025-01-06T08:00:00|2025-01-06T08:00:00|2025-01-06T09:00:00|1|sbatch --time-min=10 a.sh\n");
    assertThat(Cli.run("simulate", jobs, "--policy", "slurm", "--slurm", conf).err())
        .contains("SchedulerParameters=defer", "--time-min");
  }

  @Test
  void aPastReservationGetsItsGuestsUnderSacctmgrsOwnHeading() {
    List<Path> files =
        List.of(
            Fixtures.fault(FOLDER + "/two-nodes.conf"),
            Fixtures.write(
                folder.resolve("assoc"),
                "Cluster|ID|Account|ParentName|User|Share\nheron|7|tides|root||1\n"),
            Fixtures.write(
                folder.resolve("res"),
                "Cluster|ID|Name|TimeStart|TimeEnd|NodeName|TRES|Flags|Assocs\nheron|1|course|2025-01-06T08:00:00|2025-01-06T09:00:00|c1|cpu=16||7\n"));
    assertThat(new SiteReader(Fixtures.PLUGINS).read(files, List.of()).parts())
        .filteredOn(part -> part.name().equals("course"))
        .singleElement()
        .extracting(part -> part.get("for"))
        .isEqualTo("tides");
  }

  @Test
  void aPeakOfGpuUseIsOnlyAnUpperBound() {
    assertThat(Faults.run(FOLDER, "ask waste gpu-peak.sacct --slurm gpu.conf").out())
        .contains("GPU efficiency, at most", "mean use is unknown");
    assertThat(Faults.run(FOLDER, "ask energy gpu-peak.sacct --slurm gpu.conf").out())
        .contains("upper bound");
  }
}
