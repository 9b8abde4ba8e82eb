package org.schedwright.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.schedwright.tests.SiteLogs.SACCT_HEADER;
import static org.schedwright.tests.SiteLogs.sacct;
import static org.schedwright.tests.SiteLogs.texts;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.model.table.JobFields;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;

/** A converted log replays as the original does. */
class ConvertTest {
  @TempDir Path folder;

  private static List<String> replay(Path log) throws IOException {
    Map<String, String> result = Cli.run("simulate", log, "--policy", "easy", "--json").json();
    return Stream.of("jobs", "notReplayed", "totalWait", "utilisation")
        .map(key -> result.get("/scenarios/0/" + key))
        .toList();
  }

  private Cli convert(Path log, String name, String option) {
    Cli run = Cli.run("convert", log, folder.resolve(name), option);
    assertThat(run.status()).as(run.err()).isZero();
    return run;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "swf/KTH-SP2-1996-2.1-cln.swf.gz",
        "swf/NASA-iPSC-1993-3.1-cln.swf.gz",
        "swf/Sandia-Ross-2001-1.1-cln.swf.gz",
        "swf/DAS2-fs1-100jobs.swf.gz",
        "slurm/local-mixed.sacct",
        "slurm/local-backfill.sacct",
        "slurm/xdmod-ref-phillips.log",
        "slurm/simtools-jobcomp.log",
        "pbs/torque2db-20130819",
        "pbs/pbspro-2025.log",
        "sge/grid-sites.log",
        "lsf/hcs-lsb.acct.16",
        "htcondor/events-dag.log",
        "glite/lb-events-one-job.ulm",
        "gwf/grid5000-sample.log",
        "batsim/medium_late.json"
      })
  void csvReplaysToTheSameWaits(String name) throws IOException {
    Path log = Fixtures.shared("traces/" + name);
    convert(log, "out.csv", "--anonymise");
    assertThat(replay(folder.resolve("out.csv"))).isEqualTo(replay(log));
  }

  @Test
  void swfSaysWhatItCannotCarry() throws IOException {
    Path log = Fixtures.shared("traces/slurm/local-mixed.sacct");
    assertThat(convert(log, "out.swf", "--json").err())
        .contains("no field for", "Account", "no held time");
    // SWF has no dependencies, so its jobs arrive when they became eligible.
    assertThat(replay(folder.resolve("out.swf")).get(2))
        .isEqualTo(
            Cli.run(
                    "simulate",
                    log,
                    "--policy",
                    "easy",
                    "--set",
                    "workload.dependencies.follow=false",
                    "--json")
                .json()
                .get("/scenarios/0/totalWait"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.csv", "out.swf"})
  void anonymisingLeavesNoName(String name) throws IOException {
    Path log =
        Fixtures.write(
            folder.resolve("log.csv"),
            "job,user,group,account,queue,name,lab,submit,run,cores\n"
                + "secret.1,secretA,secretB,secretC,secretD,secretE,secretF,0,9,1\n"
                + "secret.2,secretA,secretB,secretC,secretD,secretE,secretF,1,9,1\n"
                + "secret.3,secretG,secretB,secretC,secretD,secretE,secretF,2,9,1\n");
    convert(log, name, "--anonymise");
    assertThat(Files.readString(folder.resolve(name))).doesNotContain("secret");
    assertThat(Fixtures.read(folder.resolve(name)).users()).isEqualTo(2);
  }

  @Test
  void aFormulaStaysTextAndReadsBack() throws IOException {
    convert(
        Fixtures.write(folder.resolve("log"), SACCT_HEADER + sacct("1", 0, 1, "=1+1")),
        "out.csv",
        "--json");
    assertThat(Files.readString(folder.resolve("out.csv"))).contains(",'=1+1");
    assertThat(texts(Fixtures.read(folder.resolve("out.csv")), JobFields.NAME))
        .containsExactly("=1+1");
  }

  @Test
  void theLogIsNeverOverwritten() {
    Path log = Fixtures.write(folder.resolve("log.csv"), "submit,run,cores\n0,9,1\n");
    assertThat(Cli.run("convert", log, log).status()).isEqualTo(1);
    assertThat(log).hasContent("submit,run,cores\n0,9,1\n");
  }
}
