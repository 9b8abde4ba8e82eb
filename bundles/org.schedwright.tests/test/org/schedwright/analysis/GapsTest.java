package org.schedwright.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;

/**
 * A log of two stretches of ten days, with or without a month between them. A job comes every hour,
 * and runs for half of it.
 */
class GapsTest {
  private static final int HOURS = 240;

  @TempDir Path folder;

  private Path log(int missingDays) {
    return Fixtures.write(
        folder.resolve(missingDays + ".csv"),
        IntStream.range(0, 2 * HOURS)
            .mapToObj(
                job ->
                    Instant.parse("2025-03-03T00:00:00Z")
                        .plus(Duration.ofHours(job))
                        .plus(Duration.ofDays(job < HOURS ? 0 : missingDays)))
            .map(time -> time + "," + time + ",1800,3600,4\n")
            .collect(Collectors.joining("", "submit,start,run,limit,cores\n", "")));
  }

  /**
   * The gap begins with the last submission before it, so 479 of the jobs count, in 478.5 hours.
   */
  @Test
  void aMissingMonthIsNamedAndCountsForNoRate() throws IOException {
    Cli run =
        Cli.run(
            "simulate",
            log(30),
            "--policy",
            "easy",
            "--set",
            "platform.power.idle=100",
            "--set",
            "platform.power.busy=100",
            "--json");
    assertThat(Double.parseDouble(run.json().get("/scenarios/0/utilisation")))
        .isCloseTo(479 * 0.5 / 478.5, within(1e-6));
    assertThat(Double.parseDouble(run.json().get("/scenarios/0/energy")))
        .isCloseTo(0.4 * 478.5, within(1e-6));
    assertThat(run.out()).contains("gap of 30 d 1 h, from 2025-03-12 23:00:00");
  }

  @Test
  void aLongWeekendIsNoGap() {
    assertThat(Cli.run("simulate", log(2), "--policy", "easy").out())
        .contains("Utilisation")
        .doesNotContain("gap");
  }

  @Test
  void noStopIsPlannedInAGap() throws IOException {
    Map<String, String> answer = Cli.run("ask", "maintenance", log(30), "--json").json();
    // The log ends on 2025-04-21.
    assertThat(answer.get("/answers/0/headline")).containsPattern("2025-(04-2[89]|04-30|05-|06-)");
    assertThat(answer.get("/answers/0/caveats/1") + answer.get("/answers/0/caveats/0"))
        .contains("gap of 30 d");
    assertThat(Cli.run("ask", "maintenance", log(30), "--set", "dates=2025-03-20").err())
        .contains("lies in a gap");
  }
}
