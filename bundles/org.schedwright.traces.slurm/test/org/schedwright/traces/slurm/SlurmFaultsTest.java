package org.schedwright.traces.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.schedwright.tests.SiteLogs.SACCT_HEADER;
import static org.schedwright.tests.SiteLogs.ZERO;
import static org.schedwright.tests.SiteLogs.ids;
import static org.schedwright.tests.SiteLogs.iso;
import static org.schedwright.tests.SiteLogs.jobcomp;
import static org.schedwright.tests.SiteLogs.numbers;
import static org.schedwright.tests.SiteLogs.sacct;
import static org.schedwright.tests.SiteLogs.seconds;
import static org.schedwright.tests.SiteLogs.texts;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.JobFields;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.SiteLogs;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;

/** Faults that users have reported of other readers of Slurm's accounting. */
class SlurmFaultsTest {
  @TempDir Path folder;

  private Log read(String text) {
    return Fixtures.read(Fixtures.write(folder.resolve("log"), text));
  }

  /** A job of 4 cores on 2 nodes for each value of further columns. */
  private Log withColumns(String names, String... values) {
    return read(
        "JobID|Submit|Start|End|AllocCPUS|NNodes|"
            + names
            + "\n"
            + IntStream.range(0, values.length)
                .mapToObj(
                    i ->
                        String.join(
                                "|", "" + (i + 1), iso(0), iso(10), iso(110), "4", "2", values[i])
                            + "\n")
                .collect(Collectors.joining()));
  }

  @Test
  void aDelimiterInFreeTextStaysInTheText() {
    assertThat(texts(read(SACCT_HEADER + sacct("1", 0, 2, "crazy|name")), JobFields.NAME))
        .containsExactly("crazy|name");
    assertThat(texts(read(jobcomp(1, "a JobState=FAILED b", "60")), JobFields.NAME))
        .containsExactly("a JobState=FAILED b");
    assertThat(Fixtures.problems(withColumns("JobName|WorkDir", "a|/b", "a|b|/c")))
        .containsEntry("ambiguous-text", List.of(3L));
  }

  @Test
  void aLineBreakInAFieldSplitsNoJob() {
    Log log = withColumns("JobName|State", "two\n\nlines|COMPLETED", "next|FAILED");
    assertThat(texts(log, JobFields.NAME)).containsExactly("two\nlines", "next");
    assertThat(texts(log, JobFields.STATE)).containsExactly("completed", "failed");
    assertThat(ids(read(jobcomp(1, "two\nlines", "60") + jobcomp(2, "b", "60"))))
        .containsExactly("1", "2");
  }

  @Test
  void wordsInADurationLeaveTheLimitUnknown() {
    assertThat(
            seconds(
                withColumns("Timelimit", "Partition_Limit", "UNLIMITED", "1-00:00:00"),
                JobFields.LIMIT))
        .containsExactly(-1, -1, 86_400);
    assertThat(seconds(withColumns("TimelimitRaw", "Partition_Limit", "2"), JobFields.LIMIT))
        .containsExactly(-1, 120);
    assertThat(seconds(read(jobcomp(1, "a", "UNLIMITED")), JobFields.LIMIT)).containsExactly(-1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"None", "Unknown"})
  void aJobCancelledWhilePendingHasNoStartAndNoUsage(String start) {
    Log log =
        read(
            SACCT_HEADER
                + sacct("1", 0, 2, "a")
                + String.join(
                    "|",
                    "2",
                    "bo",
                    iso(0),
                    start,
                    iso(50),
                    "00:00:00",
                    "01:00:00",
                    "CANCELLED by 32874",
                    "8",
                    "b"));
    assertThat(texts(log, JobFields.STATE)).containsExactly("completed", "cancelled");
    assertThat(log.started()).isEqualTo(1);
    assertThat(log.coreSeconds()).isEqualTo(200);
  }

  @Test
  void theRepeatedHourIsSettledByTheElapsedTime() {
    // In Berlin, 02:50 summer time and 20 minutes give 02:10 winter time.
    Path file =
        Fixtures.write(
            folder.resolve("log"),
            SACCT_HEADER
                + "1|ann|2024-10-27T02:45:00|2024-10-27T02:50:00|2024-10-27T02:10:00|00:20:00|01:00:00|COMPLETED|1|a\n");
    Log log =
        SiteLogs.read(new LogSource(List.of(file), PluginConfig.of(""), "Europe/Berlin", "UTF-8"));
    long submit = Instant.parse("2024-10-27T00:45:00Z").getEpochSecond();
    assertThat(seconds(log, JobFields.SUBMIT)).containsExactly(submit);
    assertThat(seconds(log, JobFields.START)).containsExactly(submit + 300);
    assertThat(seconds(log, JobFields.RUN)).containsExactly(1200);
    assertThat(Fixtures.problems(log)).doesNotContainKey("end-before-start");
  }

  @Test
  void everyAttemptCountsAndSoDoesARecycledId() {
    Log log =
        read(
            SACCT_HEADER
                + sacct("7", 0, 2, "a").replace("COMPLETED", "REQUEUED")
                + sacct("7", 110, 2, "a")
                + sacct("7", 90_000_000, 3, "other"));
    assertThat(log.coreSeconds()).isEqualTo(200 + 200 + 300);
    assertThat(log.problems()).isEmpty();
  }

  @Test
  void theSameIdOnAnotherClusterIsAnotherJob() {
    String row = "|1|" + iso(0) + "|" + iso(0) + "|" + iso(9) + "|1\n";
    Log log = read("Cluster|JobID|Submit|Start|End|NCPUS\na" + row + "b" + row + "b" + row);
    assertThat(texts(log, JobFields.CLUSTER)).containsExactly("a", "b");
    assertThat(Fixtures.problems(log)).containsEntry("repeated-job", List.of(4L));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {"123456_[9201-10000%500]; 800; 500", "9_[60-89,91-94,96-98]; 37; -1"})
  void anArrayRangeIsItsTasks(String id, int tasks, long throttle) {
    Log log =
        read(
            SACCT_HEADER
                + id
                + "|ann|"
                + iso(0)
                + "|Unknown|Unknown|00:00:00|01:00:00|PENDING|1|a\n");
    assertThat(numbers(log, JobFields.THROTTLE)).hasSize(tasks).containsOnly(throttle);
    assertThat(log.started()).isZero();
  }

  @Test
  void memoryIsScaledOnlyAsItsSuffixSays() {
    long gib = 1L << 30;
    Log log = withColumns("ReqMem", "2Gc", "2Gn", "8G", "0n", "16?");
    assertThat(numbers(log, JobFields.MEMORY))
        .as("per core")
        .containsExactly(2 * gib, gib, 2 * gib, -1, -1);
    assertThat(Fixtures.problems(log)).containsEntry("unreadable-value", List.of(6L));
  }

  @Test
  void jobsOfNoLengthOrNoCoresAreCountedAndSpoilNoMean() throws IOException {
    Log log =
        read(
            SACCT_HEADER
                + sacct("1", 0, 2, "a")
                + sacct("2", 0, 0, "b")
                + sacct("3", 0, 1, "c").replace("00:01:40", "00:00:00"));
    assertThat(log.jobs().size()).isEqualTo(3);
    Cli replay = Cli.run("simulate", folder.resolve("log"), "--policy", "easy", "--json");
    assertThat(replay.json())
        .contains(entry("/scenarios/0/jobs", "1"), entry("/scenarios/0/notReplayed", "2"));
    assertThat(replay.out()).doesNotContain("NaN", "Infinity");
  }

  @Test
  void anyIdWithAStepSuffixIsAStep() {
    assertThat(
            ids(
                read(
                    SACCT_HEADER
                        + Stream.of("778010", "778010.interactive", "778010.0", "778010.novel")
                            .map(id -> sacct(id, 0, 1, "a"))
                            .collect(Collectors.joining()))))
        .containsExactly("778010");
  }

  @Test
  void gpusAreCountedOnceAndFromTheAllocation() {
    Log log =
        withColumns(
            "ReqTRES|AllocTRES",
            "cpu=1|cpu=4,gres/gpu:rtx2080ti=4,gres/gpu=4",
            "gres/gpu=1|gres/gpu:a=1,gres/gpu:b=2",
            "cpu=1|cpu=4,gres/gpumem=9");
    assertThat(numbers(log, JobFields.GPUS)).containsExactly(4, 3, -1);
    assertThat(texts(log, JobFields.GPU_TYPE)).startsWith("rtx2080ti");
    assertThat(
            read("JobID|Submit|Start|End|ReqTRES|AllocTRES\n1|"
                    + iso(0)
                    + "|"
                    + iso(0)
                    + "|"
                    + iso(10)
                    + "|cpu=1|cpu=36\n")
                .coreSeconds())
        .isEqualTo(360);
  }

  @Test
  void aSuspendedJobIsChargedItsElapsedTimeAndKeepsItsEnd() {
    Log log = withColumns("Elapsed", "00:00:30");
    assertThat(log.coreSeconds()).isEqualTo(4 * 30);
    assertThat(seconds(log, JobFields.END)).containsExactly(ZERO + 110);
  }

  @Test
  void overlappingExportsInAFolderCountEachJobOnce() {
    Fixtures.write(
        folder.resolve("march"),
        SACCT_HEADER
            + sacct("1", 0, 1, "a")
            + "2|ann|"
            + iso(5)
            + "|"
            + iso(15)
            + "|Unknown|00:00:20|01:00:00|RUNNING|2|b\n");
    Fixtures.write(
        folder.resolve("april"), SACCT_HEADER + sacct("2", 5, 2, "b") + sacct("3", 9, 4, "c"));
    Fixtures.write(folder.resolve("notes.txt"), "Exported by hand.\n");
    Log log = Fixtures.read(folder);
    assertThat(ids(log)).containsExactlyInAnyOrder("1", "2", "3");
    assertThat(log.coreSeconds()).isEqualTo(700);
    assertThat(Fixtures.problems(log)).containsKeys("in-two-files", "not-a-log");
  }

  @Test
  void aDamagedLineAndACutOffFileLoseNothingElse() throws IOException {
    assertThat(
            Fixtures.problems(
                read(
                    SACCT_HEADER
                        + sacct("1", 0, 1, "a")
                        + "2|ann|rubbish\n"
                        + sacct("3", 0, 1, "a"))))
        .containsExactly(entry("damaged-line", List.of(3L)));
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(
          IntStream.range(1, 5000)
              .mapToObj(id -> sacct("" + id, id, 1, "a"))
              .collect(Collectors.joining("", SACCT_HEADER, ""))
              .getBytes(UTF_8));
    }
    Log log =
        Fixtures.read(
            Files.write(
                folder.resolve("cut.gz"), Arrays.copyOf(packed.toByteArray(), packed.size() / 2)));
    assertThat(log.jobs().size()).isBetween(2000, 3000);
    assertThat(Fixtures.problems(log)).containsOnlyKeys("cut-off");
  }
}
