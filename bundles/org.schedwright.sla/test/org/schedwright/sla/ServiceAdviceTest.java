package org.schedwright.sla;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.sla.internal.audit.Audit;
import org.schedwright.sla.internal.contract.Agreements;
import org.schedwright.study.Answer;
import org.schedwright.study.Schedwright;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.ask.Questions;
import org.schedwright.tests.Asked;
import org.schedwright.tests.Fixtures;

/** Promises, offers and new customers. */
class ServiceAdviceTest {
  @TempDir Path folder;

  /**
   * Each day, two jobs for the only core come together. The second waits for as long as they run.
   */
  private Path pairs(IntUnaryOperator minutesOnDay) {
    return Fixtures.write(
        folder.resolve("pairs.swf"),
        Fixtures.swf(
            1,
            IntStream.range(0, 480)
                .mapToObj(
                    job ->
                        Fixtures.job(
                            86_400L * (job / 2), 60L * minutesOnDay.applyAsInt(job / 2), 1))
                .toArray(Fixtures.Job[]::new)));
  }

  @Test
  void steadyWaitsNeedNoMarginAndWaitsThatMoveGetOne() throws IOException {
    Asked steady = Asked.of("promise", pairs(day -> 60), "--plain");
    assertThat(steady.figure("promise", "after")).isEqualTo(3600);
    assertThat(steady.figure("keptLater", "after")).isEqualTo(1);
    Asked moving =
        Asked.of("promise", pairs(day -> day / 20 % 2 == 0 ? 30 : day < 120 ? 60 : 70), "--plain");
    assertThat(moving.figure("promise", "after")).isBetween(70 * 60.0, 2 * 3600.0);
    assertThat(moving.headline()).startsWith("You can promise");
  }

  @Test
  void waitsThatKeepGrowingGetNoPromise() throws IOException {
    assertThat(Asked.of("promise", pairs(day -> day < 180 ? 10 : 600), "--plain").headline())
        .startsWith("Promise no wait yet");
  }

  @Test
  void anOfferBecomesAContractThatHoldsAndAPage() {
    OpenStudy study =
        OpenStudy.of(
            new Schedwright(Fixtures.PLUGINS)
                .newStudy(Fixtures.ROOT.resolve("samples/logs/beta.swf.gz")));
    study.addScenario("easy");
    Answer answer = Questions.answer(study, "", PluginConfig.of("offer"), Progress.NONE).answer();
    assertThat(answer.figures())
        .extracting(figure -> figure.metric().id())
        .contains("promise", "bestEffortWait", "breachChance");
    assertThat(answer.downloads().get(0).text().get())
        .contains("<td>premium</td>", "95% of jobs start within");
    answer.offers().get(0).edit().accept(study);
    FilteredResults results =
        FilteredResults.of(
            List.of(study.scenario("easy").run(), study.scenario("as offered").run()), 0);
    assertThat(Comparison.of(results).value(1, Audit.VIOLATIONS)).isZero();
    assertThat(Comparison.of(results).value(1, Audit.ATTAINMENT)).isGreaterThanOrEqualTo(0.95);
  }

  @Test
  void aCustomerSendsTheWorkThatWasGivenInTheirClass() {
    OpenStudy study = OpenStudy.of(new Schedwright(Fixtures.PLUGINS).newStudy(pairs(day -> 60)));
    study.addScenario("class-first");
    Fixtures.addContract(study.model());
    // The log has 60 core-hours a month, so half as much again is 240 jobs of an hour.
    ScenarioResult result =
        study
            .site()
            .set("workload.customer.hours", "30.57")
            .set("workload.customer.class", "premium")
            .run();
    assertThat(
            Arrays.copyOfRange(Agreements.of(result.schedule()).asked(), 480, result.jobs().size()))
        .hasSize(240)
        .containsOnly(0);
  }

  /** The second job ran for no time, so no replay has it. In the record it was late. */
  @Test
  void theRecordAndAReplayAreJudgedOnTheSameJobs() {
    Path log =
        Fixtures.write(
            folder.resolve("log.swf"),
            "; MaxProcs: 1\n1 0 0 100 1 -1 -1 1 100 -1 1 1 1 -1 1 -1 -1 -1\n2 0 9000 0 1 -1 -1 1 100 -1 0 1 1 -1 1 -1 -1 -1\n");
    OpenStudy study = OpenStudy.of(new Schedwright(Fixtures.PLUGINS).newStudy(log));
    study.addScenario("recorded");
    study.addScenario("easy");
    Fixtures.addContract(study.model());
    study.set(Map.of("contract.offer.premium.share", "100"));
    Comparison comparison =
        Comparison.of(
            FilteredResults.of(study.scenarios().stream().map(one -> one.run()).toList(), 0));
    assertThat(
            List.of(comparison.value(0, Audit.ATTAINMENT), comparison.value(1, Audit.ATTAINMENT)))
        .containsExactly(1.0, 1.0);
  }

  @Test
  void aContractThatIsOnlyWatchedAndIsBrokenIsAFinding() throws IOException {
    OpenStudy study =
        OpenStudy.of(
            new Schedwright(Fixtures.PLUGINS)
                .newStudy(Fixtures.ROOT.resolve("samples/logs/beta.swf.gz")));
    study.addScenario("easy");
    Fixtures.addContract(study.model());
    study.save(folder.resolve("watched.study"));

    Asked answer = Asked.of("findings", folder.resolve("watched.study"), "--plain");

    assertThat(answer.list("findings", "/kind")).as(answer.headline()).contains("promises");
    // Each repeat draws other jobs into the class, and they gain as much.
    assertThat(answer.headline()).contains("falls by about");
  }
}
