package org.schedwright.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.analysis.internal.groups.Breakdowns;
import org.schedwright.analysis.internal.trust.ComparisonBasis;
import org.schedwright.analysis.internal.trust.Fidelity;
import org.schedwright.analysis.internal.trust.StudyFacts;
import org.schedwright.model.Durations;
import org.schedwright.model.Entries;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.result.Outcome;
import org.schedwright.model.study.Platform;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.study.internal.edit.Platforms;
import org.schedwright.study.internal.edit.Sites;
import org.schedwright.study.internal.edit.StudySummary;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.study.internal.sweep.SweepValues;
import org.schedwright.study.internal.workload.LeadIn;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Trial;
import org.schedwright.traces.internal.SiteReader;

/** What a scenario drops or throws away counts against it. */
class FairComparisonTest {
  private static Study site(String log) {
    Path file = Fixtures.shared("traces/site/" + log);
    Study study = Fixtures.study(file);
    Sites.apply(
        new SiteReader(Fixtures.PLUGINS)
            .read(
                Stream.of("slurm.conf", "assoc.txt", "qos.txt").map(file::resolveSibling).toList(),
                List.of()),
        study.getPlatforms().get(0),
        "slurm");
    return study;
  }

  private static Trial mixed() {
    return Trial.of(
        1,
        new Fixtures.Job(0, 900, 1, 900, 1),
        new Fixtures.Job(1, 500, 1, 500, 2),
        new Fixtures.Job(2, 50, 1, 50, 2),
        new Fixtures.Job(3, 10, 1, 10, 3));
  }

  private static ScenarioResult result(String name, Trial trial) {
    return Fixtures.result(name, trial.run());
  }

  @Test
  void aDifferenceDoesNotDependOnWhatElseIsTicked() {
    ScenarioResult base = result("base", mixed());
    ScenarioResult other = result("other", mixed().steps("order; by=shortest", "dispatch"));
    ScenarioResult strict =
        result("strict", mixed().part("p", "partition; default=true; maxTime=100"));
    FilteredResults allResults = FilteredResults.of(List.of(base, other, strict), 0);
    Comparison all = Comparison.of(allResults);
    // Waits of 0, 899, 1398 and 1447 s become 0, 959, 908 and 897 s.
    assertThat(all.difference(1, Metrics.MEAN_WAIT))
        .isEqualTo("−26%")
        .isEqualTo(
            Comparison.of(FilteredResults.of(List.of(base, other), 0))
                .difference(1, Metrics.MEAN_WAIT));
    assertThat(all.figures(2).base()).containsEntry(Metrics.MEAN_WAIT, (1398 + 1447) * 500.0);
    assertThat(all.isBest(1, Metrics.MEAN_WAIT)).isTrue();
    assertThat(all.metrics())
        .noneMatch(metric -> all.isBest(2, metric) || all.verdict(2, metric) == Verdict.BETTER);
    assertThat(ComparisonBasis.of(allResults).notes().get(0))
        .startsWith("In strict, 2 jobs with 0.389 core-hours are rejected");
  }

  @Test
  void aUserWhoLosesJobsIsNoWinner() {
    FilteredResults results =
        FilteredResults.of(
            List.of(
                result("base", mixed()),
                result("strict", mixed().part("p", "partition; default=true; maxTime=100"))),
            0);
    Grouping users = Breakdowns.winnersAndLosers(results, 10);
    DataTable changes = Breakdowns.waitChanges(results, users);
    assertThat(users.labels()).startsWith("u3");
    assertThat(changes.column("totalWaitChange").number(users.labels().indexOf("u2"))).isPositive();
    assertThat(changes.column("jobsLost").number(users.labels().indexOf("u2"))).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"requeued", "cancelled"})
  void workThatIsThrownAwayWinsNoUtilisation(String action) {
    Supplier<Trial> trial = () -> Trial.of(2, Fixtures.job(0, 1000, 2), Fixtures.job(900, 100, 1));
    Comparison comparison =
        Comparison.of(
            FilteredResults.of(
                List.of(
                    result("base", trial.get()),
                    result(
                        "preempting", trial.get().steps("preempt; action=" + action, "dispatch"))),
                0));
    assertThat(comparison.value(1, Metrics.USEFUL)).isLessThan(comparison.value(0, Metrics.USEFUL));
    assertThat(comparison.isBest(0, Metrics.UTILISATION)).isTrue();
    assertThat(
            comparison.isBest(1, Metrics.UTILISATION)
                || comparison.verdict(1, Metrics.UTILISATION) == Verdict.BETTER)
        .isFalse();
  }

  @Test
  void jobsKilledAtALoweredLimitAreDropped(@TempDir Path folder) throws IOException {
    Path log =
        Fixtures.write(
            folder.resolve("a.swf"),
            Fixtures.swf(
                4,
                Fixtures.job(0, 900, 1),
                Fixtures.job(0, 90, 1, 60),
                Fixtures.job(0, 50, 1, 900)));
    assertThat(
            Cli.run(
                    "simulate",
                    log,
                    "--policy",
                    "easy",
                    "--set",
                    "workload.cap.limit=100",
                    "--json")
                .json())
        .containsEntry("/scenarios/0/killed", "2")
        .containsEntry("/scenarios/0/dropped", "1");
  }

  @Test
  void aShorterPartitionIsNotBestForRejectingJobs() {
    Scenario easy = Fixtures.scenario(site("jobs.sacct.gz"), "easy");
    Comparison comparison =
        Comparison.of(
            FilteredResults.of(
                List.of(
                    Fixtures.run(easy, Map.of()),
                    Fixtures.run(easy, Map.of("platform.partition.long.maxTime", "3-00:00:00"))),
                0));
    assertThat(comparison.value(1, Metrics.DROPPED)).isEqualTo(667);
    assertThat(comparison.metrics()).noneMatch(metric -> comparison.isBest(1, metric));
  }

  @Test
  void anExportFromADateIsMeasuredFromThatDate() {
    FilteredResults recordResults =
        FilteredResults.of(
            List.of(
                Fixtures.run(
                    Fixtures.scenario(site("jobs-from-september.sacct.gz"), "as recorded"),
                    Map.of())),
            0);
    Comparison record = Comparison.of(recordResults);
    assertThat(record.value(0, Metrics.UTILISATION)).isCloseTo(0.853, within(0.0005));
    assertThat(String.join(" ", ComparisonBasis.of(recordResults).notes()))
        .contains("before 2025-09-01 00:00:00, the log has only");
  }

  /** Each log is cut as an export from its middle would be. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "swf/KTH-SP2-1996-2.1-cln.swf.gz",
        "swf/SDSC-BLUE-2000-4.2-cln.swf.gz",
        "modern/theta-2022.swf.gz",
        "site/jobs.sacct.gz"
      })
  void suchAnExportIsToldFromAWholeLog(String name) {
    JobTable jobs = Fixtures.read(Fixtures.shared("traces/" + name)).jobs();
    LongColumn start = jobs.longs(JobFields.START);
    long from = jobs.longs(JobFields.SUBMIT).get(jobs.size() / 2) / Durations.DAY * Durations.DAY;
    JobTable cut =
        jobs.select(
            Rows.where(
                Rows.all(jobs.size()),
                row -> start.number(row) + jobs.longs(JobFields.RUN).number(row) >= from));
    assertThat(LeadIn.mark(jobs).coveredFrom()).isEmpty();
    assertThat(LeadIn.mark(cut).coveredFrom()).hasValue(from);
  }

  @Test
  void jobsThatStillRunAreNotKilled() {
    ScenarioResult record =
        Fixtures.run(Fixtures.scenario(site("jobs.sacct.gz"), "as recorded"), Map.of());
    assertThat(record.count(Outcome.RUNNING)).isEqualTo(79);
  }

  private static Study twoMachines(Path folder, String part) {
    Study study =
        Fixtures.study(
            Fixtures.write(
                folder.resolve("a.swf"),
                Fixtures.swf(
                    4,
                    IntStream.range(0, 20)
                        .mapToObj(i -> Fixtures.job(i * 1000L, 500, 4))
                        .toArray(Fixtures.Job[]::new))));
    Platform other = EcoreUtil.copy(study.getPlatforms().get(0));
    other.setName("other");
    other.getParts().add(Platforms.part(new PartConfig("x", Trial.config(part))));
    study.getPlatforms().add(other);
    Fixtures.scenario(study, "easy").setPlatform(other);
    return study;
  }

  @Test
  void aScenarioThatIsMeantToDifferIsNeitherJudgedNorBlamedOnItsPolicy(@TempDir Path folder) {
    FilteredResults results =
        FilteredResults.of(Fixtures.runAll(twoMachines(folder, "maintenance; from=1 h")), 0);
    assertThat(String.join(" ", ComparisonBasis.of(results).notes())).doesNotContain("policy");
    assertThat(Fidelity.all(results)).extracting(Fidelity::scenario).containsExactly(1, 3);
    assertThat(Fidelity.of(results.ledBy(2)).statement()).contains("not judged");
  }

  private static String verdictOn(Path folder, String log) {
    Study study = Fixtures.study(Fixtures.write(folder.resolve("a.swf"), log));
    return Fidelity.all(FilteredResults.of(Fixtures.runAll(study), 0)).get(0).statement();
  }

  @Test
  void jobsThatTheReplayGetsWrongAreNamed(@TempDir Path folder) {
    // Every recorded wait is 5 s, yet the job of one core must wait an hour for the other.
    assertThat(verdictOn(folder, Fixtures.swf(2, Fixtures.job(0, 3600, 2), Fixtures.job(0, 60, 1))))
        .contains("more than half for the jobs of 1 core");
  }

  @Test
  void secondsThatAreOffDoNotCountBesideWaitsOfHours(@TempDir Path folder) {
    // The job of one core waited 30 s for the scheduler's cycle, and the third job an hour.
    String log =
        """
                ; MaxProcs: 3
                1 0 30 60 1 -1 -1 1 60 -1 1 1 1 -1 1 -1 -1 -1
                2 0 0 3600 2 -1 -1 2 3600 -1 1 1 1 -1 1 -1 -1 -1
                3 0 3600 60 2 -1 -1 2 60 -1 1 1 1 -1 1 -1 -1 -1
                """;
    assertThat(verdictOn(folder, log)).startsWith("It follows the record").doesNotContain("1 core");
  }

  @Test
  void theRecordsUtilisationIsOfItsOwnMachine(@TempDir Path folder) {
    FilteredResults results =
        FilteredResults.of(Fixtures.runAll(twoMachines(folder, "nodes; count=2; cores=4")), 0);
    Column use = Fidelity.of(results.ledBy(2)).overall().column("utilisation");
    assertThat(Rows.values(Rows.all(2), use::number))
        .containsExactly(new double[] {0.5, 0.25}, within(1e-9));
  }

  @Test
  void theReportGivesSizesAsThePlatformHasThem() {
    Study study = site("jobs.sacct.gz");
    Entries.put(Fixtures.scenario(study, "easy").getOverrides(), "platform.nodes.gpu.count", "16");
    StudyFacts facts =
        new StudySummary(Fixtures.PLUGINS, study)
            .facts(new Engine(Fixtures.PLUGINS), Progress.NONE);
    assertThat(facts.scenarios().get("easy")).containsEntry("Node group gpu, Nodes", "16");
    assertThat(facts.scenarios().get("fcfs")).containsEntry("Platform, Cores", "8448");
    assertThat(facts.workloads().toString()).doesNotContain("a guess");
    Function<String, ScenarioSettings> settings =
        name -> new ScenarioSettings(Fixtures.PLUGINS, Fixtures.scenario(study, name));
    assertThat(settings.apply("fcfs").differencesFrom(settings.apply("as recorded")))
        .noneMatch(line -> line.contains("Usage factor"));
  }

  @Test
  void durationsAndRangesOfTimesAreReadAsPeopleWriteThem() {
    assertThat(
            Stream.of("3-00:00:00", "2-12", "1-0:30", "36:00:00")
                .map(Durations::parse)
                .map(Durations::exact))
        .containsExactly("3 d", "2 d 12 h", "1 d 30 min", "1 d 12 h");
    Setting<String> from = Setting.text("from", "From", "");
    assertThat(SweepValues.parse(from, "7d..35d step 7d"))
        .containsExactly("7 d", "14 d", "21 d", "28 d", "35 d");
    assertThat(SweepValues.parse(from, "2025-09-01 08:00..2025-09-02 08:00 step 16h"))
        .containsExactly("2025-09-01 08:00:00", "2025-09-02");
    assertThat(
            SweepValues.parse(
                Setting.duration("t", "T", 0, 0, Durations.MAX),
                "1-00:00:00..2-00:00:00 step 12:00:00"))
        .containsExactly("1 d", "1 d 12 h", "2 d");
  }
}
