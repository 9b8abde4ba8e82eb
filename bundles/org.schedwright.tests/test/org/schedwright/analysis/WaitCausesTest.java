package org.schedwright.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;
import static org.schedwright.tests.Fixtures.job;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.analysis.internal.trust.Fidelity;
import org.schedwright.analysis.internal.waits.WaitCauses;
import org.schedwright.model.Progress;
import org.schedwright.model.result.WaitStory;
import org.schedwright.simulator.internal.waits.WaitWitness;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Trial;

/** Why a job waited, and a replay that starts from the record. */
class WaitCausesTest {
  private static List<String> story(Trial trial, int job) {
    return trial.observe(new WaitWitness(job)).story().episodes().stream()
        .map(
            episode ->
                (episode.cause()
                        + " "
                        + (episode.to() - episode.from()) / 1000
                        + " "
                        + episode.detail())
                    .strip())
        .toList();
  }

  @Test
  void priorityIsRoomKeptForAJobAheadAndResourcesIsNoRoom() {
    Trial trial = Trial.of(4, job(0, 100, 3), job(1, 50, 4), job(2, 500, 1)).preset("easy");
    assertThat(story(trial, 2)).containsExactly("PRIORITY 98", "RESOURCES 50");
    WaitStory story = trial.observe(new WaitWitness(2)).story();
    assertThat(story.ahead()).containsExactly(entry(1, 98_000L));
    assertThat(story.holding()).containsExactly(entry(1, 50_000L));
  }

  @Test
  void limitsClosuresAndTheCycleAreNamed() {
    Supplier<Trial> trial = () -> Trial.of(4, job(0, 10, 1), job(1, 100, 1));
    assertThat(story(trial.get().steps("limit; jobs=1", "dispatch"), 1))
        .containsExactly("LIMIT 9 limit per user");
    assertThat(story(trial.get().part("upgrade", "maintenance; from=50; length=20"), 1))
        .containsExactly("OUTAGE 69 upgrade");
    assertThat(story(trial.get().part("course", "reservation; from=50; length=20"), 1))
        .containsExactly("RESERVATION 69 course");
    assertThat(story(trial.get().steps("dispatch; pause=30"), 1)).containsExactly("CYCLE 29");
  }

  private static final String LOG =
      """
      job,submit,eligible,start,end,cores,timeLimit,state
      1,0,0,20,200,4,300,completed
      2,50,50,200,210,4,10,completed
      3,110,110,,215,4,10,cancelled
      4,105,120,215,225,4,10,completed
      """;

  private static ScenarioResult replay(Path folder, Map<String, String> settings) {
    return Fixtures.run(
        Fixtures.scenario(Fixtures.study(Fixtures.write(folder.resolve("log.csv"), LOG)), "fcfs"),
        settings);
  }

  @Test
  void aWindowOpensOnTheJobsThatWereThere(@TempDir Path folder) {
    ScenarioResult result = replay(folder, Map.of("workload.window.from", "100"));
    assertThat(Fixtures.seconds(result.attempts().start())).containsExactly(20, 200, -1, 210);
    assertThat(FilteredResults.of(List.of(result), 0).rows(0, FilteredResults.Scope.COMPARED))
        .containsExactly(3);
    assertThat(
            Fixtures.seconds(
                replay(
                        folder,
                        Map.of("workload.window.from", "100", "workload.window.carry", "false"))
                    .attempts()
                    .start()))
        .containsExactly(-1, 120);
  }

  @Test
  void aCancelledJobTakesItsTurnUntilItIsCancelled(@TempDir Path folder) {
    ScenarioResult result =
        replay(folder, Map.of("workload.window.from", "100", "workload.cancelled.replay", "true"));
    assertThat(Fixtures.seconds(result.attempts().end())).containsExactly(200, 210, 215, 225);
    FilteredResults results = FilteredResults.of(List.of(result), 0);
    assertThat(Fidelity.of(results).meanError()).isZero();
    // Job 3 waited 100 s and job 4 waited 95 s, after 15 s on hold.
    assertThat(
            WaitCauses.totals(results, false, Progress.NONE).columns().stream()
                .skip(1)
                .map(column -> column.field().id() + " " + column.number(0)))
        .containsExactly("resources 195000.0", "held 15000.0");
  }

  @Test
  void fidelityIsMeasuredJobByJob(@TempDir Path folder) {
    // Recorded waits are 20, 150 and 95 s. The replay starts the first job at once: 0, 130 and 70
    // s.
    Fidelity fidelity = Fidelity.of(FilteredResults.of(List.of(replay(folder, Map.of())), 0));
    assertThat(fidelity.meanError()).isCloseTo(65_000 / 3.0, within(1e-6));
    assertThat(fidelity.statement())
        .startsWith("It follows the record, but so few")
        .contains("only 3 jobs");
    assertThat(
            Fidelity.of(
                    FilteredResults.of(List.of(replay(folder, Map.of("platform.cores", "12"))), 0))
                .statement())
        .contains("meant to differ from the record, and is not judged");
  }
}
