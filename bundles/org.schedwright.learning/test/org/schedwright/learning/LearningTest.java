package org.schedwright.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.commons.math3.random.MersenneTwister;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.analysis.Explainer;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Measurements;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.learning.internal.study.FitPart;
import org.schedwright.learning.internal.study.LearnedSite;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.result.WaitSplit;
import org.schedwright.model.result.WaitStory;
import org.schedwright.study.Scenario;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.tests.Asked;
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
        .containsPattern("25% more cores: waits (fall by |change by −)\\d+ to \\+?\\d+%");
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

  /** The plain model waits half as long, so it earns no size. */
  @Test
  void aQuestionOnTheBareLogLearnsFirstUnlessThePlainModelIsChosen() throws IOException {
    double recorded = site.meanWait(HiddenSite.CORES);
    Asked learned = Asked.of("buy", site.log);
    assertThat(learned.figure("meanWait", "before")).isCloseTo(recorded, withinPercentage(2));
    assertThat(learned.list("caveats", "")).anyMatch(caveat -> caveat.contains("calibrated"));
    assertThat(Asked.of("capacity", site.log, "wait=1d").headline())
        .doesNotStartWith("Today's machine");

    Asked plain = Asked.of("buy", site.log, "--plain");
    assertThat(plain.figure("meanWait", "before")).isLessThan(0.75 * recorded);
    assertThat(plain.text("trust")).isNotEqualTo("size");
  }

  @Test
  void whatWasLearnedIsKeptOnDiskAndADamagedCopyIsLearnedAgain() throws IOException {
    String usual = System.setProperty("schedwright.cache", folder.resolve("cache").toString());
    try {
      Asked first = Asked.of("what-if", site.log, "workload.load=0.9");
      assertThat(Asked.of("what-if", site.log, "workload.load=0.9")).isEqualTo(first);
      try (Stream<Path> kept = Files.list(folder.resolve("cache/sites"))) {
        Files.writeString(kept.findFirst().orElseThrow(), "<");
      }
      assertThat(Asked.of("what-if", site.log, "workload.load=0.9")).isEqualTo(first);
    } finally {
      System.getProperties().compute("schedwright.cache", (key, own) -> usual);
    }
  }

  /**
   * The widest jobs wait for the weekend, which no rule explains. The aim is a miss by a factor of
   * at most 1.3, as a geometric mean.
   */
  @Test
  void whatIsUnexplainedCarriesForwardToJobsWithNoRecord() throws IOException {
    var schedwright = new Schedwright(Fixtures.PLUGINS);
    Map<String, Double> misses = new HashMap<>();
    for (int seed = 2; seed < 8; seed++) {
      var hidden =
          new HiddenSite(schedwright, seed, false, Optional.of(Mechanism.WEEKEND_WIDE), folder);
      Study study =
          schedwright.newStudy(hidden.part(folder.resolve(seed + "early.swf"), 0, 11, true));
      new LearnedSite(schedwright.plugins(), study, false, Progress.NONE).writeTo(study);
      OpenStudy.of(study)
          .replaceLog(
              List.of(hidden.part(folder.resolve(seed + "late.swf"), 11, 16, false)),
              Progress.NONE);
      double recorded =
          Measurements.of(
                  schedwright
                      .newStudy(hidden.part(folder.resolve(seed + "told.swf"), 11, 16, true))
                      .addScenario("recorded")
                      .run())
              .get("meanWait");
      Stream.of("plain", "calibrated")
          .forEach(
              name ->
                  misses.merge(
                      name,
                      Math.abs(
                              Math.log(
                                  Measurements.of(study.scenario(name).run()).get("meanWait")
                                      / recorded))
                          / 6,
                      Double::sum));
    }
    assertThat(Math.exp(misses.get("calibrated"))).isLessThanOrEqualTo(1.3);
    assertThat(Math.exp(misses.get("plain"))).isGreaterThan(1.3);
  }

  @Test
  void aLaterLogNeedsNoRecordedStarts() throws IOException {
    Cli run =
        Cli.run(
            "run",
            file,
            "--log",
            site.part(folder.resolve("late.swf"), 14, 16, false),
            "--out",
            folder.resolve("late"),
            "--formats",
            "csv",
            "--json");
    assertThat(run.err()).contains("records no starts");
    assertThat(run.json()).containsEntry("/scenarios/2/name", "calibrated");
  }

  @Test
  void theStudyIsReadableAndSaysHowTheLastWeeksWent() throws IOException {
    assertThat(Files.readString(file))
        .contains("limit; alone=true; jobs=4; per=user")
        .doesNotContain("%", "&amp;");
    assertThat(json)
        .containsEntry("/rules/0/guess", "false")
        .containsEntry("/lastQuarter/0/source", "Recorded");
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
                    .limit()
                    .filter(limit -> limit.most() == 176 || limit.most() == 4)
                    .isPresent());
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
        view -> view.matches("Rules|Fidelity"));
  }

  /** A site that starts each partition's jobs in their order, and has no other rule. */
  @ParameterizedTest
  @ValueSource(ints = {1, 6})
  void noRuleIsInvented(int users) throws IOException {
    var random = new MersenneTwister(users);
    long[] freeAt = new long[32];
    List<String> lines = new ArrayList<>(List.of("; MaxProcs: 32", "; UnixStartTime: 1740988800"));
    long start = 0;
    for (long job = 1, submit = 0; job <= 400; job++, submit += random.nextInt(9000)) {
      int cores = 2 << random.nextInt(4);
      long run = 30 + (long) (-10_000 * Math.log(random.nextDouble()));
      Arrays.sort(freeAt);
      start = Math.max(Math.max(start, submit), freeAt[cores - 1]);
      Arrays.fill(freeAt, 0, cores, start + run);
      lines.add(
          "%d %d %d %d %d -1 -1 %5$d %d -1 1 %d -1 -1 -1 -1 -1 -1"
              .formatted(
                  job, submit, start - submit, run, cores, 2 * run, 1 + random.nextInt(users)));
    }
    Map<String, String> learned =
        Cli.run(
                "learn",
                Files.write(folder.resolve("ordered.swf"), lines),
                "--out",
                folder.resolve("ordered.study"),
                "--json")
            .json();
    assertThat(learned)
        .containsEntry("/rules/0/statement", "No job is backfilled.")
        .doesNotContainKey("/rules/1/kind");
  }

  /**
   * The fixture was written in format 2, and records the mean waits that its rules and holds gave.
   */
  @Test
  void aStudyOfFormat2GivesTheSameWaits() throws IOException {
    Path old =
        Files.copy(
            Fixtures.ROOT.resolve("bundles/org.schedwright.tests/fixtures/learned-version-2.study"),
            folder.resolve("old.study"));
    new HiddenSite(
        new Schedwright(Fixtures.PLUGINS), 7, true, Optional.of(Mechanism.APPROVAL), folder);
    Study study = new Schedwright(Fixtures.PLUGINS).open(old);
    study.save(folder.resolve("new.study"));
    for (Study one :
        List.of(study, new Schedwright(Fixtures.PLUGINS).open(folder.resolve("new.study")))) {
      PartConfig fit = FitPart.in(one.scenario("calibrated").run().schedule()).orElseThrow();
      Map.of("learned", "byRules", "calibrated", "withHolds")
          .forEach(
              (scenario, key) ->
                  assertThat(Measurements.of(one.scenario(scenario).run()).get("meanWait"))
                      .isCloseTo(Durations.parse(fit.get(key)), within(1.0)));
    }
  }
}
