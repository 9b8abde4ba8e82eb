package org.schedwright.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.schedwright.tests.Fixtures.job;
import static org.schedwright.tests.Fixtures.seconds;
import static org.schedwright.tests.Fixtures.simulate;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Metrics;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Fate;
import org.schedwright.model.result.Outcome;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.study.Study;
import org.schedwright.model.table.Unit;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.engine.RunSpec;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.tests.Fixtures;

/** Faults that users have reported in other simulators. */
class SimulatorFaultsTest {
  private static double metric(Schedule schedule, Metric metric) {
    return Comparison.of(FilteredResults.of(List.of(Fixtures.result("a", schedule)), 0))
        .value(0, metric);
  }

  @Test
  void aJobThatStartsAsAnotherEndsMakesNoSpikeInUtilisation() {
    Schedule schedule = simulate("easy", 4, job(0, 10, 4), job(0, 10, 4));
    assertThat(Fixtures.index(schedule).timelines().used().peak(0, 30_000)).isEqualTo(4);
    assertThat(metric(schedule, Metrics.UTILISATION)).isEqualTo(1);
  }

  @Test
  void aRecordedJobWithNoEndIsNotAnEndlessRun(@TempDir Path folder) {
    Study study =
        Fixtures.study(
            Fixtures.write(folder.resolve("log"), Fixtures.swf(4, job(0, 15, 4), job(0, -1, 4))));
    // 15 s of work between the arrival at 0 and the end at 5 + 15.
    assertThat(
            metric(
                Fixtures.run(Fixtures.scenario(study, "as recorded"), Map.of()).schedule(),
                Metrics.UTILISATION))
        .isEqualTo(15.0 / 20);
  }

  @Test
  void jobsSubmittedTogetherReachTheSchedulerTogether() {
    // Seen one by one, the 30 s job would take the free core before the 5 s job arrived.
    assertThat(
            seconds(
                simulate("sjbf", 4, job(0, 100, 3), job(1, 10, 4), job(2, 30, 1), job(2, 5, 1))
                    .attempts()
                    .start()))
        .containsExactly(0, 100, 7, 2);
  }

  @Test
  void repeatedAndParallelRunsOnOneCachedLogAgreeExactly() {
    Study study = Fixtures.example("backfilling");
    RunSpec spec =
        new ScenarioSettings(Fixtures.PLUGINS, Fixtures.scenario(study, "easy++")).spec().run();
    long[] alone =
        new Engine(Fixtures.PLUGINS).simulate(spec, Progress.NONE).schedule().attempts().start();
    var shared = new Engine(Fixtures.PLUGINS);
    long[][] together = new long[6][];
    Parallel.run(
        6,
        3,
        i -> together[i] = shared.simulate(spec, Progress.NONE).schedule().attempts().start());
    assertThat(List.of(together)).allSatisfy(starts -> assertThat(starts).isEqualTo(alone));
  }

  @Test
  void aRunInWhichEveryJobIsRejectedEndsNormally() {
    Schedule schedule =
        StepHooksTest.simulateWith(
            site -> site.onAdmission(job -> Optional.of("closed")),
            "easy",
            job(0, 10, 1),
            job(5, 10, 1));
    assertThat(schedule.attempts().fate())
        .containsExactly(
            new Fate(Outcome.REJECTED, "closed"), new Fate(Outcome.REJECTED, "closed"));
    Comparison comparison =
        Comparison.of(FilteredResults.of(List.of(Fixtures.result("a", schedule)), 0));
    assertThat(comparison.format(0, Metrics.REJECTED)).isEqualTo("2");
    assertThat(comparison.format(0, Metrics.MEAN_WAIT)).isEqualTo(Unit.MISSING);
  }

  @Test
  void aJobIsKilledAtItsLimitAndChargedForJustThat() {
    Schedule schedule = simulate("easy", 4, job(3, 100, 2, 40));
    assertThat(seconds(schedule.attempts().end())).containsExactly(3 + 40);
    assertThat(schedule.attempts().fate()[0].outcome()).isEqualTo(Outcome.KILLED);
    assertThat(Fixtures.index(schedule).timelines().used().mean(0, 200_000))
        .isEqualTo(2.0 * 40 / 200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fcfs", "easy", "sjbf", "easy++", "conservative"})
  void everyWaitingJobThatFitsStartsAndRunsItsOwnTime(String policy) {
    Attempts attempts = simulate(policy, 2, job(0, 10, 2), job(0, 10, 1), job(0, 10, 1)).attempts();
    assertThat(seconds(attempts.start())).containsExactly(0, 10, 10);
    assertThat(seconds(attempts.end())).containsExactly(10, 20, 20);
  }

  @Test
  void aWholeMachineJobWaitsWhileOthersBackfillOnEveryEvent() {
    Attempts attempts =
        simulate(
                "easy",
                4,
                job(0, 100, 3),
                job(1, 10, 4),
                job(2, 20, 1),
                job(3, 20, 1),
                job(4, 90, 1))
            .attempts();
    assertThat(seconds(attempts.start())).containsExactly(0, 100, 2, 22, 110);
    assertThat(attempts.backfilled().stream()).containsExactly(2, 3);
  }
}
