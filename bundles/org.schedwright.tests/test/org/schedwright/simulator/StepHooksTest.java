package org.schedwright.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.schedwright.tests.Fixtures.job;
import static org.schedwright.tests.Fixtures.seconds;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.DefaultLocation;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.JobColumns;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Fate;
import org.schedwright.model.result.Outcome;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.tests.Fixtures;

/** What the simulator offers a stranger's step, on a machine of two cores. */
class StepHooksTest {
  private static final Field NOTE = new Field("note", "Note", Unit.NUMBER, "");
  private static final Metric SCORE =
      new Metric("score", "Score", Unit.NUMBER, Metric.Better.HIGHER, "");

  @NonNullByDefault({DefaultLocation.PARAMETER, DefaultLocation.RETURN_TYPE})
  private static final class Probe extends AbstractPlugin implements Step {
    private final Consumer<Site> hooks;

    Probe(Consumer<Site> hooks) {
      super("probe", "Probe", "");
      this.hooks = hooks;
    }

    @Override
    public Stage stage() {
      return Stage.ADMIT;
    }

    @Override
    public List<Field> columns() {
      return List.of(NOTE);
    }

    @Override
    public List<Metric> metrics() {
      return List.of(SCORE);
    }

    @Override
    public void install(Site site, Settings settings) {
      hooks.accept(site);
    }
  }

  /** The hooks above a preset's steps, or alone if the preset is empty. */
  static Schedule simulateWith(Consumer<Site> hooks, String preset, Fixtures.Job... jobs) {
    List<PluginConfig> steps =
        Stream.concat(
                Stream.of(PluginConfig.of("probe")),
                preset.isEmpty() ? Stream.empty() : Fixtures.preset(preset).steps().stream())
            .toList();
    return Fixtures.simulate(
        Fixtures.table(List.of(jobs)),
        Machine.pool(2),
        new PolicyConfig(steps, PolicyConfig.REQUEST),
        new Probe(hooks));
  }

  @Test
  void aPeriodicStepTicksOnlyWhileJobsWait() {
    List<Long> ticks = new ArrayList<>();
    Schedule schedule =
        simulateWith(
            site ->
                site.every(
                    30_000,
                    () -> {
                      ticks.add(site.now() / 1000);
                      site.start(site.queue().first());
                    }),
            "",
            job(10, 5, 1),
            job(12, 5, 1),
            job(9000, 5, 1));
    assertThat(ticks).containsExactly(30L, 60L, 9000L);
    assertThat(seconds(schedule.attempts().start())).containsExactly(30, 60, 9000);
  }

  @Test
  void aPolicyThatTicksButNeverStartsAJobStillEnds() {
    assertThat(
            simulateWith(site -> site.every(Durations.HOUR, () -> {}), "", job(0, 5, 1))
                .attempts()
                .fate())
        .containsExactly(new Fate(Outcome.REJECTED, "the policy never started it"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"fcfs", "easy", "conservative"})
  void aRequeuedJobGetsARowPerAttempt(String preset) {
    Attempts attempts =
        simulateWith(
                site -> site.alarm(() -> site.requeue(0, "preempted")).set(4000),
                preset,
                job(0, 10, 2),
                job(1, 3, 2))
            .attempts();
    assertThat(seconds(attempts.start())).containsExactly(7, 4, 0);
    assertThat(seconds(attempts.end())).containsExactly(17, 7, 4);
    assertThat(attempts.job(2)).isZero();
    assertThat(attempts.fate()[2]).isEqualTo(new Fate(Outcome.KILLED, "preempted"));
  }

  @Test
  void aStretchedJobEndsLaterButNoLaterThanItsLimit() {
    Consumer<Site> slowDown =
        site -> site.alarm(() -> IntStream.of(0, 1).forEach(job -> site.stretch(job, 3))).set(4000);
    Attempts attempts =
        simulateWith(slowDown, "easy", job(0, 10, 1, -1), job(0, 10, 1, 15)).attempts();
    assertThat(seconds(attempts.end())).containsExactly(4 + 3 * 6, 15);
    assertThat(attempts.fate())
        .extracting(Fate::outcome)
        .containsExactly(Outcome.COMPLETED, Outcome.KILLED);
  }

  @Test
  void aStepCanFailAJobAndSubmitAnotherLikeIt() {
    Schedule schedule =
        simulateWith(
            site ->
                site.alarm(
                        () -> {
                          site.fail(0, "node down");
                          site.submit(0, 2, 7000, 9000);
                        })
                    .set(3000),
            "conservative",
            new Fixtures.Job(0, 10, 1, 10, 5));
    assertThat(seconds(schedule.attempts().end())).containsExactly(3, 3 + 7);
    assertThat(Fixtures.texts(schedule.jobs().texts(JobFields.USER))).containsExactly("u5", "u5");
    assertThat(schedule.jobs().id(1)).isEqualTo("1+1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"fcfs", "easy", "conservative"})
  void aJobHeldByALimitStartsWhenThatLifts(String preset) {
    Schedule schedule =
        simulateWith(
            site -> {
              site.limit("not yet", job -> job != 0 || site.now() >= 50_000);
              site.alarm(() -> {}).set(50_000);
            },
            preset,
            job(0, 10, 1),
            job(1, 10, 1));
    assertThat(seconds(schedule.attempts().start())).containsExactly(50, 1);
  }

  @Test
  void declaredResultsReachTheComparisonAndTheJobTable() {
    ScenarioResult result =
        Fixtures.result(
            "a",
            simulateWith(
                site -> {
                  site.onStart(job -> site.results().column(NOTE).set(job, 40 + job));
                  site.results().atEnd(() -> site.results().set(SCORE, site.jobs().count()));
                },
                "easy",
                job(0, 10, 1),
                job(0, 10, 1)));
    assertThat(
            Comparison.of(FilteredResults.of(List.of(result), 0)).table().column("score").number(0))
        .isEqualTo(2);
    assertThat(JobColumns.of(result.index()).column("note").number(1)).isEqualTo(41);
  }

  @Test
  void noStepCanLookAhead() {
    assertThatThrownBy(
            () ->
                simulateWith(
                    site -> site.onStart(job -> site.jobs().runTime(job)), "easy", job(0, 10, 1)))
        .hasMessageContaining("has not ended");
    assertThatThrownBy(
            () -> simulateWith(site -> site.jobs().numbers(JobFields.RUN), "easy", job(0, 10, 1)))
        .hasMessageContaining("hindsight");
    List<Long> requests = new ArrayList<>();
    simulateWith(
        site -> site.onArrival(job -> requests.add(site.jobs().requestedTime(job))),
        "easy",
        job(0, 10, 1, -1));
    assertThat(requests).containsExactly(LongColumn.MISSING);
  }

  @Test
  void onePurposesDrawsDoNotShiftAnothers() {
    List<Long> draws = new ArrayList<>();
    simulateWith(site -> draws.add(site.random("a").nextLong()), "easy");
    simulateWith(
        site -> Stream.of("b", "a").forEach(purpose -> draws.add(site.random(purpose).nextLong())),
        "easy");
    assertThat(draws.get(2)).isEqualTo(draws.get(0)).isNotEqualTo(draws.get(1));
  }
}
