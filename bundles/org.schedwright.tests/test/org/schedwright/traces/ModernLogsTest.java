package org.schedwright.traces;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.table.JobFields;
import org.schedwright.study.internal.platform.MachineSpec;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.SiteLogs;
import org.schedwright.traces.internal.SiteReader;

/** Logs as today's sites and public data sets have them. */
class ModernLogsTest {
  private static Log read(String name) {
    return Fixtures.read(Fixtures.fault("logs/" + name));
  }

  @ParameterizedTest
  @CsvSource({
    "nodes-only.pbs, 2, 5529600, counted-in-nodes",
    "nodes-only.sacct, 1, 14400, counted-in-nodes",
    "array-shares-id.csv, 3, 25200, shared-ids",
    "processor-list.csv, 3, 400, inferred-column",
    "limit-in-minutes.csv, 2, 921600, inferred-unit",
    "millicores.csv, 2, 2800,",
    "slurmdb-job-table.csv, 2, 148800, assumed-gpus",
    "usual-names.csv, 2, 154400, inferred-column",
    "daily.tar.gz, 6, 14400,",
    "records.json, 1, 400,",
    "table.parquet, 2, 3200,",
    "requeued.json, 3, 24000,",
    "requeued.sacct, 3, 24000,",
    "hexarray.json, 11, 2400,"
  })
  void totalsAreRightAndWhatWasInferredIsSaid(
      String name, int jobs, long coreSeconds, String said) {
    Log log = read(name);
    assertThat(log.jobs().size()).isEqualTo(jobs);
    assertThat(log.coreSeconds()).isEqualTo(coreSeconds);
    assertThat(Fixtures.problems(log).keySet()).containsAll(Stream.ofNullable(said).toList());
  }

  @Test
  void limitsGpusAndNodesAreKept() {
    assertThat(SiteLogs.seconds(read("limit-in-minutes.csv"), JobFields.LIMIT))
        .containsExactly(7200, 2700);
    assertThat(SiteLogs.seconds(read("no-jobid.sacct"), JobFields.LIMIT)).containsExactly(7200);
    assertThat(SiteLogs.numbers(read("no-jobid.sacct"), JobFields.GPUS)).containsExactly(4);
    assertThat(SiteLogs.numbers(read("millicores.csv"), JobFields.GPUS)).containsExactly(1, 2);
    assertThat(SiteLogs.numbers(read("condor-gpus.log"), JobFields.GPUS)).containsExactly(2);
    assertThat(SiteLogs.numbers(read("usual-names.csv"), JobFields.NODES)).containsExactly(2, 1);
    assertThat(read("usual-names.csv").jobs().has(JobFields.QUEUE)).isFalse();
  }

  @Test
  void statesAndSizesFollowEachSystemsOwnRules() {
    assertThat(SiteLogs.texts(read("slurmdb-job-table.csv"), JobFields.STATE))
        .containsExactly("completed", "failed");
    assertThat(SiteLogs.texts(read("pbs-qdel.acct"), JobFields.STATE)).containsExactly("cancelled");
    assertThat(SiteLogs.texts(read("sge.acct"), JobFields.STATE)).startsWith("timed out");
    assertThat(SiteLogs.numbers(read("sge.acct"), JobFields.MEMORY)[1]).isEqualTo(4_000_000_000L);
    // 1.5 GiB over 4 cores.
    assertThat(SiteLogs.numbers(read("capitals.csv"), JobFields.MEMORY)[0]).isEqualTo(384L << 20);
  }

  @Test
  void aFolderHasOneEntryForEachKindOfProblem() {
    assertThat(read("daily").problems())
        .singleElement()
        .satisfies(
            problem -> {
              assertThat(problem.count()).isEqualTo(6);
              assertThat(problem.places()).hasSizeGreaterThan(1);
            });
  }

  @Test
  void jsonLinesReadAsTheSameTableDoes(@TempDir Path folder) {
    Log lines =
        Fixtures.read(
            Fixtures.write(
                folder.resolve("a.jsonl"),
                """
        {"id": 1, "submit": 0, "runtime": 100, "cores": 2}
        {"id": 2, "submit": 9, "runtime": 50, "cores": 4, "user": "ann"}
        """));
    Log table =
        Fixtures.read(
            Fixtures.write(
                folder.resolve("a.csv"),
                "id,submit,runtime,cores,user\n1,0,100,2,\n2,9,50,4,ann\n"));
    assertThat(SiteLogs.cells(lines)).isEqualTo(SiteLogs.cells(table));
  }

  @ParameterizedTest
  @ValueSource(strings = {"table.parquet", "daily.tar.gz"})
  void aContainerThatIsCutOffIsRefusedByName(String name, @TempDir Path folder) throws IOException {
    byte[] whole = Files.readAllBytes(Fixtures.fault("logs/" + name));
    Path cut = Files.write(folder.resolve(name), Arrays.copyOf(whole, whole.length * 3 / 4));
    assertThatThrownBy(() -> Fixtures.read(cut))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("cut off");
  }

  @ParameterizedTest
  @CsvSource({
    "theta-2022.swf.gz, 23911, 104021245885",
    "thetagpu-2023.csv.gz, 22606, 219065125",
    "eagle-2019-sample.csv.gz, 1000, 408806428",
    "supercloud-2021.csv.gz, 9628, 6702553038",
    "surf-week-2022-tasks.parquet, 6295, 1115268000"
  })
  void publicDataSetsOpenWithNoMapping(String name, int jobs, long coreSeconds) {
    Log log = Fixtures.read(Fixtures.shared("traces/modern/" + name));
    assertThat(log.jobs().size()).isEqualTo(jobs);
    assertThat(log.coreSeconds()).isEqualTo(coreSeconds);
  }

  @Test
  void aTableOfNodesGivesTheMachineForItsPods() {
    Path nodes = Fixtures.shared("traces/modern/alibaba-gpu-2023-nodes.csv.gz");
    Log pods = Fixtures.read(nodes.resolveSibling("alibaba-gpu-2023-pods.csv.gz"));
    List<PartConfig> parts =
        new SiteReader(Fixtures.PLUGINS).read(List.of(nodes), List.of()).parts();
    Machine machine = new MachineSpec(MachineSpec.size(parts, 0), parts).on(pods.jobs());
    assertThat(List.of(pods.jobs().size(), pods.started())).containsExactly(8152, 7255);
    assertThat(List.of(machine.nodes(), machine.cores())).containsExactly(1523, 125_514);
    assertThat(machine.groups().stream().mapToInt(group -> group.nodes() * group.gpus()).sum())
        .isEqualTo(6212);
    assertThatThrownBy(() -> Fixtures.read(nodes)).hasMessageContaining("Which log ran on them?");
  }
}
