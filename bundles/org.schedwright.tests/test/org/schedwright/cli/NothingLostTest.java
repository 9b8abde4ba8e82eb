package org.schedwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.schedwright.cli.internal.Main;
import org.schedwright.export.TableFormat;
import org.schedwright.model.AtomicFiles;
import org.schedwright.model.Entries;
import org.schedwright.model.LogClock;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.model.study.Sweep;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.TextColumn;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.traces.LogSource;

/** No command spoils an input, hides a failure or leaves litter. */
class NothingLostTest {
  @TempDir Path folder;

  private Path study(Path log) {
    StudyFiles.write(Fixtures.study(log), folder.resolve("s.study"));
    return folder.resolve("s.study");
  }

  private Path log(String name, long run) {
    AtomicFiles.createFolder(folder.resolve(name).getParent());
    return Fixtures.write(
        folder.resolve(name), Fixtures.swf(1, Fixtures.job(0, run, 1), Fixtures.job(0, 10, 1)));
  }

  @Test
  void runDoesNotReplaceALogThatHasTheNameOfAResult() throws IOException {
    for (String name : List.of("comparison.csv", "site.study")) {
      Files.copy(Fixtures.fault("studies/overwritten-log/" + name), folder.resolve(name));
    }
    Cli run = Cli.run("run", folder.resolve("site.study"), "--out", folder);
    assertThat(run.status()).isEqualTo(1);
    assertThat(folder.resolve("comparison.csv"))
        .hasSameBinaryContentAs(Fixtures.fault("studies/overwritten-log/comparison.csv"));
    assertThat(folder.toFile().list()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "run, jobs, .",
    "run, jobs, link",
    "run, logs, logs/out",
    "sweep, runs, .",
    "sweep, logs, logs"
  })
  void nothingIsWrittenIntoAFolderThatIsALog(String command, String logs, String out)
      throws IOException {
    Path log = log(logs + "/a.swf", 100).getParent();
    Files.createSymbolicLink(folder.resolve("link"), folder);
    Cli run = Cli.run(command, withSweep(study(log)), "--out", folder.resolve(out));
    assertThat(run.err()).contains("Nothing was written");
    assertThat(log.toFile().list()).containsExactly("a.swf");
  }

  private static Path withSweep(Path file) {
    Study study = StudyFiles.read(file);
    Sweep sweep = StudyFactory.eINSTANCE.createSweep();
    sweep.setName("s");
    sweep.setScenario(Fixtures.scenario(study, "fcfs"));
    Entries.put(sweep.getAxes(), "platform.cores", "1");
    study.getSweeps().add(sweep);
    StudyFiles.write(study, file);
    return file;
  }

  @Test
  void anIncludedFileIsAnInputToo() {
    Path nodes = Fixtures.write(folder.resolve("nodes.conf"), "NodeName=n1\n");
    Path conf = Fixtures.write(folder.resolve("slurm.conf"), "Include nodes.conf\n");
    assertThat(
            Cli.run(
                    "simulate",
                    log("a.swf", 9),
                    "--policy",
                    "slurm",
                    "--slurm",
                    conf,
                    "--slurm-out",
                    nodes)
                .status())
        .isEqualTo(1);
    assertThat(nodes).hasContent("NodeName=n1");
  }

  @Test
  void aResumedSweepTellsLogsApartWhoseNamesBeginAlike() throws IOException {
    Path first = log("acct", 1);
    for (long run : new long[] {100, 900}) {
      LogSource source =
          LogSource.of(
              List.of(
                  first,
                  Fixtures.write(
                      folder.resolve("acct.1"),
                      "; MaxProcs: 1\n7 50 0 " + run + " 1 -1 -1 1 900 -1 1 1 1 -1 1 -1 -1 -1\n")));
      StudyFiles.write(
          Studies.compare(
              Fixtures.PLUGINS, source, new Engine(Fixtures.PLUGINS).log(source, Progress.NONE)),
          folder.resolve("s.study"));
      assertThat(
              Cli.run(
                      "sweep",
                      withSweep(folder.resolve("s.study")),
                      "--out",
                      folder.resolve("out"),
                      "--json")
                  .json())
          .containsEntry("/sweeps/0/points/0/makespan", "" + (50 + run));
    }
  }

  @Test
  void aFailedWriteToStandardOutputIsAFailure() throws IOException {
    var err = new ByteArrayOutputStream();
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    assertThat(
            Main.run(
                Fixtures.PLUGINS,
                new PrintStream(closed),
                new PrintStream(err),
                "inspect",
                log("a.swf", 9).toString(),
                "--json"))
        .isEqualTo(1);
    assertThat(err.toString(StandardCharsets.UTF_8)).contains("standard output");
  }

  @Test
  void runWritesTheScenariosThatItCan() {
    Study study = Fixtures.study(log("a.swf", 100));
    Fixtures.scenario(study, "easy").getPolicy().getSteps().get(0).setPlugin("gone");
    StudyFiles.write(study, folder.resolve("s.study"));
    Cli run = Cli.run("run", folder.resolve("s.study"), "--out", folder.resolve("out"));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("\"easy\"", "\"gone\"");
    assertThat(folder.resolve("out/comparison.csv"))
        .content()
        .contains("fcfs", "conservative")
        .doesNotContain("easy");
    assertThat(folder.resolve("out/report.html")).content().contains("A scenario is left out");
  }

  @Test
  void aSpreadsheetsCellKeepsToItsLimitAndSaysSo() throws IOException {
    var table =
        new DataTable(
            "t",
            LogClock.UNDATED,
            List.of(TextColumn.of(JobFields.NAME, List.of("x".repeat(40_000)))));
    TableFormat.write(table, folder.resolve("t.xlsx"));
    try (var book = new ReadableWorkbook(folder.resolve("t.xlsx").toFile())) {
      assertThat(book.getFirstSheet().read().get(1).getCellText(0))
          .hasSize(32_767)
          .contains("cut off");
    }
  }
}
