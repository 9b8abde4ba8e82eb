package org.schedwright.traces;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.tests.Faults;
import org.schedwright.tests.Fixtures;

/** Logs as batch systems and data libraries write them. */
class LogFaultsTest {
  @TempDir Path folder;

  private static Log read(String path) {
    return Fixtures.read(Fixtures.fault(path));
  }

  @ParameterizedTest
  @CsvSource({
    "timedelta.parquet, 3, 10320",
    "timedelta-short.parquet, 3, 10320",
    "prefixed-names.csv, 3, 30000",
    "flux-list.jsonl, 2, 14400",
    "flux-jobs.json, 2, 14400",
    "qstat.json, 2, 16200",
    "qacct.txt, 2, 16200",
    "jobs.sacct.zst, 2, 16200",
    "old-names.zip, 2, 16200"
  })
  void itGivesItsJobsAndTheirWork(String file, int jobs, long coreSeconds) {
    Log log = read("logs/" + file);
    assertThat(log.jobs().size()).isEqualTo(jobs);
    assertThat(log.coreSeconds()).isEqualTo(coreSeconds);
    assertThat(Fixtures.problems(log).keySet()).isSubsetOf("no-time-limit");
  }

  @ParameterizedTest
  @CsvSource({
    "flux-list.jsonl, 3600, 7200, 10",
    "flux-jobs.json, 3600, 7200, 10",
    "qstat.json, 7200, 3600, 60",
    "qacct.txt, 7200, 3600, 60"
  })
  void itGivesLimitsAndWaits(String file, long first, long second, long wait) {
    JobTable jobs = read("logs/" + file).jobs();
    assertThat(Fixtures.seconds(jobs.longs(JobFields.LIMIT))).containsExactly(first, second);
    assertThat(jobs.longs(JobFields.START).get(1) - jobs.longs(JobFields.SUBMIT).get(1))
        .isEqualTo(wait * 1000);
  }

  @Test
  void qacctsNumericDatesBeginWithTheMonth() throws IOException {
    String text =
        Files.readString(Fixtures.fault("logs/qacct.txt"))
            .replaceAll("Mon Jan 13 (\\S+) 2025", "01/02/2025 $1.000")
            .replace("00s", "00");
    Log log = Fixtures.read(Fixtures.write(folder.resolve("qacct"), text));
    assertThat(log.jobs().firstSubmit())
        .isEqualTo(Instant.parse("2025-01-02T08:00:00Z").toEpochMilli());
    assertThat(log.coreSeconds()).isEqualTo(16_200);
  }

  @Test
  void qstatsTextIsReadLikeItsJson() {
    Log log =
        Fixtures.read(
            Fixtures.write(
                folder.resolve("qstat"),
                """
        Job Id: 31.heron
            Job_Owner = ines@login1
            job_state = F
            ctime = Mon Jan 13 08:00:00 2025
            Resource_List.select = 2:ncp
        \tus=4
            stime = Mon Jan 13 08:01:00 2025
            obittime = Mon Jan 13 09:01:00 2025
        """));
    assertThat(log.coreSeconds()).isEqualTo(8 * 3600);
    assertThat(Fixtures.texts(log.jobs().texts(JobFields.USER))).containsExactly("ines");
  }

  @Test
  void lsfGivesHostsGpusAndMemoryAndSaysWhatItAssumed() {
    Log log = read("logs/hosts-gpus.lsb.acct");
    JobTable jobs = log.jobs();
    assertThat(Fixtures.texts(jobs.texts(JobFields.HOSTS))).containsExactly("g[1-2]", "g3");
    assertThat(
            List.of(
                jobs.longs(JobFields.NODES).get(0),
                jobs.longs(JobFields.GPUS).get(0),
                jobs.longs(JobFields.GPUS).get(1)))
        .containsExactly(2L, 4L, 1L);
    assertThat(jobs.longs(JobFields.MEMORY).get(0) * 8).isEqualTo(32_000 * Values.MIB);
    assertThat(Fixtures.problems(log)).containsOnlyKeys("assumed-memory");
  }

  @Test
  void aRunawayIsReportedAndEndsAtItsStart() {
    Log log = read("slurm-site/runaway.sacct");
    assertThat(Fixtures.problems(log)).containsEntry("runaway", List.of(2L));
    assertThat(List.of(log.coreSeconds(), (long) log.cores())).containsExactly(3 * 16 * 3600L, 16L);
  }

  @Test
  void slurmsMarksAndIdsAreUnderstood() {
    assertThat(read("slurm-site/no-energy.json").problems()).isEmpty();
    assertThat(read("slurm-site/gres-id.sacct").jobs().longs(JobFields.GPUS).get(0)).isEqualTo(2);
  }

  @Test
  void theStepsInSacctsJsonGiveWhatAJobUsed() throws IOException {
    String step =
        "\"steps\": [{\"time\": {\"elapsed\": 3600}, \"tres\": {\"requested\": {\"total\": [{\"type\": \"mem\", \"count\": 4194304}]}}}], \"job_id\": 1,";
    JobTable jobs =
        Fixtures.read(Faults.changed("slurm-site/no-energy.json", "\"job_id\": 1,", step, folder))
            .jobs();
    assertThat(jobs.longs(JobFields.USED_MEMORY).get(0) * 4).isEqualTo(4 * Values.MIB);
  }

  @Test
  void aTotalUnderSacctsRowsIsNoJob() throws IOException {
    Log log =
        Fixtures.read(
            Fixtures.write(
                folder.resolve("a"),
                Files.readString(Fixtures.fault("slurm-site/one.sacct"))
                    + "Total||||||||01:00:00|||1|4|4|||\n"));
    assertThat(log.jobs().size()).isOne();
    assertThat(Fixtures.problems(log)).containsOnlyKeys("not-a-job");
  }

  @Test
  void aCollectedFolderIsInspectedAsItIsSimulated() throws IOException {
    assertThat(Faults.run("site", "inspect tiny --json").json()).containsEntry("/jobs", "36");
  }
}
