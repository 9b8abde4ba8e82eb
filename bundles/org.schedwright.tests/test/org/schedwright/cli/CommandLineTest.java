package org.schedwright.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.schedwright.tests.Fixtures.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.study.Study;
import org.schedwright.study.internal.sweep.SweepPlan;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;

class CommandLineTest {
  @TempDir Path folder;
  private Path log;

  /** The third job waits 108 s under fcfs and none under easy. The fourth never ran. */
  @BeforeEach
  void writeLog() {
    log =
        Fixtures.write(
            folder.resolve("log.swf"),
            Fixtures.swf(4, job(0, 100, 3), job(1, 10, 4), job(2, 20, 1), job(3, -1, 1, 5)));
  }

  @Test
  void inspectReportsCountsAndProblems() throws IOException {
    assertThat(Cli.run("inspect", log, "--json").json())
        .containsAllEntriesOf(
            Map.of(
                "/format",
                "swf",
                "/jobs",
                "4",
                "/started",
                "3",
                "/coreSeconds",
                "360",
                "/users",
                "1",
                "/problems/0/kind",
                "no-run-time",
                "/problems/0/count",
                "1",
                "/problems/0/lines/0",
                "5"));
  }

  @Test
  void simulatePrintsOnlyResultsOnStandardOutput() throws IOException {
    Cli run =
        Cli.run(
            "simulate",
            log,
            "--policy",
            "fcfs,easy",
            "--json",
            "--jobs",
            folder.resolve("jobs.csv"));
    assertThat(run.json())
        .containsAllEntriesOf(
            Map.of(
                "/scenarios/0/name",
                "fcfs",
                "/scenarios/0/totalWait",
                "207",
                "/scenarios/1/totalWait",
                "99",
                "/scenarios/1/meanWait",
                "33",
                "/scenarios/1/jobs",
                "3",
                "/scenarios/1/notReplayed",
                "1"))
        .containsKeys("/scenarios/0/utilisation", "/scenarios/0/simulationSeconds");
    assertThat(run.err()).contains("warning", "never ran");
    assertThat(folder.resolve("jobs.csv"))
        .content()
        .startsWith("scenario,job,submit,start,end,wait,cores,state,")
        .contains("\neasy,2,1,100,110,99,4,completed,", "\neasy,4,3,,,,1,not replayed,no run time");
  }

  @Test
  void aSettingAppliesToTheScenariosThatHaveIt() throws IOException {
    assertThat(
            Cli.run(
                    "simulate",
                    log,
                    "--policy",
                    "fcfs,easy",
                    "--set",
                    "policy.backfill.enabled=false",
                    "--predictor",
                    "last-two",
                    "--json")
                .json())
        .containsEntry("/scenarios/1/totalWait", "207");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "simulate LOG | 2 | --policy",
        "simulate LOG --policy hard | 2 | easy, easy++",
        "simulate LOG --policy easy --cores 0 | 2 | out of range",
        "simulate LOG --policy easy --set nodes=3 | 1 | platform.cores",
        "simulate LOG --policy easy --set workload.load=0 | 1 | workload.load",
        "simulate LOG --policy easy --jobs LOG | 1 | the log itself",
        "inspect LOG.absent | 1 | no such file",
        "inspect LOG --zone Mars | 1 | not a time zone",
        "inspect LOG --format odd | 1 | No importer",
        "run LOG --out LOG.out | 1 | not a study",
        "frobnicate | 2 | frobnicate"
      })
  void errorsHaveAStatusAndACauseButNoStackTrace(String line, int status, String cause) {
    Cli run =
        Cli.run(
            Arrays.stream(line.split(" "))
                .map(word -> word.replace("LOG", log.toString()))
                .toArray());
    assertThat(run.status()).isEqualTo(status);
    assertThat(run.err()).contains(cause).doesNotContain("\tat ");
    assertThat(run.out()).isEmpty();
  }

  @Test
  void listShowsEachPluginsSettingsByPath() throws IOException {
    assertThat(Cli.run("list").out())
        .contains(
            "swf:",
            "easy++:",
            "last-two:",
            "policy.backfill.depth (1 to 1000000 jobs; default 1)",
            "workload.load");
    assertThat(Cli.run("list", "--json").json())
        .containsValues("conservative", "policy.predictor.minHistory");
  }

  @Test
  void runWritesTablesChartsAndTheReportAndNoticesAChangedOrMissingLog() throws IOException {
    Study study = Fixtures.study(log);
    Fixtures.scenario(study, "fcfs").setName("../x");
    Path file = folder.resolve("my.study");
    Path out = folder.resolve("out");
    StudyFiles.write(study, file);
    Files.writeString(log, "; edited\n", StandardOpenOption.APPEND);
    Cli run = Cli.run("run", file, "--out", out, "--json");
    assertThat(run.json()).containsEntry("/scenarios/2/totalWait", "99");
    assertThat(run.err()).contains("has changed");
    assertThat(out.resolve("comparison.csv")).content().contains("\neasy,33,");
    assertThat(
            Stream.of(
                    "report.html",
                    "comparison.xlsx",
                    "charts/schedule.pdf",
                    "charts/cores-in-use.png",
                    "charts/wait-by-size.csv",
                    "jobs/2-x.csv")
                .map(out::resolve))
        .allSatisfy(path -> assertThat(path).isNotEmptyFile());
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("log.swf", "my.study", "out");
    Files.delete(log);
    assertThat(Cli.run("run", file, "--out", out).err()).contains("log.swf is missing");
  }

  @Test
  void aStudyOfFormatVersionOneStillOpensWhole() {
    Study study =
        StudyFiles.read(
            Fixtures.ROOT.resolve("bundles/org.schedwright.tests/fixtures/version-1.study"));
    FilteredResults results = FilteredResults.of(Fixtures.runAll(study), 0);
    assertThat(results.all())
        .extracting(result -> result.jobs().size())
        .containsExactly(3, 3 + 3 + 1);
    assertThat(results.get(1).schedule().capacity()).isEqualTo(8);
    assertThat(new SweepPlan(Fixtures.PLUGINS, study.getSweeps().get(0), Map.of()).design().total())
        .isEqualTo(3);
    assertThat(List.of(study.getBaseline().getName(), study.getPinned()))
        .containsExactly("tuned", List.of("policy.backfill.depth"));
  }
}
