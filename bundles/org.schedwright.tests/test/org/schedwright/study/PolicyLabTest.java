package org.schedwright.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.formula.Formula;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.result.Pass;
import org.schedwright.model.study.Policy;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Preset;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.edit.PolicyText;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Debugger;
import org.schedwright.tests.Asked;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;

/** Policies as text, the formulas in them, and where two of them part. */
class PolicyLabTest {
  @TempDir Path folder;

  /**
   * On four cores the second job waits until 100 s, and the third until 110 s unless it is
   * backfilled.
   */
  private Path log() {
    return Fixtures.write(
        folder.resolve("log.swf"),
        Fixtures.swf(4, Fixtures.job(0, 100, 3), Fixtures.job(1, 10, 4), Fixtures.job(2, 20, 1)));
  }

  private Cli simulate(String text) {
    return Cli.run(
        "simulate",
        log(),
        "--policy",
        Fixtures.write(folder.resolve("mine.policy"), text),
        "--json");
  }

  private static long[] starts(
      String step, Map<String, String> settings, int cores, Fixtures.Job... jobs) {
    List<PluginConfig> steps =
        List.of(
            new PluginConfig(step, settings),
            PluginConfig.of("dispatch"),
            PluginConfig.of("backfill"));
    return Fixtures.seconds(
        Fixtures.simulate(new PolicyConfig(steps, PolicyConfig.REQUEST), cores, List.of(jobs))
            .attempts()
            .start());
  }

  @Test
  void aFileIsAPolicyHoweverItWasSaved() throws IOException {
    assertThat(
            simulate("\uFEFF# EASY\r\nORDER\r\n\r\ndispatch\r\nbackfill  \r\n\tDepth=1\r\n").json())
        .containsEntry("/scenarios/0/name", "mine")
        .containsEntry("/scenarios/0/totalWait", "99");
    assertThat(simulate("order\ndispatch\noff backfill\n").json())
        .containsEntry("/scenarios/0/totalWait", "207");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "dispatch/backfil|Line 2",
        "dispatch/backfill/  depht = 2|Line 3: “backfill” has no setting “depht”",
        "formula/  priority = cors/dispatch|Line 2: There is no variable “cors”",
        "dispatch/  depth = 1/  depth = 2|Line 3: “depth” is given twice",
        "depth = 1|Line 1: Expected a step",
        "order|No step starts jobs"
      })
  void aFaultIsNamedWithItsLine(String lines, String message) {
    Cli run = simulate(lines.replace('/', '\n'));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains(message);
  }

  @Test
  void everyPresetSurvivesBeingWrittenOut() {
    for (Preset preset : Fixtures.PLUGINS.all(Preset.class)) {
      Policy policy = Studies.policy(preset);
      var text = new PolicyText(Fixtures.PLUGINS, PolicyText.of(policy));
      assertThat(text.faults()).as(preset.id()).isEmpty();
      text.fill(policy);
      assertThat(Studies.config(policy)).isEqualTo(preset.policy());
    }
  }

  @Test
  void commentsAndNamedPartsKeepTheirLines() throws IOException {
    Path sample = Fixtures.ROOT.resolve("samples/mine.policy");
    assertThat(PolicyText.of(PolicyText.read(Fixtures.PLUGINS, sample)))
        .isEqualTo(Files.readString(sample));
  }

  @Test
  void aDisguiseLeavesOutCommentsAndTheNamesOfParts() {
    Study study = new Schedwright(Fixtures.PLUGINS).newStudy(log());
    study.addScenario(
        study.addPolicy(
            Fixtures.write(
                folder.resolve("mine.policy"),
                "# For Marigold\nformula\n  priority = marigold = cores > 1; 2 * Marigold\ndispatch\n")));
    assertThat(
            PolicyText.of(
                OpenStudy.of(study.disguised(Progress.NONE).study()).model().getPolicies().get(0)))
        .isEqualTo("formula\n  priority =\n    part1 = cores > 1;\n    2 * part1\ndispatch\n");
  }

  @Test
  void aFormulaWithNoValueNamesTheJobAndTheTerm() {
    assertThat(
            simulate(
                    "formula\n  priority = wait + (cores > 3 ? 1 : 2 * sqrt(cores - 2))\ndispatch\n")
                .err())
        .contains("job 3 at", "“sqrt(cores - 2)” is not a number where cores - 2 is -1");
  }

  @Test
  void partsOfPartsCannotGrowWithoutBound() {
    String doubling =
        IntStream.range(1, 40)
            .mapToObj(i -> "p%d = p%d + p%2$d; ".formatted(i, i - 1))
            .collect(Collectors.joining("", "p0 = 1; ", "p39"));
    assertThatThrownBy(() -> Formula.parse(doubling, List.of()))
        .hasMessageContaining("at most 2,000 terms");
  }

  @Test
  void aFormulaReadsTheLogsOwnColumnsButNotWhatIsKnownOnlyLater() throws IOException {
    Path log =
        Fixtures.write(
            folder.resolve("log.csv"),
            "submit,run,cores,urgency,lab\n0,100,1,1,x\n1,10,1,1,x\n2,20,1,5,y\n");
    Function<String, Cli> under =
        priority ->
            Cli.run(
                "simulate",
                log,
                "--cores",
                1,
                "--policy",
                "wfp3",
                "--set",
                "policy.formula.priority=" + priority,
                "--json");
    // The third job goes first: 98 + 119 s.
    assertThat(under.apply("column(\"urgency\")").json())
        .containsEntry("/scenarios/0/totalWait", "217");
    assertThat(under.apply("column(\"lab\") == \"y\"").json())
        .containsEntry("/scenarios/0/totalWait", "217");
    assertThat(under.apply("column(\"run\")").err())
        .contains("no column “run” that is known before a job starts");
  }

  @Test
  void aUserWithRunningJobsComesLast() {
    assertThat(
            starts(
                "formula",
                Map.of("priority", "-userJobs"),
                2,
                new Fixtures.Job(0, 100, 1, 100, 1),
                new Fixtures.Job(0, 10, 1, 10, 2),
                new Fixtures.Job(1, 10, 1, 10, 1),
                new Fixtures.Job(2, 10, 1, 10, 2)))
        .containsExactly(0, 0, 20, 10);
  }

  @Test
  void aFormulaSaysWhoMayStartAndWhoMayBackfill() {
    assertThat(
            starts(
                "allow",
                Map.of("start", "cores < 4 or hour >= 18"),
                4,
                Fixtures.job(0, 10, 4),
                Fixtures.job(1, 10, 1)))
        .containsExactly(18 * 3600, 1);
    assertThat(
            starts(
                "allow",
                Map.of("backfill", "limit <= 10"),
                4,
                Fixtures.job(0, 100, 3),
                Fixtures.job(1, 10, 4),
                Fixtures.job(2, 20, 1),
                Fixtures.job(3, 10, 1)))
        .containsExactly(0, 100, 110, 3);
  }

  @Test
  void twoPoliciesPartAtTheFirstStartThatOnlyOneMakes() throws IOException {
    Asked answer = Asked.of("differ", log(), "policies=fcfs,easy");
    assertThat(answer.text("firstDifference/at")).isEqualTo("2");
    assertThat(answer.list("firstDifference/jobs", "")).containsExactly("3");
    assertThat(answer.statement())
        .contains(
            "easy starts job 3", "waits behind job 2", "started by “Backfill”, ahead of 1 job");
    assertThat(Asked.of("differ", log(), "policies=easy,sjbf").headline())
        .contains("start every job at the same time");
  }

  /** The plain twin of the debugger is the schedule itself. */
  @ParameterizedTest
  @ValueSource(strings = {"easy", "conservative", "slurm", "wfp3"})
  void thePassesAddUpToTheSchedule(String policy) {
    Study study =
        new Schedwright(Fixtures.PLUGINS)
            .newStudy(Fixtures.ROOT.resolve("samples/site/jobs.sacct.gz"));
    study.readSite(List.of(Fixtures.ROOT.resolve("samples/site")));
    study.putTransform(PluginConfig.of("window").with("to", "3 d"));
    ScenarioResult result = study.addScenario(policy).run();
    Debugger debugger = Debugger.of(result, Progress.NONE);
    Map<Integer, Long> starts = new HashMap<>();
    for (int place = debugger.count() - 1; place >= 0; place--) {
      Pass pass = debugger.get(place, -1, Progress.NONE);
      pass.started().forEach(row -> starts.put(row, pass.time()));
      assertThat(pass.reservations().values()).allMatch(span -> span.from() >= pass.time());
    }
    assertThat(starts)
        .hasSizeGreaterThan(200)
        .isEqualTo(
            IntStream.of(result.index().started())
                .boxed()
                .collect(Collectors.toMap(row -> row, row -> result.attempts().start()[row])));
  }

  @Test
  void aPassShowsTheReservationThatHoldsAJobBack() {
    Study study =
        new Schedwright(Fixtures.PLUGINS)
            .newStudy(
                Fixtures.write(
                    folder.resolve("long.swf"),
                    Fixtures.swf(
                        4,
                        Fixtures.job(0, 100, 3),
                        Fixtures.job(1, 10, 4),
                        Fixtures.job(2, 200, 1))));
    Debugger debugger = Debugger.of(study.addScenario("easy").run(), Progress.NONE);
    Pass pass = debugger.get(debugger.at(2000), -1, Progress.NONE);
    assertThat(pass.reservations()).isEqualTo(Map.of(1, new Span(100_000, 110_000)));
    assertThat(pass.decision(2)).contains("Fits, but must not delay job 2");
    assertThat(debugger.nextStart(debugger.at(2000), 1)).isEqualTo(debugger.at(100_000));
    assertThat(debugger.nextStart(debugger.at(100_000), -1)).isZero();
  }
}
