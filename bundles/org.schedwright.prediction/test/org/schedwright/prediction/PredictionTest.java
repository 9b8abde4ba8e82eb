package org.schedwright.prediction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.schedwright.tests.Fixtures.job;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Fate;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.prediction.internal.accuracy.Accuracy;
import org.schedwright.prediction.internal.accuracy.BoundedWaits;
import org.schedwright.prediction.internal.accuracy.Hindcast;
import org.schedwright.prediction.internal.accuracy.Predictions;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.study.Schedwright;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Trial;
import org.schedwright.traces.LogSource;

class PredictionTest {
  private static Predictions predict(JobTable jobs, String predictor) {
    return new Hindcast(Fixtures.PLUGINS, jobs, Progress.NONE).predict(Trial.config(predictor));
  }

  private static double[] seconds(Column column) {
    return IntStream.range(0, column.size())
        .mapToDouble(row -> column.number(row) / 1000)
        .toArray();
  }

  private static double figure(Predictions predictions, String id) {
    return Accuracy.summary(
            List.of(""),
            List.of(predictions),
            List.<int[]>of(Rows.where(Rows.all(predictions.actual().size()), predictions::has)))
        .column(id)
        .number(0);
  }

  private static double error(JobTable jobs, String predictor) {
    return figure(predict(jobs, predictor), "meanAbsoluteError") / 1000;
  }

  private static JobTable generated(String generator) {
    return new Engine(Fixtures.PLUGINS)
        .log(new LogSource(List.of(), Trial.config(generator), "", "UTF-8"), Progress.NONE)
        .log()
        .jobs();
  }

  /** The third job has not ended when the fourth arrives, and the last belongs to a newcomer. */
  private static final JobTable FIVE =
      Fixtures.table(
          List.of(
              job(0, 10, 1, 500),
              job(100, 30, 1, 500),
              job(200, 200, 1, 500),
              job(300, 90, 1, 15),
              new Fixtures.Job(900, 40, 1, 500, 2)));

  @Test
  void theSimplePredictorsOnFiveJobs() {
    assertThat(seconds(predict(FIVE, "request").predicted()))
        .containsExactly(500, 500, 500, 15, 500);
    assertThat(seconds(predict(FIVE, "group-mean").predicted()))
        .containsExactly(500, 10, 20, 15, 500);
    assertThat(seconds(predict(FIVE, "group-mean; by=cores").predicted()))
        .endsWith((10 + 30 + 200 + 15) / 4);
    assertThat(seconds(predict(FIVE, "perfect").predicted())).containsExactly(10, 30, 200, 15, 40);
    Predictions mean = predict(FIVE, "group-mean");
    assertThat(figure(mean, "meanAbsoluteError"))
        .isEqualTo(1000 * (490 + 20 + 180 + 0 + 460) / 5.0);
    assertThat(figure(mean, "underestimated")).isEqualTo(2 / 5.0);
    assertThat(figure(mean, "accuracy"))
        .isCloseTo((10 / 500.0 + 10 / 30.0 + 20 / 200.0 + 1 + 40 / 500.0) / 5, within(1e-12));
  }

  @Test
  void aNewcomerIsPredictedFromOthersCasesWhichAreShown() {
    // Another user's two jobs ran for 70 s under the same limit, and there is nothing else to go
    // by.
    JobTable alike =
        Fixtures.table(
            List.of(
                job(0, 70, 1, 500), job(100, 70, 1, 500), new Fixtures.Job(900, 40, 1, 500, 2)));
    assertThat(seconds(predict(alike, "cbr").predicted())[2]).isCloseTo(70, within(1.0));
    DataTable cases =
        new Hindcast(Fixtures.PLUGINS, FIVE, Progress.NONE)
            .explain(PluginConfig.of("cbr"), 3)
            .orElseThrow();
    assertThat(Fixtures.texts((TextColumn) cases.column("job"))).containsExactly("2", "1");
    assertThat(cases.column("share").number(0) + cases.column("share").number(1))
        .isCloseTo(1, within(1e-12));
  }

  @Test
  void aFilledInLimitNeverReachesAPredictor() {
    Predictions predictions =
        predict(Fixtures.table(List.of(job(0, 100, 1, -1), job(200, 10, 1, -1))), "cbr");
    assertThat(predictions.has(0)).isFalse();
    assertThat(predictions.predicted().number(1)).isEqualTo(100_000);
    assertThatThrownBy(() -> predict(FIVE, "cbr; more=recordedRun=1"))
        .hasMessageContaining("not known of a job when it arrives");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"request", "group-mean", "last-two", "cbr", "cbr; learn=true", "regression"})
  void theRunTimeOfAJobThatHasNotEndedChangesNoPrediction(String predictor) {
    JobTable jobs = generated("generator; days=10");
    LongColumn submit = jobs.longs(JobFields.SUBMIT);
    LongColumn run = jobs.longs(JobFields.RUN);
    long now = submit.get(jobs.size() / 2);
    JobTable changed =
        jobs.with(
            LongColumn.of(
                JobFields.RUN,
                jobs.size(),
                row -> submit.get(row) + run.get(row) > now ? 2 * run.get(row) : run.get(row)));
    int[] before = Rows.where(Rows.all(jobs.size()), row -> submit.get(row) <= now);
    assertThat(Arrays.stream(before).filter(row -> submit.get(row) + run.get(row) > now))
        .hasSizeGreaterThan(1);
    for (Function<Predictions, Column> answer :
        List.<Function<Predictions, Column>>of(
            Predictions::predicted, Predictions::low, Predictions::high)) {
      assertThat(seconds(answer.apply(predict(changed, predictor)).select(before)))
          .isEqualTo(seconds(answer.apply(predict(jobs, predictor)).select(before)));
    }
    assertThat(error(changed, predictor)).isNotEqualTo(error(jobs, predictor));
  }

  /** Each run is events × a rate × the site's pace, with 8% of noise. */
  @Test
  void adaptingByEventsAndBySiteEachPays() {
    JobTable jobs = generated("production");
    String cbr =
        "cbr; user=0; age=0.05; context=0; index=application; more=application=5, version=2,"
            + " detectorModel=2";
    double adapted = error(jobs, cbr + "; work=events");
    assertThat(adapted)
        .isLessThan(0.8 * error(jobs, cbr + ", events=2"))
        .isLessThan(0.8 * error(jobs, cbr + "; work=events; sites=false"));
  }

  @Test
  void learningRaisesAWeightThatMattersAboveOneThatDoesNot() {
    JobTable jobs = generated("production");
    String cbr = "cbr; user=0.5; index=; work=events; more=application=0.5";
    DataTable weights = predict(jobs, cbr + "; learn=true").tables().get(0);
    List<String> names = Fixtures.texts((TextColumn) weights.column("attribute"));
    assertThat(weights.column("learnt").number(names.indexOf("Application")))
        .isGreaterThan(2 * weights.column("learnt").number(names.indexOf("User")));
    assertThat(error(jobs, cbr + "; learn=true")).isLessThan(error(jobs, cbr));
  }

  /**
   * The second job is expected to run 10 s, and has run 100 s when a wide job and a 100 s one
   * arrive. Steps make that 10 + 60 + 300 s, and doubling 160 s, which leaves no time to backfill.
   * It is killed only at its limit.
   */
  @ParameterizedTest
  @CsvSource({
    "limit, 100, 200",
    "steps, 100, 200",
    "steps, 271, 1110",
    "double, 100, 1110",
    "double, 60, 200"
  })
  void anOutlivedPredictionIsCorrected(String correction, long length, long start) {
    Attempts attempts =
        Fixtures.simulate(
                new PolicyConfig(
                    Fixtures.preset("easy").steps(),
                    Trial.config("last-two; correction=" + correction)),
                2,
                List.of(
                    job(0, 10, 1, 1000),
                    job(100, 5000, 1, 1000),
                    new Fixtures.Job(200, 10, 2, 10, 2),
                    new Fixtures.Job(200, length, 1, length, 3)))
            .attempts();
    assertThat(Fixtures.seconds(attempts.start())).containsExactly(0, 100, 1100, start);
  }

  @Test
  void theBinomialBoundCoversIndependentWaits() {
    var random = new Random(1);
    JobTable jobs =
        Fixtures.table(IntStream.range(0, 20_000).mapToObj(i -> job(i * 1000L, 1, 1)).toList());
    long[] arrivals = IntStream.range(0, jobs.size()).mapToLong(jobs.arrivals()::get).toArray();
    long[] starts = Arrays.stream(arrivals).map(time -> time + random.nextInt(900_000)).toArray();
    var attempts =
        new Attempts(
            arrivals, starts, starts, new int[0], new Fate[0], new BitSet(), new int[0], Map.of());
    BoundedWaits bounded =
        BoundedWaits.of(
            attempts,
            new Hindcast(Fixtures.PLUGINS, jobs, Progress.NONE)
                .bound(PluginConfig.of("binomial"), attempts),
            Rows.all(jobs.size()));
    assertThat(bounded.rows()).hasSize(20_000 - 59);
    assertThat(bounded.coverage()).isBetween(0.95, 0.97);
  }

  /** The figures of the reference, in seconds. */
  @ParameterizedTest
  @CsvSource({
    "KTH-SP2-1996-2.1-cln, 4808, 5681, 5241, 3887",
    "CTC-SP2-1996-3.1-cln, 13139, 8170, 7134, 6449",
    "SDSC-BLUE-2000-4.2-cln, 5489, 2732, 2333, 1883",
    "LPC-EGEE-2004-1.2-cln, 78813, 4314, 3078, 2700"
  })
  void archiveLogs(
      String log, double request, double groupMean, double lastTwo, double plainCaseBased)
      throws IOException {
    Map<String, String> json =
        Cli.run(
                "predict",
                Fixtures.shared("traces/swf/" + log + ".swf.gz"),
                "--predictor",
                "cbr,request,group-mean,last-two",
                "--json")
            .json();
    IntToDoubleFunction error =
        place -> Double.parseDouble(json.get("/predictors/" + place + "/meanAbsoluteError"));
    assertThat(
            List.of(
                error.applyAsDouble(1) / request,
                error.applyAsDouble(2) / groupMean,
                error.applyAsDouble(3) / lastTwo))
        .allSatisfy(ratio -> assertThat(ratio).isCloseTo(1, within(0.002)));
    assertThat(error.applyAsDouble(0)).isLessThan(plainCaseBased);
    assertThat(Double.parseDouble(json.get("/predictors/0/intervalCoverage")))
        .isBetween(0.85, 0.95);
  }

  @ParameterizedTest
  @CsvSource({
    "KTH-SP2-1996-2.1-cln, 62.9",
    "CTC-SP2-1996-3.1-cln, 25.4",
    "SDSC-BLUE-2000-4.2-cln, 16.4"
  })
  void regressionBackfillsBetterThanEasyPlusPlus(String log, double slowdown) throws IOException {
    assertThat(
            Double.parseDouble(
                Cli.run(
                        "simulate",
                        Fixtures.shared("traces/swf/" + log + ".swf.gz"),
                        "--policy",
                        "sjbf",
                        "--predictor",
                        "regression",
                        "--json")
                    .json()
                    .get("/scenarios/0/meanBoundedSlowdown")))
        .isLessThan(slowdown);
  }

  @ParameterizedTest
  @ValueSource(strings = {"RICC-2010-2", "METACENTRUM-2009-2"})
  void theBoundHoldsWhereJobsComeInBursts(String log) throws IOException {
    assertThat(
            Double.parseDouble(
                Cli.run(
                        "predict",
                        Fixtures.shared("traces/swf/" + log + ".swf.gz"),
                        "--predictor",
                        "request",
                        "--wait-bound",
                        "--json")
                    .json()
                    .get("/waitBound/coverage")))
        .isBetween(0.945, 0.98);
  }

  /** One user's jobs ask for 8 GiB and use 1, until the last uses 4. */
  @Test
  void memoryIsPredictedFromEarlierJobsAndTheOutlierWouldBeKilled(@TempDir Path scratch) {
    Path log =
        Fixtures.write(
            scratch.resolve("log.csv"),
            IntStream.range(0, 30)
                .mapToObj(job -> 1000 * job + ",100,1,ann,8192," + (job == 29 ? 4096 : 1024) + "\n")
                .collect(
                    Collectors.joining(
                        "", "submit,run,cores,user,memory,usedMemoryPerCore\n", "")));
    JobTable jobs =
        new Schedwright(Fixtures.PLUGINS)
            .newStudy(log)
            .addScenario("easy")
            .set("workload.predict-memory.on", "true")
            .workload(Progress.NONE);
    assertThat(
            IntStream.of(0, 28, 29).mapToLong(job -> jobs.longs(JobFields.MEMORY).get(job) >> 20))
        .containsExactly(8192L, 1280L, 8192L);
    assertThat(
            Rows.where(
                Rows.all(30),
                job -> jobs.longs(new Field("outOfMemory", "", Unit.FLAG, "")).get(job) == 1))
        .containsExactly(29);
  }
}
