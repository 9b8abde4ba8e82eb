package org.schedwright.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.schedwright.tests.Fixtures.job;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.schedwright.analysis.internal.filter.ComparedJobs;
import org.schedwright.analysis.internal.groups.Breakdowns;
import org.schedwright.analysis.internal.time.Lanes;
import org.schedwright.analysis.internal.time.TimeSeries;
import org.schedwright.analysis.internal.time.WeeklyPattern;
import org.schedwright.analysis.internal.trust.ComparisonBasis;
import org.schedwright.model.Durations;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.tests.Fixtures;

class AnalysisTest {
  /**
   * On two cores, first come, first served, they start at 0, 100, 120 and 120. On four, at once.
   */
  private static final Fixtures.Job[] JOBS = {
    new Fixtures.Job(0, 100, 2, 100, 1),
    new Fixtures.Job(0, 20, 2, 20, 2),
    new Fixtures.Job(60, 5, 1, 50, 2),
    new Fixtures.Job(110, 80, 1, 80, 3)
  };

  private static final ScenarioResult SMALL =
      Fixtures.result("small", Fixtures.simulate("fcfs", 2, JOBS));
  private static final ScenarioResult LARGE =
      Fixtures.result("large", Fixtures.simulate("fcfs", 4, JOBS));
  private static final FilteredResults BOTH = FilteredResults.of(List.of(SMALL, LARGE), 0);

  private static double[] numbers(Column column) {
    return Rows.values(Rows.all(column.size()), column::number);
  }

  @Test
  void metricsFollowTheirDefinitions() {
    Map<Metric, Double> values = Measurements.of(BOTH, 0);
    // The waits are 0, 100, 60 and 10 s.
    assertThat(values.get(Metrics.MEAN_WAIT)).isEqualTo(1000.0 * 170 / 4);
    assertThat(values.get(Metrics.MEDIAN_WAIT)).isEqualTo(1000.0 * (10 + 60) / 2);
    assertThat(values.get(Metrics.P95_WAIT))
        .isCloseTo(1000 * (60 + 0.85 * (100 - 60)), within(1e-6));
    assertThat(values.get(Metrics.MAX_WAIT)).isEqualTo(100_000);
    assertThat(values.get(Metrics.SLOWDOWN))
        .isCloseTo((1 + 120.0 / 20 + 65.0 / 10 + 90.0 / 80) / 4, within(1e-9));
    assertThat(values.get(Metrics.MAKESPAN)).isEqualTo(200_000);
    assertThat(values.get(Metrics.UTILISATION)).isEqualTo((200 + 40 + 5 + 80) / (2.0 * 200));
    assertThat(values.get(Metrics.MEAN_QUEUE)).isEqualTo(170.0 / 200);
    assertThat(values.get(Metrics.MAX_QUEUE)).isEqualTo(2);
  }

  @Test
  void differencesAreFromTheBaselineAndOnlyAClearBestIsMarked() {
    Comparison comparison = Comparison.of(BOTH);
    assertThat(comparison.difference(1, Metrics.MEAN_WAIT)).isEqualTo("−100%");
    // Both are measured for 190 s, in which the larger machine does 325 core-seconds and the
    // smaller 315.
    assertThat(comparison.difference(1, Metrics.UTILISATION)).isEqualTo("−40.1 pt");
    // Over their own spans, it is 325 in 4 × 190 against 325 in 2 × 200.
    assertThat(Comparison.of(BOTH.overOwnSpans()).difference(1, Metrics.UTILISATION))
        .isEqualTo("−38.5 pt");
    assertThat(
            List.of(
                comparison.isBest(1, Metrics.MEAN_WAIT),
                comparison.isBest(0, Metrics.UTILISATION),
                comparison.isBest(0, Metrics.MEAN_WAIT)))
        .containsExactly(true, true, false);
    assertThat(
            Comparison.of(FilteredResults.of(List.of(SMALL, SMALL), 0))
                .isBest(0, Metrics.MEAN_WAIT))
        .isFalse();
  }

  /** Behind a job of n seconds, two of 1 s wait 2n + 1 s in all on one core, and 1 s on two. */
  @ParameterizedTest
  @CsvSource({"50, −99%", "100, −99.5%", "1000, −99.95%"})
  void aWaitThatRemainsNeverReadsAsGone(int seconds, String difference) {
    Fixtures.Job[] jobs = {
      new Fixtures.Job(0, seconds, 1, seconds, 1),
      new Fixtures.Job(0, 1, 1, 1, 1),
      new Fixtures.Job(0, 1, 1, 1, 1)
    };
    ScenarioResult one = Fixtures.result("one", Fixtures.simulate("fcfs", 1, jobs));
    ScenarioResult two = Fixtures.result("two", Fixtures.simulate("fcfs", 2, jobs));
    assertThat(
            Comparison.of(FilteredResults.of(List.of(one, two), 0))
                .difference(1, Metrics.MEAN_WAIT))
        .isEqualTo(difference);
  }

  @Test
  void scenariosAreComparedOnTheJobsTheyHaveInCommon() {
    FilteredResults results =
        FilteredResults.of(
            List.of(SMALL, Fixtures.result("tiny", Fixtures.simulate("fcfs", 1, JOBS))), 0);
    Comparison comparison = Comparison.of(results);
    assertThat(comparison.figures(1).base())
        .containsEntry(Metrics.MEAN_WAIT, 1000.0 * (60 + 10) / 2);
    assertThat(ComparisonBasis.of(results).notes())
        .contains(
            "In tiny, only 2 jobs of them ran. Its differences are from the baseline on those, whose mean wait is 35 s.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "user=u2 | 1 2",
        "USER = U1,u3 | 0 3",
        "user!=u2 cores>=2 | 0",
        "wait > 1 min | 1",
        "u3 | 3",
        "2 | 1",
        "state:compl run<=20s | 1 2",
        "cores= | 0 1 2 3"
      })
  void theFilterPicksTheSameJobsInEveryScenario(String filter, String rows) {
    var results = FilteredResults.of(List.of(SMALL, LARGE), 0, filter).within(Span.ALWAYS).ledBy(1);
    assertThat(results.rows(1, FilteredResults.Scope.COMPARED))
        .containsExactly(Arrays.stream(rows.split(" ")).mapToInt(Integer::parseInt).toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "colour=red | no column \"colour\"",
        "wait>soon | not a duration",
        "user>3 | holds names"
      })
  void aFilterThatMakesNoSenseSaysWhy(String filter, String cause) {
    assertThatThrownBy(() -> new ComparedJobs(List.of(SMALL), filter, 0))
        .hasMessageContaining(cause);
  }

  @Test
  void theWindowPicksJobsByArrivalAndMeasuresTheMachineWithinIt() {
    Comparison comparison =
        Comparison.of(
            FilteredResults.of(List.of(SMALL), 0, "").within(new Span(100_000, 140_000)).ledBy(0));
    assertThat(comparison.value(0, Metrics.MEAN_WAIT)).isEqualTo(10_000);
    assertThat(comparison.value(0, Metrics.UTILISATION)).isEqualTo((2 * 20 + 5 + 20) / (2.0 * 40));
  }

  @Test
  void binningKeepsAPeakOfOneSecond() {
    FilteredResults results =
        FilteredResults.of(
            List.of(
                Fixtures.result(
                    "a", Fixtures.simulate("easy", 64, job(0, 1000, 1), job(700, 1, 63)))),
            0);
    DataTable table = TimeSeries.coresInUse(results, new TimeBins(0, 500_000, 2));
    assertThat(numbers(table.column("a: peak cores in use"))).containsExactly(1, 64);
    assertThat(numbers(table.column("a: mean cores in use")))
        .containsExactly(1, (500 + 63) / 500.0);
  }

  @Test
  void stackedClassesShareOutTheCoresInUse() {
    FilteredResults results = BOTH.ledBy(0);
    DataTable table =
        TimeSeries.coresByClass(
            results,
            new TimeBins(0, 100_000, 2),
            Grouping.byTopNames(results, JobFields.USER, 2, true));
    assertThat(numbers(table.column("User u1"))).containsExactly(2, 0);
    assertThat(numbers(table.column("User u3"))).containsExactly(0, 0.8);
    assertThat(numbers(table.column("User others")))
        .containsExactly(new double[] {0, 0.45}, within(1e-9));
  }

  @Test
  void winnersAreRankedByTheWaitTheySaveAndLeadToTheirJobs() {
    Grouping users = Breakdowns.winnersAndLosers(BOTH, 10);
    assertThat(users.labels()).containsExactly("u2", "u3");
    assertThat(numbers(Breakdowns.waitChanges(BOTH, users).column("totalWaitChange")))
        .containsExactly(-160_000, -10_000);
    assertThat(users.pick(0, "large", FilteredResults.Scope.COMPARED).rows(BOTH))
        .containsExactly(1, 2);
  }

  @Test
  void classesHaveTheJobsThatTheirLabelsSay() {
    assertThat(
            numbers(Breakdowns.meanWaits(BOTH, Grouping.bySize(BOTH)).column("small: mean wait")))
        .containsExactly(35_000, 50_000);
    assertThat(
            numbers(
                Breakdowns.counts(BOTH, 0, FilteredResults.Scope.SUBMITTED, Grouping.byRunTime())
                    .column("jobs")))
        .containsExactly(2, 2, 0, 0, 0, 0);
    assertThat(
            numbers(
                Breakdowns.counts(BOTH, 0, FilteredResults.Scope.SUBMITTED, Breakdowns.byAccuracy())
                    .column("jobs")))
        .containsExactly(0, 1, 0, 0, 0, 3);
    assertThat(
            numbers(
                Breakdowns.counts(BOTH, 1, FilteredResults.Scope.COMPARED, Breakdowns.byChange())
                    .column("jobs")))
        .containsExactly(0, 0, 2, 2, 0, 0, 0);
  }

  @Test
  void theDistributionRisesFromTheShareThatNeverWaitsToAll() {
    double[] shares = numbers(WaitDistribution.cumulative(BOTH).column("small: share started"));
    assertThat(shares).isSorted().startsWith(0.25).contains(0.5, 0.75).endsWith(1);
  }

  @Test
  void theWeeklyPatternAndTheWorstWeekFollowTheCalendar() {
    // Day 0 is a Thursday. The only wait is on day 20.
    long day = 86_400;
    FilteredResults results =
        FilteredResults.of(
            List.of(
                Fixtures.result(
                    "a",
                    Fixtures.simulate(
                        "fcfs", 1, job(0, 1800, 1), job(20 * day, 60, 1), job(20 * day, 60, 1)))),
            0);
    assertThat(WeeklyPattern.utilisation(results).column("utilisation").number(3 * 24))
        .as("half an hour in three Thursdays' first hours")
        .isEqualTo(0.5 / 3);
    assertThat(
            new Pick("", "a", FilteredResults.Scope.FILTERED, WeeklyPattern.runningIn(3 * 24))
                .rows(results))
        .containsExactly(0);
    assertThat(TimeSeries.worstWeek(results))
        .matches(week -> week.contains(20 * Durations.DAY) && week.length() == Durations.WEEK);
  }

  @Test
  void ganttLanesGiveEachJobItsCoresAndNeverOverlap() {
    IndexedSchedule index =
        Fixtures.run(Fixtures.scenario(Fixtures.example("backfilling"), "easy"), Map.of()).index();
    Attempts attempts = index.schedule().attempts();
    Lanes lanes = Lanes.of(index);
    long[] busyUntil = new long[index.schedule().capacity()];
    int[] drawn = new int[attempts.size()];
    for (int piece = 0; piece < lanes.size(); piece++) {
      int row = lanes.row(piece);
      assertThat(Arrays.stream(busyUntil, lanes.low(piece), lanes.high(piece)).max().orElseThrow())
          .isLessThanOrEqualTo(attempts.start()[row]);
      Arrays.fill(busyUntil, lanes.low(piece), lanes.high(piece), attempts.end()[row]);
      drawn[row] += lanes.high(piece) - lanes.low(piece);
    }
    assertThat(drawn).isEqualTo(attempts.cores());
  }
}
