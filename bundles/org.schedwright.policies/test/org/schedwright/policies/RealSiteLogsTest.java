package org.schedwright.policies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.schedwright.tests.SiteLogs.ids;
import static org.schedwright.tests.SiteLogs.seconds;
import static org.schedwright.tests.SiteLogs.texts;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.model.table.JobFields;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.traces.Log;

/** The results that are stated beside the real logs. */
class RealSiteLogsTest {
  private static Path file(String name) {
    return Fixtures.shared("traces/" + name);
  }

  private static Log log(String name) {
    return Fixtures.read(file(name));
  }

  @ParameterizedTest
  @CsvSource({
    "slurm/local-mixed.sacct, 18, 18, 291",
    "slurm/local-mixed-fixed-width.sacct, 18, 18, 291",
    "slurm/local-backfill.sacct, 60, 60, 5302",
    "slurm/xdmod-ref-phillips.log, 4285, 4046, 42364758"
  })
  void sacctGivesItsUsage(String name, String jobs, String started, String coreSeconds)
      throws IOException {
    assertThat(Cli.run("inspect", file(name), "--json").json())
        .contains(
            entry("/format", "sacct"),
            entry("/jobs", jobs),
            entry("/started", started),
            entry("/coreSeconds", coreSeconds));
  }

  @ParameterizedTest
  @CsvSource({
    "slurm/simtools-jobcomp.log, jobcomp, 500",
    "slurm/sarc-sacct-21_8_8.json, sacct-json, 1",
    "slurm/sarc-sacct-23_11_5.json, sacct-json, 1",
    "slurm/slurm2sql-test-data1.csv, sacct, 2",
    "slurm/simtools-sacct_simple.log, sacct, 4",
    "slurm/simtools-sacct_submitline_multiline.log, sacct, 2",
    "pbs/torque2db-20130819, pbs, 234",
    "lsf/hcs-lsb.acct.16, lsf, 82",
    "lsf/hcs-issue-gl16.lsb.acct, lsf, 8",
    "lsf/xdmod-lsf-accounting-logs.log, lsf, 1",
    "htcondor/classads-long.txt, htcondor, 2",
    "htcondor/events-dag.log, htcondor-events, 6",
    "htcondor/lapis-job_list_minimal.json, htcondor, 3",
    "glite/wms2005-logging-info.txt, glite, 1",
    "glite/dirac-pilot-logging-info-2011.txt, glite, 1",
    "dirac, dirac, 1",
    "gwf/grid5000-sample.log, gwf, 18",
    "batsim/medium_late.json, batsim, 801"
  })
  void theFormatIsRecognisedAndNoLineIsDamaged(String name, String format, int jobs) {
    Log log = log(name);
    assertThat(log.format()).isEqualTo(format);
    assertThat(log.jobs().size()).isEqualTo(jobs);
    assertThat(Fixtures.problems(log)).doesNotContainKey("damaged-line");
  }

  @Test
  void theMixedLogKeepsNamesAttemptsAndHeldTime() {
    Log log = log("slurm/local-mixed.sacct");
    List<String> ids = ids(log);
    assertThat(Set.copyOf(ids)).hasSize(17);
    assertThat(ids).filteredOn("11"::equals).hasSize(2);
    assertThat(texts(log, JobFields.NAME).get(ids.indexOf("4"))).isEqualTo("align|sort");
    assertThat(texts(log, JobFields.NAME).get(ids.indexOf("5"))).startsWith("=SUM");
    assertThat(seconds(log, JobFields.HELD)[ids.indexOf("13")])
        .as("16:45:40 to 16:46:24")
        .isEqualTo(44);
    assertThat(seconds(log, JobFields.ELIGIBLE)[ids.indexOf("10")])
        .isEqualTo(
            seconds(log, JobFields.START)[ids.indexOf("9")]
                + seconds(log, JobFields.RUN)[ids.indexOf("9")]);
    Log fixed = log("slurm/local-mixed-fixed-width.sacct");
    assertThat(ids(fixed)).isEqualTo(ids);
    assertThat(seconds(fixed, JobFields.START)).isEqualTo(seconds(log, JobFields.START));
  }

  @Test
  void rangesOpenJobsAndStepsAreToldApart() {
    assertThat(ids(log("slurm/xdmod-slurm-accounting-logs-with-job-arrays.log")))
        .hasSize(17)
        .noneMatch(id -> id.contains("["));
    assertThat(texts(log("slurm/xdmod-slurm-non-ended-job-state.log"), JobFields.STATE))
        .containsExactlyInAnyOrder(JobFields.RUNNING, JobFields.PENDING);
    assertThat(log("slurm/slurm2sql-test-data1.csv").facts().get("Steps")).startsWith("3,");
  }

  @Test
  void theDefaultColumnsAreRefusedWithTheCommandToRun() {
    Cli refusal = Cli.run("inspect", file("slurm/hyak-sacct-fixedwidth.txt"));
    assertThat(refusal.status()).isEqualTo(1);
    assertThat(refusal.err()).contains("Submit, Start, End", "sacct --allusers");
  }

  @Test
  void pbsProHasFourJobsAndARerun() {
    Log log = log("pbs/pbspro-2025.log");
    assertThat(Set.copyOf(ids(log))).hasSize(4);
    assertThat(texts(log, JobFields.STATE)).hasSize(5).containsOnlyOnce(JobFields.REQUEUED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "grid-sites.log",
        "xdmod-sge-accounting-logs.log",
        "xdmod-uge-accounting-logs.log",
        "ocs-9.0.10-ar.jsonl"
      })
  void gridEngineDatesAreOfThisCenturyInEveryUnit(String name) {
    Log log = log("sge/" + name);
    assertThat(log.format()).isEqualTo("sge");
    assertThat(LongStream.of(seconds(log, JobFields.SUBMIT)))
        .allMatch(
            time ->
                time > Instant.parse("2005-01-01T00:00:00Z").getEpochSecond()
                    && time < Instant.parse("2027-01-01T00:00:00Z").getEpochSecond());
  }

  @Test
  void gliteEventsAreSortedIntoStates() {
    Log log = log("glite/lb-events-one-job.ulm");
    assertThat(
            Stream.of(
                    JobFields.SUBMIT,
                    JobFields.entered("Waiting"),
                    JobFields.entered("Ready"),
                    JobFields.entered("Running"),
                    JobFields.entered("Done"))
                .map(
                    field ->
                        Instant.ofEpochSecond(seconds(log, field)[0]).toString().substring(11, 19)))
        .containsExactly("05:24:56", "05:25:24", "05:25:24", "05:28:15", "05:43:28");
    assertThat(texts(log, JobFields.SITE)).containsExactly("ce01.tier2.hep.manchester.ac.uk");
  }

  @Test
  void aSliceOfALargerMachineIsSaidToBeFarFromItsRecord() {
    Path file = file("slurm/xdmod-ref-phillips.log");
    assertThat(Cli.run("simulate", file, "--policy", "easy").out())
        .contains("far from the record", "4 h 4", "slice of a larger machine");
    assertThat(Cli.run("simulate", file("slurm/local-backfill.sacct"), "--policy", "easy").out())
        .contains("easy")
        .doesNotContain("far from");
  }
}
