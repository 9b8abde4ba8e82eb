package org.schedwright.feedback;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.analysis.Measurements;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.study.Scenario;
import org.schedwright.study.Schedwright;
import org.schedwright.tests.Asked;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;

/** Users who react to the schedule. */
class FeedbackTest {
  @TempDir Path folder;

  /**
   * On two cores nobody waited. User 2 thought for two hours after job 2 ended, and then sent jobs
   * 3 and 4 ten minutes apart.
   */
  private Path log() {
    return Fixtures.write(
        folder.resolve("log.swf"),
"""
; MaxProcs: 2
1 0 0 5000 1 -1 -1 1 5000 -1 1 1 1 -1 1 -1 -1 -1
2 10 0 1000 1 -1 -1 1 1000 -1 1 2 1 -1 1 -1 -1 -1
3 8210 0 100 1 -1 -1 1 100 -1 1 2 1 -1 1 -1 -1 -1
4 8810 0 100 1 -1 -1 1 100 -1 1 2 1 -1 1 -1 -1 -1
""");
  }

  private static Scenario reacting(Path log) {
    return new Schedwright(Fixtures.PLUGINS)
        .newStudy(log)
        .addScenario("easy")
        .set("workload.feedback.on", "true");
  }

  @Test
  void aSessionKeepsItsThinkTimeAndItsOwnSpacing() {
    // On one core job 2 ends at 6000 and not at 1010, so the next session comes 4990 s late.
    ScenarioResult result = reacting(log()).set("platform.cores", "1").run();
    assertThat(Fixtures.seconds(result.attempts().arrival()))
        .containsExactly(0, 10, 13_200, 13_800);
    assertThat(Measurements.of(result))
        .containsEntry("meanLateness", 2 * 4_990_000 / 4.0)
        .containsEntry("throughput", 4 * 86_400 / 13_900.0);
  }

  @Test
  void aLongerGapJoinsTheSessions() {
    assertThat(
            Fixtures.seconds(
                reacting(log())
                    .set("platform.cores", "1")
                    .set("workload.feedback.gap", "3h")
                    .run()
                    .attempts()
                    .arrival()))
        .containsExactly(0, 10, 8210, 8810);
  }

  @Test
  void aLogWithoutUsersIsRefused() {
    Path log = Fixtures.write(folder.resolve("bare.csv"), "submit,runtime,cores\n0,10,1\n5,10,1\n");
    assertThat(Cli.run("simulate", log, "--policy", "easy", "--feedback").err())
        .contains("names no users");
  }

  /** The record is made by the policy that then replays it. */
  @ParameterizedTest
  @ValueSource(strings = {"0", "1h"})
  void replayingTheRecordsOwnScheduleChangesNothing(String gap) {
    var random = new Random(5);
    List<Fixtures.Job> jobs =
        IntStream.range(0, 600)
            .mapToObj(
                i ->
                    new Fixtures.Job(
                        i * 700L + random.nextInt(700),
                        1 + random.nextInt(2000),
                        1 + random.nextInt(8),
                        2000,
                        random.nextInt(9)))
            .toList();
    long[] starts =
        Fixtures.seconds(Fixtures.simulate(Fixtures.preset("easy"), 8, jobs).attempts().start());
    Path log =
        Fixtures.write(
            folder.resolve("own.swf"),
            IntStream.range(0, jobs.size())
                .mapToObj(
                    i ->
                        "%d %d %d %d %d -1 -1 %5$d 2000 -1 1 %d 1 -1 1 -1 -1 -1\n"
                            .formatted(
                                i + 1,
                                jobs.get(i).submit(),
                                starts[i] - jobs.get(i).submit(),
                                jobs.get(i).run(),
                                jobs.get(i).cores(),
                                jobs.get(i).user()))
                .collect(Collectors.joining("", "; MaxProcs: 8\n", "")));

    Scenario same = reacting(log).set("workload.feedback.gap", gap);
    assertThat(Fixtures.seconds(same.run().attempts().start())).isEqualTo(starts);
    assertThat(Measurements.of(same.run())).containsEntry("meanLateness", 0.0);
    assertThat(Measurements.of(same.set("policy", "fcfs").run()).get("meanLateness")).isPositive();
  }

  /**
   * The days are those of an independent script. Schedules are chaotic, so the two agree to half a
   * day or 5%, and not exactly.
   */
  @ParameterizedTest
  @CsvSource({
    "easy,100,1h,-3.6",
    "fcfs,100,1h,24.5",
    "easy,200,1h,-9.3",
    "easy,100,0,-2.5",
    "fcfs,100,0,32.1"
  })
  void onKthTheLatenessIsThatOfTheReference(String policy, int cores, String gap, double days)
      throws IOException {
    Map<String, String> json =
        Cli.run(
                "simulate",
                Fixtures.shared("traces/swf/KTH-SP2-1996-2.1-cln.swf.gz"),
                "--policy",
                policy,
                "--cores",
                cores,
                "--feedback",
                "--set",
                "workload.feedback.gap=" + gap,
                "--json")
            .json();
    assertThat(Double.parseDouble(json.get("/scenarios/0/meanLateness")) / 86_400)
        .isCloseTo(days, within(Math.max(0.5, 0.05 * days)));
  }

  /** Each batch is sent as often as the factor says, on average, so the work follows it. */
  @ParameterizedTest
  @ValueSource(doubles = {0.7, 1.3, 2.2})
  void demandScalesTheWorkAndKeepsTheTimeOfWeek(double factor) {
    Scenario site =
        new Schedwright(Fixtures.PLUGINS)
            .newStudy(Fixtures.ROOT.resolve("samples/logs/alpha.swf.gz"))
            .addScenario("easy");
    JobTable before = site.workload(Progress.NONE);
    JobTable after =
        site.set("workload.demand.factor", Double.toString(factor)).workload(Progress.NONE);
    Function<JobTable, List<Long>> times =
        jobs ->
            IntStream.range(0, jobs.size())
                .mapToObj(row -> jobs.longs(JobFields.SUBMIT).get(row) % Durations.WEEK)
                .toList();
    assertThat((double) after.size() / before.size()).isCloseTo(factor, within(0.05));
    assertThat(Set.copyOf(times.apply(before)).containsAll(times.apply(after))).isTrue();
    assertThat(
            IntStream.range(0, after.size()).mapToLong(after.longs(JobFields.KEY)::get).distinct())
        .hasSize(after.size());
  }

  /** Demand follows half to all of 25% more cores, which gives back some of the gain. */
  @Test
  void anAnswerAboutSizeHasASecondHorizon() throws IOException {
    Asked answer =
        Asked.of(
            "what-if",
            Fixtures.ROOT.resolve("samples/logs/alpha.swf.gz"),
            "platform.cores=160",
            "--plain");
    assertThat(answer.figure("meanWaitLater", "after"))
        .isGreaterThan(answer.figure("meanWait", "after"));
    assertThat(answer.figure("extraWork", "after")).isBetween(0.125, 0.25);
  }

  /**
   * On the sample site, three quarters of the new capacity would be more than its limits let in.
   */
  @Test
  void demandStopsGrowingWhereWaitsAreBackAtTodays() throws IOException {
    Asked answer =
        Asked.of(
            "what-if",
            Fixtures.ROOT.resolve("samples/site"),
            "platform.nodes.gpu.count=6",
            "--plain");
    double today = answer.figure("meanWait", "before");

    assertThat(answer.figure("meanWait", "after")).isLessThan(today);
    assertThat(answer.figure("meanWaitLater", "after")).isEqualTo(today);
    assertThat(answer.figure("meanWaitLater", "high")).isGreaterThan(today);
  }
}
