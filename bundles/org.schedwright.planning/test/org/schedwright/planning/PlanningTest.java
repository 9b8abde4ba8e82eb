package org.schedwright.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.tests.Asked;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;

/**
 * Ten users of a machine of 16 cores. For twelve weeks, each sends a job of four cores and three
 * hours on every working day, between 8 and 13 o'clock.
 */
class PlanningTest {
  private static final int WEEKS = 12;
  private static final int JOBS_A_WEEK = 50;

  @TempDir Path folder;

  private Path log(int weeks) {
    String rows =
        IntStream.range(0, weeks * JOBS_A_WEEK)
            .mapToObj(
                job ->
                    Instant.parse("2025-03-03T08:00:00Z")
                            .plus(Duration.ofDays(job / JOBS_A_WEEK * 7L + job / 10 % 5))
                            .plus(Duration.ofMinutes(30L * (job % 10)))
                        + ",10800,14400,4,u"
                        + job % 10
                        + (job % 10 < 2 ? ",small\n" : ",large\n"))
            .collect(Collectors.joining());
    return Fixtures.write(
        folder.resolve(weeks + ".csv"), "submit,run,limit,cores,user,account\n" + rows);
  }

  private JobTable future(String... settings) {
    org.schedwright.study.Scenario site =
        new Schedwright(Fixtures.PLUGINS).newStudy(log(WEEKS)).addScenario("easy");
    Stream.of(settings)
        .map(setting -> setting.split("=", 2))
        .forEach(pair -> site.set("workload.future." + pair[0], pair[1]));
    return site.workload(Progress.NONE);
  }

  private double meanJobs(String... settings) {
    return IntStream.rangeClosed(1, 10)
        .map(
            seed ->
                future(
                        Stream.concat(Stream.of(settings), Stream.of("seed=" + seed))
                            .toArray(String[]::new))
                    .size())
        .average()
        .orElseThrow();
  }

  private Asked ask(String question, String... inputs) throws IOException {
    return Asked.of(
        question,
        log(WEEKS),
        Stream.concat(Stream.of("--cores", "16"), Stream.of(inputs)).toArray());
  }

  @Test
  void aFutureComesAfterTheLogAndKeepsTheTimeOfWeek() {
    JobTable jobs = future("months=3", "growth=0%");
    List<ZonedDateTime> times =
        IntStream.range(0, jobs.size())
            .mapToObj(job -> jobs.clock().local(jobs.longs(JobFields.SUBMIT).get(job)))
            .toList();
    assertThat(times)
        .hasSizeGreaterThan(JOBS_A_WEEK)
        .allSatisfy(
            time -> {
              assertThat(time.toLocalDate()).isAfterOrEqualTo("2025-05-23");
              assertThat(time.getDayOfWeek().getValue()).isLessThanOrEqualTo(5);
              assertThat(time.getHour()).isBetween(7, 13);
            });
  }

  /** Work that doubles in a year averages 1 / ln 2 of today's over that year. */
  @Test
  void growthAddsWork() {
    double flat = meanJobs("months=12", "growth=0%");
    assertThat(flat).isCloseTo(52.2 * JOBS_A_WEEK, withinPercentage(10));
    assertThat(meanJobs("months=12", "growth=100%") / flat)
        .isCloseTo(1 / Math.log(2), withinPercentage(15));
  }

  /** The small account has a fifth of the jobs, so twice its like adds two fifths. */
  @Test
  void aNewGroupIsLikeAnOldOne() {
    assertThat(
            meanJobs("months=6", "growth=0%", "like=small", "times=2")
                / meanJobs("months=6", "growth=0%"))
        .isCloseTo(1.4, within(0.1));
  }

  @Test
  void aFutureDependsOnItsSeedAlone() {
    List<long[]> submits =
        Stream.of(1, 1, 2)
            .map(
                seed ->
                    Fixtures.seconds(
                        future("months=6", "growth=50%", "seed=" + seed).longs(JobFields.SUBMIT)))
            .toList();
    assertThat(submits.get(0)).isEqualTo(submits.get(1)).isNotEqualTo(submits.get(2));
  }

  @Test
  void aSiteThatGrowsIsToldWhenToBuy() throws IOException {
    Asked plan = ask("plan", "growth=100%", "wait=8h", "types=core: 100");
    assertThat(plan.headline()).startsWith("We run out of cores in").contains("Order");
    assertThat(plan.figure("monthsLeft", "after")).isBetween(1.0, 23.0);
    assertThat(plan.figure("meanWaitWithPlan", "after")).isLessThan(plan.figure("meanWait", "low"));
    assertThat(plan.figure("planCost", "after") % 100).isZero();
  }

  @Test
  void aSiteThatShrinksBuysNothing() throws IOException {
    assertThat(ask("plan", "growth=-30%", "wait=12h").headline()).startsWith("Buy nothing");
  }

  @Test
  void underEightWeeksOfLogAreRefused() {
    assertThat(Cli.run("ask", "plan", log(6), "--cores", "16").err()).contains("at least 8 weeks");
  }

  /** Nobody works at the weekend. */
  @Test
  void maintenanceIsPlannedForAComingWeekend() throws IOException {
    assertThat(ask("maintenance").headline()).containsPattern("Stop on (Sat|Sun) 2025-0[5-7]");
  }

  /**
   * The second job has waited for an hour when it goes to half a rented node. That takes 6 min to
   * start, so it costs 0.5 × 10 × 2.1.
   */
  @Test
  void aJobThatWaitsTooLongRunsOnARentedNode() throws IOException {
    Path log =
        Fixtures.write(
            folder.resolve("two.swf"),
            Fixtures.swf(4, Fixtures.job(0, 36_000, 4), Fixtures.job(0, 7200, 4)));
    Study study = new Schedwright(Fixtures.PLUGINS).newStudy(log);
    study.addPart(
        new PartConfig(
            "cloud",
            new PluginConfig(
                "rented", Map.of("cores", "8", "price", "10", "boot", "6min", "after", "1h"))));
    study.addScenario("easy");
    study.save(folder.resolve("rented.study"));
    Map<String, String> result =
        Cli.run(
                "run",
                folder.resolve("rented.study"),
                "--out",
                folder.resolve("out"),
                "--formats",
                "csv",
                "--json")
            .json();
    assertThat(Double.parseDouble(result.get("/scenarios/0/maxWait"))).isEqualTo(66 * 60);
    assertThat(Double.parseDouble(result.get("/scenarios/0/rent"))).isCloseTo(10.5, within(1e-9));
  }
}
