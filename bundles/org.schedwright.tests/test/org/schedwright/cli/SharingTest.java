package org.schedwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;

/** Comparing across logs, and handing results and studies on. */
class SharingTest {
  @TempDir Path folder;

  /** In each round a narrow job is stuck behind a wide one, unless it is backfilled. */
  private Path log(String name, int rounds) {
    return Fixtures.write(
        folder.resolve(name),
        Fixtures.swf(
            4,
            IntStream.range(0, 3 * rounds)
                .mapToObj(
                    i ->
                        new Fixtures.Job(
                            i / 3 * 7200L + i % 3 * 200,
                            i % 3 == 2 ? 100 : 1000,
                            new int[] {3, 4, 1}[i % 3],
                            i % 3 == 2 ? 100 : 1000,
                            101 + i % 3))
                .toArray(Fixtures.Job[]::new)));
  }

  @Test
  void policiesAreRankedInEachLogAndEqualOnesShareARank() throws IOException {
    Files.createDirectory(folder.resolve("logs"));
    log("logs/a.swf", 10);
    log("logs/b.swf", 20);
    Path out = folder.resolve("out");
    Map<String, String> json =
        Cli.run(
                "compare",
                folder.resolve("logs"),
                "--policy",
                "fcfs,easy,sjbf",
                "--feedback",
                "--out",
                out,
                "--json")
            .json();

    List<String> rows =
        IntStream.range(0, 12)
            .mapToObj(
                row ->
                    Stream.of("log", "policy", "rank")
                        .map(key -> json.get("/ranks/" + row + "/" + key))
                        .collect(Collectors.joining(" ")))
            .toList();
    assertThat(Set.copyOf(rows))
        .containsExactlyInAnyOrder(
            "a fcfs 3", "a easy 1", "a sjbf 1", "b fcfs 3", "b easy 1", "b sjbf 1");
    assertThat(json).containsKey("/ranks/11/meanLateness").doesNotContainKey("/ranks/12/log");
    assertThat(out.resolve("ranks.svg")).isNotEmptyFile();
  }

  @Test
  void jobsWrittenAsParquetReadBackTheSame() throws IOException {
    Path jobs = folder.resolve("jobs.parquet");
    Cli.run("simulate", log("a.swf", 10), "--policy", "fcfs", "--jobs", jobs);
    // In each round the jobs wait 0, 800 and 1600 s.
    assertThat(Cli.run("simulate", jobs, "--policy", "recorded", "--cores", 4, "--json").json())
        .containsEntry("/scenarios/0/totalWait", "24000");
  }

  @Test
  void evalysGetsTheCoresOfEachJob() throws IOException {
    Path file = folder.resolve("evalys.csv");
    Cli.run("simulate", log("a.swf", 1), "--policy", "easy", "--evalys", file);
    assertThat(Files.readAllLines(file))
        .containsExactly(
            "job_id,workload_name,submission_time,requested_time,starting_time,execution_time,finish_time,waiting_time,turnaround_time,stretch,success,requested_number_of_resources,allocated_resources",
            "1,easy,0,1000,0,1000,1000,0,1000,1,1,3,0-2",
            "3,easy,400,100,400,100,500,0,100,1,1,1,3",
            "2,easy,200,1000,1000,1000,2000,800,1800,1.8,1,4,0-3");
  }

  /**
   * The recording has dependencies, a reservation and licences, and the sample has energy. Packing
   * fails if a figure changes.
   */
  @Test
  void aDisguisedSlurmSiteKeepsWhatItsReplayNeeds() {
    Path recordings = Fixtures.ROOT.resolve("bundles/org.schedwright.tests/fixtures/slurm");
    Study recorded =
        new Schedwright(Fixtures.PLUGINS).newStudy(recordings.resolve("gpu-b/jobs.sacct.gz"));
    recorded.readSite(List.of(recordings.resolve("gpu-b.slurm.conf"), recordings.resolve("gpu-b")));
    Study sample =
        new Schedwright(Fixtures.PLUGINS)
            .newStudy(Fixtures.ROOT.resolve("samples/site/jobs.sacct.gz"));
    sample.readSite(List.of(Fixtures.ROOT.resolve("samples/site")));
    recorded.addScenario("slurm");
    sample.addScenario("slurm").set("platform.power.fit", "true");
    for (Study study : List.of(recorded, sample)) {
      study.save(folder.resolve("a.study"));
      Cli run = Cli.run("pack", folder.resolve("a.study"), folder.resolve("a.zip"), "--anonymise");
      assertThat(run.status()).as(run.err()).isZero();
    }
  }

  private Path unpack(Path archive) throws IOException {
    Path target = Files.createDirectory(folder.resolve("elsewhere"));
    try (var zip = new ZipFile(archive.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        Path file = target.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(zip.getInputStream(entry), file);
      }
    }
    return target;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPackedStudyGivesTheSameTablesElsewhere(boolean disguised) throws IOException {
    Path log = log("secret.swf", 10);
    Path prices =
        Fixtures.write(
            folder.resolve("prices.csv"),
            "time,EUR/kWh\n1970-01-01 00:00,0.1\n1970-01-01 12:00,0.3\n1970-01-02 00:00,0.2\n");
    Study study = new Schedwright(Fixtures.PLUGINS).newStudy(log);
    study
        .addScenario("easy")
        .addStep("limit")
        .set("policy.limit.only", "102")
        .set("policy.limit.cores", "3")
        .set("platform.power.price", prices.toString());
    study.save(folder.resolve("a.study"));
    Cli.run(
        "run", folder.resolve("a.study"), "--out", folder.resolve("here"), "--formats", "csv,svg");

    Path archive = folder.resolve("a.zip");
    assertThat(
            Cli.run(
                    Stream.concat(
                            Stream.of("pack", folder.resolve("a.study"), archive),
                            Stream.of("--anonymise").filter(flag -> disguised))
                        .toArray())
                .status())
        .isZero();
    Files.delete(log);
    Files.delete(prices);
    Path there = unpack(archive);
    Cli.run(
        "run",
        there.resolve("study.study"),
        "--out",
        folder.resolve("there"),
        "--formats",
        "csv,svg");

    assertThat(folder.resolve("there/comparison.csv"))
        .hasSameTextualContentAs(folder.resolve("here/comparison.csv"));
    assertThat(there.resolve("VERSION")).content().startsWith("Schedwright ");
    assertThat(Files.readAllLines(there.resolve("SHA256SUMS")))
        .hasSize(4)
        .allSatisfy(
            line ->
                assertThat(there.resolve(line.substring(66)))
                    .hasDigest("SHA-256", line.substring(0, 64)));
    assertThat(Files.readString(there.resolve("study.study")).matches("(?s).*(secret|\"102\").*"))
        .isEqualTo(!disguised);
  }
}
