package org.schedwright.traces.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.schedwright.tests.SiteLogs.ZERO;
import static org.schedwright.tests.SiteLogs.classAd;
import static org.schedwright.tests.SiteLogs.gridEngine;
import static org.schedwright.tests.SiteLogs.lsf;
import static org.schedwright.tests.SiteLogs.numbers;
import static org.schedwright.tests.SiteLogs.pbs;
import static org.schedwright.tests.SiteLogs.seconds;
import static org.schedwright.tests.SiteLogs.texts;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.model.table.JobFields;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.SiteLogs;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;

/** Faults that users have reported of other readers of PBS, Grid Engine, LSF and HTCondor. */
class BatchFaultsTest {
  @TempDir Path folder;

  private Log read(String text) {
    return Fixtures.read(Fixtures.write(folder.resolve("log"), text));
  }

  @Test
  void coreRangesAndHostCountsAreCounted() {
    assertThat(
            numbers(
                read(
                    pbs('E', "1", 0, 9, "exec_host=b391/0-1,5,11")
                        + pbs('E', "2", 0, 9, "exec_host=a/0*4+b/0*2")
                        + pbs('E', "3", 0, 9, "exec_host=a/0 total_execution_slots=7")),
                JobFields.CORES))
        .containsExactly(4, 6, 7);
    assertThat(numbers(read(lsf(1, 0, 9, "16*node", "a")), JobFields.CORES)).containsExactly(16);
  }

  @Test
  void anArraysParentAddsNothingAndARerunCountsOnce() {
    String one = "exec_host=a/0";
    Log log =
        read(
            pbs('R', "4[1]", 0, 30, one)
                + pbs('R', "4[1]", 0, 30, one)
                + pbs('E', "4[1]", 40, 100, one)
                + pbs('E', "4[]", -1, 100, one));
    assertThat(seconds(log, JobFields.RUN)).containsExactly(30, 60);
    assertThat(seconds(log, JobFields.ELIGIBLE)).containsExactly(-1, ZERO + 30);
    assertThat(Fixtures.problems(log))
        .containsOnly(entry("repeated-job", List.of(2L)), entry("array-parent", List.of(4L)));
  }

  @Test
  void gridEngineGivesTheSameInstantsInSecondsAndMilliseconds() {
    Log log = read(gridEngine(1, 10, 110, 2, 1) + gridEngine(2, 10, 110, 2, 1000));
    assertThat(seconds(log, JobFields.START)).containsExactly(ZERO + 10, ZERO + 10);
    assertThat(seconds(log, JobFields.RUN)).containsExactly(100, 100);
  }

  @Test
  void damagedGridEngineLinesAreReportedAndNeverLoaded() throws IOException {
    String text =
        gridEngine(1, 0, 10, 1, 1).replace("staff", "st\u00E4ff")
            + gridEngine(2, -1, 0, 1, 1)
            + gridEngine(3, 0, 10, 2, 1).repeat(2)
            + "a:b:c:"
            + gridEngine(4, 0, 10, 1, 1);
    Log log = Fixtures.read(Files.writeString(folder.resolve("accounting"), text, ISO_8859_1));
    assertThat(seconds(log, JobFields.RUN)).containsExactly(10, -1, 10);
    assertThat(Fixtures.problems(log))
        .contains(
            entry("bad-bytes", List.of(1L)),
            entry("repeated-job", List.of(4L)),
            entry("damaged-line", List.of(5L)));
  }

  @Test
  void aStartOfZeroMeansNeverInEverySystem() {
    for (String record :
        List.of(
            pbs('E', "1", -1, 50, "exec_host=a/0"),
            gridEngine(1, -1, 0, 1, 1),
            lsf(1, -1, 50, "a", "a"),
            classAd(1, "JobStatus = 3", "JobStartDate = 0"))) {
      Log log = read(record);
      assertThat(List.of(log.jobs().size(), log.started())).as(record).containsExactly(1, 0);
    }
  }

  @Test
  void delimitersAndLineBreaksInQuotedTextSplitNothing() {
    assertThat(
            texts(
                read(lsf(1, 0, 9, "a", "say \"\"hi\"\"\nagain") + lsf(2, 0, 9, "a", "b")),
                JobFields.NAME))
        .containsExactly("say \"hi\"\nagain", "b");
    assertThat(texts(read(pbs('E', "1", 0, 9, "jobname=a;b=c account=\"x y\"")), JobFields.NAME))
        .containsExactly("a;b=c");
  }

  @Test
  void aRemovedJobIsKeptThoughItLacksAttributes() {
    Log log =
        read(
            classAd(1, "JobStatus = 3", "EnteredCurrentStatus = " + (ZERO + 70))
                + classAd(
                    2,
                    "RemoteWallClockTime = 50.0",
                    "JobStartDate = " + (ZERO + 5),
                    "JobStatus = 4",
                    "RequestCpus = 4"));
    assertThat(texts(log, JobFields.STATE)).containsExactly("cancelled", "completed");
    assertThat(seconds(log, JobFields.END)).startsWith(ZERO + 70);
    assertThat(log.coreSeconds()).isEqualTo(200);
  }

  @Test
  void theLastRunIsNotTheSumOfAllStarts() {
    Log log =
        read(
            classAd(
                1,
                "JobStatus = 4",
                "NumJobStarts = 3",
                "RemoteWallClockTime = 900.0",
                "LastRemoteWallClockTime = 200.0",
                "JobCurrentStartDate = " + (ZERO + 800)));
    assertThat(seconds(log, JobFields.RUN)).containsExactly(200);
    assertThat(Fixtures.problems(log)).containsKey("earlier-runs");
  }

  @Test
  void anEventLogGivesEachAttemptWithoutItsSuspension() {
    String events =
        Stream.of("000 00", "001 01", "004 03", "001 05", "010 06", "011 08", "005 09")
            .map(
                event ->
                    event.substring(0, 3)
                        + " (012.000.000) 03/14 10:"
                        + event.substring(4)
                        + ":00 Event\n\t(1) Normal termination (return value 0)\n...\n")
            .collect(Collectors.joining());
    assertThatThrownBy(() -> read(events)).hasMessageContaining("gives no year");
    assertThat(
            seconds(
                SiteLogs.read(LogSource.of(List.of(folder.resolve("log"))).with("year", "2024")),
                JobFields.RUN))
        .containsExactly(120, 120);
  }

  @Test
  void aTableOfDiracJobsKeepsTheSite() {
    Log log =
        read(
            "JobID,Owner,OwnerGroup,Site,SubmissionTime,StartExecTime,EndExecTime,Status\n"
                + "5,ann,lhcb_user,LCG.CERN.ch,2024-03-14 00:00:00,2024-03-14 00:01:00,2024-03-14"
                + " 00:03:00,Done\n");
    assertThat(log.format()).isEqualTo("dirac");
    assertThat(log.coreSeconds()).isEqualTo(120);
    assertThat(texts(log, JobFields.SITE)).containsExactly("LCG.CERN.ch");
  }
}
