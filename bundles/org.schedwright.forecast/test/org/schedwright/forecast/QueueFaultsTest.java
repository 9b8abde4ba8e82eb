package org.schedwright.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Faults;
import org.schedwright.tests.Fixtures;

/**
 * Listings of the queue and of the nodes. The site has two nodes in main, one in spare and one with
 * 2 GPUs.
 */
class QueueFaultsTest {
  private static final String SITE = "forecast history.sacct --slurm site.conf --futures 1 --json";

  @TempDir Path folder;

  /** In minutes, by job. One with no date has -1. */
  private static Map<String, Long> starts(Cli run) throws IOException {
    Map<String, String> json = run.json();
    return json.keySet().stream()
        .filter(key -> key.matches("/jobs/\\d+/job"))
        .collect(
            Collectors.toMap(
                json::get,
                key -> {
                  String wait = json.get(key.replaceFirst("job$", "byRequests"));
                  return wait.equals("null") ? -1 : Math.round(Double.parseDouble(wait) / 60);
                }));
  }

  @Test
  void anArrayRunsNoMoreTasksThanItsThrottle() throws IOException {
    // 96 tasks of an hour, four at a time, after the 59 min that the first four have left.
    assertThat(starts(Faults.run("queue", SITE + " --queue throttle.squeue")))
        .hasSize(96)
        .containsEntry("1234_8", 59L)
        .containsEntry("1234_9", 59 + 60L)
        .containsEntry("1234_100", 59 + 23 * 60L);
    Path unstated = Faults.changed("queue/throttle.squeue", "%4]", "]", folder);
    assertThat(
            starts(
                Faults.run(
                    "queue",
                    "forecast history.sacct --cores 64 --futures 1 --json --queue",
                    unstated)))
        .containsEntry("1234_100", 59 + 23 * 60L);
  }

  @Test
  void aJobBehindAHeldOneGetsNoDate() throws IOException {
    Cli run = Faults.run("queue", SITE + " --queue held.squeue");
    assertThat(starts(run)).containsOnly(entry("201", -1L), entry("202", -1L), entry("203", -1L));
    assertThat(run.json().get("/jobs/2/reason")).contains("job 201");
  }

  @ParameterizedTest
  @ValueSource(strings = {"after-gpus.squeue", "after-memory.json"})
  void jobsThatEachFillANodeRunOneByOne(String listing) throws IOException {
    assertThat(starts(Faults.run("queue", SITE + " --queue " + listing)))
        .containsOnly(entry("302", 59L), entry("303", 119L), entry("304", 179L));
  }

  @Test
  void aChainThatWasSentWithinOneSecondIsFollowed() throws IOException {
    Path listing = Faults.changed("queue/after-gpus.squeue", "08:59:10", "08:59:00", folder);
    assertThat(starts(Faults.run("queue", SITE + " --queue", listing))).containsEntry("302", 59L);
  }

  @Test
  void ofSeveralPartitionsTheOneWithRoomTakesTheJob() throws IOException {
    assertThat(
            starts(
                Faults.run(
                    "queue", "forecast two-partitions.sacct --slurm site.conf --futures 1 --json")))
        .containsOnly(entry("403", 0L));
  }

  @ParameterizedTest
  @ValueSource(strings = {"nodes.scontrol", "nodes.sinfo", "nodes.json"})
  void aListingOfTwoNodesRunsTwoJobsThatFillOneEach(String listing) throws IOException {
    assertThat(
            starts(
                Faults.run(
                    "queue", "forecast three-wide.sacct --futures 1 --json --machine " + listing)))
        .containsOnly(entry("501", 0L), entry("502", 0L), entry("503", 60L));
  }

  @Test
  void aListingAloneRestsOnTheLimits() throws IOException {
    Map<String, String> json =
        Faults.run("queue", "forecast alone.squeue --slurm site.conf --json").json();
    assertThat(json).containsEntry("/jobs/0/startsIn", "7200");
    assertThat(json.get("/statement")).contains("no history");
  }

  @Test
  void aNewJobMeetsTheStopAndThePageIsWritten() throws IOException {
    Cli run =
        Faults.run(
            "queue",
            SITE + " --new cores=8,limit=2h --stop 1h --stop-length 8h --html",
            folder.resolve("new.html"));
    assertThat(run.json()).containsEntry("/shapes/0/startsIn", Integer.toString(9 * 3600));
    assertThat(folder.resolve("new.html")).isNotEmptyFile();
    assertThat(Faults.run("queue", SITE + " --backtest --stop 1h").status()).isEqualTo(2);
  }

  @Test
  void theQuestionIsAskedAtTheLogsLastEvent() throws IOException {
    assertThat(
            Faults.run("queue", "ask forecast history.sacct --slurm site.conf --json")
                .json()
                .get("/answers/0/statement"))
        .contains("At 2025-05-12 09:00:00");
  }

  @Test
  void aTitleAndASeparatorAtEachEndChangeNothing() throws IOException {
    Path listing =
        Fixtures.write(
            folder.resolve("q.txt"),
            "Queue of Monday\n\n"
                + Files.readString(Fixtures.fault("queue/held.squeue")).replace("\n", "|\n"));
    assertThat(starts(Faults.run("queue", SITE + " --queue", listing)))
        .containsOnlyKeys("201", "202", "203");
  }
}
