package org.schedwright.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.analysis.Explainer;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Measurements;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.learning.internal.study.LearnedSite;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.result.WaitSplit;
import org.schedwright.model.result.WaitStory;
import org.schedwright.study.Scenario;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.tests.ChartChecks;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.SiteLogs;

class LearningTest {
  @TempDir static Path folder;
  private static HiddenSite site;
  private static Path file;
  private static Map<String, String> json;

  /** Four stops, a limit of some jobs for each user, and a cap on long jobs. */
  @BeforeAll
  static void learn() throws IOException {
    site = new HiddenSite(new Schedwright(Fixtures.PLUGINS), 1, true, folder);
    file = folder.resolve("site.study");
    json = Cli.run("learn", site.log, "--out", file, "--json").json();
  }

  private static Study open() {
    return new Schedwright(Fixtures.PLUGINS).open(file);
  }

  @Test
  void theCommandWritesFourScenariosAndSaysHowTheyFit() {
    assertThat(open().scenarios())
        .extracting(Scenario::name)
        .containsExactly("as recorded", "plain", "learned", "calibrated");
    assertThat(
            List.of(
                json.get("/rules/0/kind"), json.get("/rules/1/kind"), json.get("/rules/2/kind")))
        .containsExactlyInAnyOrder("stop", "ceiling", "ceiling");
    assertThat(Double.valueOf(json.get("/fits/1/weeklyError"))).isGreaterThan(0.3);
    assertThat(Double.valueOf(json.get("/fits/2/weeklyError"))).isLessThan(0.02);
  }

  @Test
  void aWhatIfGetsARangeAndItsStopsStillCloseTheWholeMachine() throws IOException {
    assertThat(
            Cli.run(
                    "run",
                    file,
                    "--out",
                    folder.resolve("out"),
                    "--formats",
                    "csv,png",
                    "--set",
                    "platform.cores=320")
                .out())
        .containsPattern("25% more cores: waits fall by \\d+ to \\d+%");
    ScenarioResult larger = open().scenario("learned").set("platform.cores", "320").run();
    Span stop = site.stops.get(0);
    assertThat(larger.index().timelines().used().peak(stop.from() + stop.length() / 2, stop.to()))
        .isZero();
  }

  @Test
  void questionsAreAskedOfTheCalibratedSiteOrElseOfTheLearnedOne() {
    Study study = open();
    assertThat(study.site().name()).isEqualTo("calibrated");
    study.scenario("calibrated").tick(false);
    assertThat(study.site().name()).isEqualTo("learned");
  }

  @Test
  void aRuleCanBeUntickedAndTickedAgain() {
    Study study = open();
    double learned = Measurements.of(study.scenario("learned").run()).get("meanWait");
    List<String> rules = List.of("stop", "ceiling", "ceiling 2");
    rules.forEach(rule -> LearnedSite.tick(Fixtures.PLUGINS, study, rule, false));
    assertThat(study.scenario("learned").run().attempts().start())
        .isEqualTo(study.scenario("plain").run().attempts().start());
    rules.forEach(rule -> LearnedSite.tick(Fixtures.PLUGINS, study, rule, true));
    assertThat(Measurements.of(study.scenario("learned").run())).containsEntry("meanWait", learned);
  }

  @Test
  void theAuditAddsUpAndNamesTheCeilingWithoutLearning() {
    ScenarioResult record =
        new Schedwright(Fixtures.PLUGINS).newStudy(site.log).addScenario("recorded").run();
    WaitSplit split = Explainer.of(record).split(Progress.NONE);
    for (int job : record.index().started()) {
      assertThat(Stream.of(WaitCause.values()).mapToLong(cause -> split.of(job, cause)).sum())
          .isEqualTo(record.attempts().waited(job));
    }
    int worst =
        Arrays.stream(record.index().started())
            .boxed()
            .max(Comparator.comparingLong(job -> split.of(job, WaitCause.LIMIT)))
            .orElseThrow();
    List<WaitStory.Episode> story = Explainer.of(record).story(worst, Progress.NONE).episodes();
    assertThat(story.stream().mapToLong(episode -> episode.to() - episode.from()).sum())
        .isEqualTo(record.attempts().waited(worst));
    assertThat(story)
        .anyMatch(
            episode ->
                episode
                    .detail()
                    .matches("at most (176 cores for jobs of over 12 h|4 jobs for each user)"));
  }

  /**
   * Two nodes of 4 cores have 2 free each for 90 s. Job 4 needs them on one node, and job 5 had
   * room but waited for its QOS.
   */
  @Test
  void theAuditUsesNodeListsAndReasons() {
    BiFunction<String, long[], String> row =
        (text, times) ->
            text
                + "|"
                + SiteLogs.iso(times[0])
                + "|"
                + SiteLogs.iso(times[1])
                + "|"
                + SiteLogs.iso(times[2])
                + "\n";
    Path log =
        Fixtures.write(
            folder.resolve("nodes.sacct"),
            "JobID|User|AllocCPUS|NodeList|Reason|Submit|Start|End\n"
                + row.apply("1|a|8|n[1-2]|None", new long[] {0, 0, 10})
                + row.apply("2|a|2|n1|None", new long[] {10, 10, 100})
                + row.apply("3|a|2|n2|None", new long[] {10, 10, 100})
                + row.apply("4|b|4|n1|None", new long[] {10, 100, 110})
                + row.apply("5|c|1|n1|QOSMaxJobsPerUserLimit", new long[] {200, 800, 810}));
    WaitSplit split =
        Explainer.of(new Schedwright(Fixtures.PLUGINS).newStudy(log).addScenario("recorded").run())
            .split(Progress.NONE);
    assertThat(split.of(3, WaitCause.RESOURCES)).isEqualTo(90_000);
    assertThat(split.of(4, WaitCause.LIMIT)).isEqualTo(600_000);
  }

  @Test
  void aLogThatIsTooShortOrHasNoStartsGetsAPlainMessage() {
    Path brief =
        Fixtures.write(folder.resolve("brief.swf"), Fixtures.swf(4, Fixtures.job(0, 10, 1)));
    assertThat(Cli.run("learn", brief, "--out", folder.resolve("a.study")).err())
        .contains("too short");
    assertThat(
            Cli.run("learn", folder.resolve("sent1.swf"), "--out", folder.resolve("a.study")).err())
        .contains("does not record when");
    assertThat(folder.resolve("a.study")).doesNotExist();
  }

  @Test
  void kthIsFollowedWeekByWeek() throws IOException {
    Map<String, String> kth =
        Cli.run(
                "learn",
                Fixtures.shared("traces/swf/KTH-SP2-1996-2.1-cln.swf.gz"),
                "--out",
                folder.resolve("kth.study"),
                "--json")
            .json();
    assertThat(Double.valueOf(kth.get("/fits/2/weeklyError")))
        .isLessThan(0.6 * Double.valueOf(kth.get("/fits/1/weeklyError")));
    assertThat(Double.valueOf(kth.get("/fits/3/weeklyError"))).isLessThanOrEqualTo(0.15);
    assertThat(Double.valueOf(kth.get("/fits/3/meanWait")))
        .isCloseTo(Double.valueOf(kth.get("/fits/0/meanWait")), withinPercentage(10));
    assertThat(Files.size(folder.resolve("kth.study"))).isLessThan(200_000);
  }

  @Test
  void itsChartsDraw() {
    ChartChecks.drawAndAnswerThePointer(
        FilteredResults.of(open().scenarios().stream().map(Scenario::run).toList(), 0),
        "Rules"::equals);
  }
}
