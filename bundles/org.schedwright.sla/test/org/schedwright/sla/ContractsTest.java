package org.schedwright.sla;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.schedwright.tests.Fixtures.job;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Measurements;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.LogClock;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTableBuilder;
import org.schedwright.sla.internal.audit.Audit;
import org.schedwright.sla.internal.audit.ClassDesign;
import org.schedwright.sla.internal.contract.Assignment;
import org.schedwright.sla.internal.contract.ContractCheck;
import org.schedwright.sla.internal.contract.Terms;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.sweep.Runs;
import org.schedwright.study.internal.sweep.SweepPlan;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Trial;

/** Judging: small cases that can be worked out by hand. Times are seconds. */
class ContractsTest {
  private static final long DAY = 86_400;

  /** On one core, first come first served, they wait 0, 100, 200 and 300 s. */
  private static Trial fourInARow() {
    return Trial.of(1, job(0, 100, 1), job(0, 100, 1), job(0, 100, 1), job(0, 100, 1));
  }

  @Test
  void aMaximumWaitCostsAFixedSumAndItsLatenessUpToTheCap() {
    // 100 s is on time. The others are 100 and 200 s late: 2 × 10 + 36 × 300 / 3600 = 23.
    String terms = "gold; price=9 | wait; wait=100; penalty=10; hourly=36";
    assertThat(fourInARow().contract("terms", terms).figures())
        .containsEntry("slaAttainment", 0.5)
        .containsEntry("slaViolations", 2.0)
        .containsEntry("slaPenalties", 23.0)
        .containsEntry("slaRevenue", 1.0)
        .containsEntry("slaNet", -22.0);
    assertThat(fourInARow().contract("terms", terms + "; cap=15").figures())
        .containsEntry("slaPenalties", 15.0);
  }

  @Test
  void aPercentileIsViolatedOncePerPeriodAndIsAsLateAsTheJobAtItsRank() {
    assertThat(fourInARow().contract("terms", "gold | percentile; wait=100; target=50").figures())
        .containsEntry("slaViolations", 0.0);
    // The third of four waits is 200 s, so 100 s late: 10 + 36 × 100 / 3600 = 11.
    assertThat(
            fourInARow()
                .contract("terms", "gold | percentile; wait=100; target=75; penalty=10; hourly=36")
                .figures())
        .containsEntry("slaViolations", 1.0)
        .containsEntry("slaPenalties", 11.0)
        .containsEntry("contract.c.gold.percentile.tightestWait", 200_000.0);
  }

  @Test
  void aJobBelongsToThePeriodOfItsArrivalAndTheCapIsPerPeriod() {
    // Job 2 arrives in the last second of day 0, and job 3 in the first of day 1. Both are late.
    Fixtures.Job[] jobs = {job(DAY - 10, 100, 1), job(DAY - 1, 100, 1), job(DAY, 100, 1)};
    String terms = "gold | wait; wait=0; penalty=10; cap=10";
    assertThat(Trial.of(1, jobs).contract("terms; period=day", terms).figures())
        .containsEntry("slaPenalties", 20.0)
        .containsEntry("contract.c.gold.wait.worstPeriod", 0.0);
    assertThat(Trial.of(1, jobs).contract("terms; period=month", terms).figures())
        .containsEntry("slaPenalties", 10.0);
    assertThat(Trial.of(1, jobs).contract("terms; until=day 1", terms).figures())
        .containsEntry("contract.c.gold.wait.jobs", 2.0);
  }

  @Test
  void periodsFollowTheLogsCalendarAcrossSummerTime() {
    ZoneId berlin = ZoneId.of("Europe/Berlin");
    var jobs = new JobTableBuilder();
    Stream.of("2024-02-10", "2024-04-01")
        .forEach(
            day ->
                jobs.longs(JobFields.SUBMIT)
                    .set(
                        jobs.addRow(),
                        LocalDate.parse(day).atStartOfDay(berlin).toInstant().toEpochMilli()));
    var clock = new LogClock(berlin, 0, true);
    Terms terms =
        Assignment.of(
                Fixtures.PLUGINS,
                List.of(Trial.contractSpec("terms", "gold")),
                jobs.build(clock),
                1)
            .classes()
            .get(0)
            .terms();
    assertThat(Arrays.stream(terms.boundaries()).mapToObj(clock::format))
        .containsExactly(
            "2024-02-10 00:00:00",
            "2024-03-01 00:00:00",
            "2024-04-01 00:00:00",
            "2024-05-01 00:00:00");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "deadline; within=250 | 2",
        "slowdown; slowdown=3 | 1",
        "wait; wait=0; maxJobs=2 | 1",
        "wait; wait=0; maxTime=99 | 0"
      })
  void eachObjectiveCountsItsViolationsAmongTheJobsItCovers(String objective, double violations) {
    assertThat(fourInARow().contract("terms", "gold | " + objective).figures())
        .containsEntry("slaViolations", violations);
  }

  @Test
  void aCapacityShareIsDueOnlyWhileTheClassHasWork() {
    // The class is due 1 of 2 cores from 0 to 200 s, and has it from 100 s: half.
    assertThat(
            Trial.of(2, job(0, 100, 2), job(0, 100, 1))
                .contract(
                    "terms",
                    "gold; rule=cores == 1 | share; capacity=50; target=75; hourly=72",
                    "rest")
                .figures())
        .containsEntry("contract.c.gold.share.attainment", 0.5)
        .containsEntry("slaPenalties", 72 * 50 / 3600.0);
  }

  @Test
  void aJobThatNeverStartsIsLateAndOneThatIsTurnedAwayIsCounted() {
    assertThat(
            Trial.of(2, job(0, 100, 1), job(0, 100, 4), job(0, 100, 2))
                .steps("limit; cores=1", "dispatch")
                .contract("terms", "gold | wait")
                .figures())
        .containsEntry("slaAttainment", 1 / 3.0);
    assertThat(
            fourInARow()
                .preset("class-first")
                .contract("terms", "gold; otherwise=rejected | wait; wait=0; maxJobs=1")
                .figures())
        .containsEntry("slaAttainment", 1.0)
        .containsEntry("slaTurnedAway", 3.0)
        .containsEntry("rejected", 3.0);
  }

  @Test
  void rulesAndNamesComeBeforeTheMixAndALargerShareOnlyAddsJobs() {
    assertThat(
            fourInARow()
                .with(JobFields.QOS, "high", "low", "high", "low")
                .with(JobFields.USER, "a", "b", "c", "d")
                .contract(
                    "terms; customers=a, b, d",
                    "gold; names=high",
                    "silver; rule=user == 'b'",
                    "rest")
                .agreements()
                .asked())
        .containsExactly(0, 1, -1, 2);
    List<Fixtures.Job> many = Collections.nCopies(10_000, job(0, 1, 1));
    IntFunction<List<Integer>> gold =
        share -> {
          int[] asked =
              new Trial(10_000, many)
                  .contract("terms", "silver; share=30", "gold; share=" + share, "rest")
                  .agreements()
                  .asked();
          return IntStream.range(0, asked.length).filter(job -> asked[job] == 1).boxed().toList();
        };
    // Three standard deviations of a binomial count are 120.
    assertThat(gold.apply(20)).hasSizeBetween(1880, 2120).containsAll(gold.apply(5));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '/',
      value = {
        "a; share=70 / b; share=40 / add up to over 100%",
            "a / b; priority=1 / a downgrade would be a promotion",
        "a | deadline; within=1 h; maxTime=2 h / b / may run for longer",
            "a | wait; wait=2 h | deadline; within=1 h / b / leaves no time to run",
        "a | wait; penalty=5; cap=1 / b / above its own cap",
            "a | share; capacity=60 / b | share; capacity=60 / more than the machine"
      })
  void contradictionsAreExplained(String first, String second, String explanation) {
    assertThat(ContractCheck.contradictions(Trial.contractSpec("terms", first, second)))
        .singleElement()
        .asString()
        .contains(explanation);
  }

  @Test
  void theRecordIsJudgedTooAndPathsReachEveryTerm(@TempDir Path folder) {
    Study study =
        Fixtures.study(
            Fixtures.write(
                folder.resolve("a.swf"), Fixtures.swf(1, job(0, 100, 1), job(1, 100, 1))));
    Fixtures.addContract(study);
    StudyFiles.write(study, folder.resolve("a.study"));
    Scenario record = Fixtures.scenario(StudyFiles.read(folder.resolve("a.study")), "as recorded");
    // Every job of that log waited 5 s.
    ScenarioResult result =
        Fixtures.run(
            record,
            Map.of(
                "contract.offer.premium.share",
                "100",
                "contract.offer.premium.percentile.wait",
                "4"));
    assertThat(Measurements.of(FilteredResults.of(List.of(result), 0), 0))
        .containsEntry(Audit.ATTAINMENT, 0.0)
        .containsEntry(Audit.PENALTIES, 1000.0);
    assertThatThrownBy(() -> Fixtures.run(record, Map.of("contract.offer.customers", "nobody")))
        .hasMessageContainingAll("offer", "user \"nobody\"");
  }

  @Test
  void inTheExamplePriorityKeepsNoShareAndPreemptionKeepsSome() {
    List<Optional<Double>> largest =
        Fixtures.example("contracts").getSweeps().stream()
            .map(
                sweep -> {
                  sweep.getAxes().get(0).setValue("0, 5, 20, 100");
                  return ClassDesign.of(
                          new SweepPlan(Fixtures.PLUGINS, sweep, Map.of())
                              .run(
                                  Runs.inMemory(new Engine(Fixtures.PLUGINS)),
                                  2,
                                  Progress.NONE,
                                  partial -> {}))
                      .orElseThrow()
                      .largestShare();
                })
            .toList();
    assertThat(largest.get(0)).hasValueSatisfying(share -> assertThat(share).isLessThan(100));
    assertThat(largest.get(1)).isEmpty();
  }
}
