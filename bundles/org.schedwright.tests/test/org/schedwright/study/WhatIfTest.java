package org.schedwright.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.schedwright.tests.Fixtures.seconds;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.internal.trust.ComparisonBasis;
import org.schedwright.model.Entries;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.study.ManualJob;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.model.study.TransformUse;
import org.schedwright.model.study.Workload;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Unit;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.tests.Fixtures;

/** Settings by path, and the transforms behind them. */
class WhatIfTest {
  private Study study;
  private Scenario easy;

  @BeforeEach
  void openLog(@TempDir Path folder) {
    study =
        Fixtures.study(
            Fixtures.write(
                folder.resolve("log.swf"),
                Fixtures.swf(
                    4,
                    new Fixtures.Job(100, 60, 4, 100, 1),
                    new Fixtures.Job(120, 30, 1, 300, 2),
                    new Fixtures.Job(300, 1, 2, -1, 2))));
    easy = Fixtures.scenario(study, "easy");
  }

  private TransformUse add(String id, String... settings) {
    TransformUse use = StudyFactory.eINSTANCE.createTransformUse();
    use.setPlugin(id);
    IntStream.range(0, settings.length / 2)
        .forEach(i -> Entries.put(use.getSettings(), settings[2 * i], settings[2 * i + 1]));
    study.getWorkloads().get(0).getTransforms().add(use);
    return use;
  }

  private JobTable jobs() {
    return Fixtures.run(easy, Map.of()).jobs();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "workload.load | 2 | submit | 100 110 200",
        "workload.arrivals.factor | 0.5 | submit | 100 140 500",
        "workload.window.from | 200 s | submit | 300",
        "workload.window.to | day 0 00:05 | submit | 100 120",
        "workload.filter.user | 2 | submit | 120 300",
        "workload.filter.minCores | 2 | submit | 100 300",
        "workload.filter.maxCores | 2 | submit | 120 300",
        "workload.runtimes.factor | 0.25 | recordedRun | 15 8 1",
        "workload.runtimes.factor | 2 | limit | 200 600 -1",
        "workload.cap.limit | 2 min | limit | 100 120 120",
        "workload.requests.error | 0 | limit | 60 30 -1",
        "workload.requests.error | 2 | limit | 140 570 -1"
      })
  void aPathTransformsTheWorkload(String path, String value, String column, String expected) {
    JobTable jobs = Fixtures.run(easy, Map.of(path, value)).jobs();
    assertThat(seconds(jobs.longs(new Field(column, "", Unit.DURATION, ""))))
        .containsExactly(Arrays.stream(expected.split(" ")).mapToLong(Long::parseLong).toArray());
  }

  @Test
  void transformsApplyInOrderAndEachHasItsOwnPath() {
    add("arrivals", "factor", "2");
    add("window", "to", "101 s");
    add("arrivals", "factor", "10");
    assertThat(seconds(jobs().longs(JobFields.SUBMIT))).containsExactly(100, 101, 110);
    assertThat(
            seconds(
                Fixtures.run(
                        easy,
                        Map.of(
                            "workload.arrivals.enabled",
                            "false",
                            "workload.arrivals-2.factor",
                            "4"))
                    .jobs()
                    .longs(JobFields.SUBMIT)))
        .containsExactly(100, 105);
  }

  @Test
  void aMergedLogAndTypedJobsJoinTheWorkloadAsJobsOfTheirOwn() {
    Workload twin = EcoreUtil.copy(study.getWorkloads().get(0));
    twin.setName("twin");
    study.getWorkloads().add(twin);
    add("merge").setOther(twin);
    ManualJob typed = StudyFactory.eINSTANCE.createManualJob();
    typed.setUser("me");
    typed.setSubmit(7);
    typed.setRunTime(9);
    add("jobs").getJobs().add(typed);
    assertThat(seconds(jobs().longs(JobFields.SUBMIT)))
        .containsExactly(100, 120, 300, 100, 120, 300, 107);
    assertThat(Fixtures.texts(jobs().texts(JobFields.USER)))
        .containsExactly("1", "2", "2", "1′", "2′", "2′", "me");
    assertThat(
            ComparisonBasis.of(
                    FilteredResults.of(
                        List.of(
                            Fixtures.run(easy, Map.of()),
                            Fixtures.run(easy, Map.of("workload", "twin"))),
                        0))
                .notes()
                .toString())
        .contains("on the 7 jobs", "only 3 jobs");
  }

  @Test
  void aWorkloadMergedIntoItselfIsRefused() {
    add("merge").setOther(study.getWorkloads().get(0));
    assertThatThrownBy(this::jobs).hasMessageContaining("merged into itself");
  }

  @Test
  void theRecordFollowsAFilterButNotAScaling() {
    add("filter", "user", "1", "action", "drop");
    add("arrivals", "factor", "2");
    ScenarioResult record = Fixtures.run(Fixtures.scenario(study, "as recorded"), Map.of());
    assertThat(seconds(record.attempts().start())).containsExactly(125, 305);
    assertThat(record.assumptions()).anyMatch(text -> text.contains("cannot follow"));
  }

  @Test
  void warmUpAndCoolDownRunButAreNotMeasured() {
    ScenarioResult result =
        Fixtures.run(easy, Map.of("metrics.warmUp", "10 s", "metrics.coolDown", "10 s"));
    // Only the second job counts. It waits for the first, from 120 to 160.
    assertThat(Comparison.of(FilteredResults.of(List.of(result), 0)).value(0, Metrics.MEAN_WAIT))
        .isEqualTo(40_000);
  }

  @Test
  void onlyAnEditThatMattersNeedsANewRun() {
    var engine = new Engine(Fixtures.PLUGINS);
    Function<Map<String, String>, IndexedSchedule> run =
        overrides ->
            engine
                .result(
                    new ScenarioSettings(Fixtures.PLUGINS, easy, overrides).spec(), Progress.NONE)
                .index();
    IndexedSchedule first = run.apply(Map.of());
    easy.setName("renamed");
    assertThat(run.apply(Map.of("metrics.warmUp", "1 s", "policy.backfill.depth", "1.0")))
        .isSameAs(first);
    assertThat(run.apply(Map.of("platform.cores", "5"))).isNotSameAs(first);
  }

  @Test
  void differencesFromTheBaselineAreListed() {
    var changed =
        new ScenarioSettings(
            Fixtures.PLUGINS, easy, Map.of("platform.cores", "6", "policy.backfill.depth", "3"));
    assertThat(changed.differencesFrom(new ScenarioSettings(Fixtures.PLUGINS, easy)))
        .containsExactly("Reservation depth: 1 jobs → 3 jobs", "Cores: 4 → 6");
  }

  @Test
  void whatFlattersOrHasNoEffectIsSaid() {
    Scenario fcfs = Fixtures.scenario(study, "fcfs");
    Entries.put(fcfs.getOverrides(), "policy.backfill.depth", "2");
    assertThat(Fixtures.run(fcfs, Map.of()).assumptions())
        .anyMatch(text -> text.contains("policy.backfill.depth has no effect"))
        .anyMatch(text -> text.startsWith("1 job gave no time limit"));
  }

  @Test
  void aMissingPluginOrUnknownNameIsAnError() {
    assertThatThrownBy(() -> Fixtures.run(easy, Map.of("workload.filter.user", "9")))
        .hasMessageContaining("user \"9\"");
    easy.getPolicy().getSteps().add(Entries.use(PluginConfig.of("absent")));
    assertThatThrownBy(this::jobs).hasMessageContaining("No step named \"absent\" is installed");
  }
}
