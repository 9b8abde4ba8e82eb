package org.schedwright.traces.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.traces.internal.SiteReader;

/** From Slurm's files to a platform, and from a scenario back to commands. */
class SlurmChangesTest {
  @TempDir Path folder;

  private Path site() {
    Fixtures.write(
        folder.resolve("slurm.conf"),
        """
        AccountingStorageEnforce=limits
        PriorityFlags=MAX_TRES
        NodeName=n[1-2] CPUs=16 CoreSpecCount=2 RealMemory=9000 MemSpecLimit=1000
        NodeName=n[3-4] CPUs=16 RealMemory=9000 Gres=gpu:1g.10gb:14
        PartitionName=p Nodes=n[1-4] Default=YES QOS=part TRESBillingWeights="CPU=1.0,Mem=0.25G,GRES/gpu=8"
        """);
    Fixtures.write(
        folder.resolve("qos.txt"),
        "Name|Priority|GraceTime|MaxWall|MaxTRESPU|GrpTRESRunMins|MaxSubmitPA\nnormal|0|00:02:00|1-00:00:00|cpu=8,mem=2G|cpu=900|7\na;rm x|0|||||\n");
    Fixtures.write(
        folder.resolve("res.txt"),
        "ReservationName=c StartTime=2025-01-06T08:00:00 EndTime=2025-01-06T12:00:00 Duration=04:00:00\n   Nodes=n[1,3] Flags=WEEKLY,SPEC_NODES Users=(null) Accounts=aa\n");
    Fixtures.write(folder.resolve("jobs.csv"), "submit,run,cores\n2025-01-06 07:00,10,1\n");
    return folder;
  }

  @Test
  void aFolderGivesTheWholeSite() {
    Map<String, Map<String, String>> parts =
        new SiteReader(Fixtures.PLUGINS)
            .read(List.of(site()), List.of()).parts().stream()
                .collect(Collectors.toMap(PartConfig::name, part -> part.config().settings()));
    assertThat(parts.get("n-14c")).containsEntry("cores", "14").containsEntry("memory", "8000");
    assertThat(parts.get("n-1g-10gb")).containsEntry("gpus", "2");
    assertThat(parts.get("p"))
        .containsAllEntriesOf(
            Map.of("qos", "part", "billMemory", "0.25", "billGpu", "8", "billLargest", "true"));
    assertThat(parts.get("normal"))
        .containsAllEntriesOf(
            Map.of(
                "notice",
                "2 min",
                "timePerJob",
                "1 d",
                "memoryPerUser",
                "2048",
                "coreMinutes",
                "900",
                "submittedPerAccount",
                "7"));
    assertThat(parts.get("c"))
        .containsAllEntriesOf(
            Map.of("repeat", "weekly", "hosts", "n[1,3]", "length", "4 h", "for", "aa"));
  }

  @Test
  void changesBecomeCommandsInWhichNoNameIsCode(@TempDir Path out) throws IOException {
    Path script = out.resolve("changes.sh");
    Cli run =
        Cli.run(
            "simulate",
            site(),
            "--policy",
            "slurm",
            "--slurm-out",
            script,
            "--set",
            "platform.qos.normal.gpusPerUser=4",
            "--set",
            "platform.qos.normal.coresPerUser=0",
            "--set",
            "platform.qos.a;rm x.jobs=1",
            "--set",
            "platform.nodes.n-1g-10gb.count=3");
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(Files.readAllLines(script))
        .anyMatch(line -> line.startsWith("#   NodeName=n[3-5] "))
        .anyMatch(line -> line.contains("\"a;rm x\" by hand"))
        .filteredOn(line -> !line.startsWith("#") && !line.isEmpty())
        .containsExactly(
            "set -e",
            "sacctmgr -i modify qos where name=normal set MaxTRESPerUser=cpu=-1,gres/gpu=4");
  }
}
