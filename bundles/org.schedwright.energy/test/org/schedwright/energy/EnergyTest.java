package org.schedwright.energy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.schedwright.tests.Fixtures.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.energy.internal.EnergyAnalysis;
import org.schedwright.energy.internal.accounts.Bill;
import org.schedwright.energy.internal.accounts.EnergyLedger;
import org.schedwright.energy.internal.series.Quantity;
import org.schedwright.energy.internal.series.SeriesChoice;
import org.schedwright.energy.internal.series.SeriesFile;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Fate;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Trial;

/** Energy on cases that can be worked out by hand. A core draws 100 W idle and 300 W busy. */
class EnergyTest {
  private static final String WATTS = "power; idle=100; busy=300";

  @TempDir Path folder;

  /** One of two cores is busy for two hours. */
  private static Trial half() {
    return Trial.of(2, job(0, 7200, 1));
  }

  @Test
  void idleAndBusyCoresAddUpAndThePueScalesThem() {
    assertThat(half().part("power", WATTS + "; pue=1.5; carbon=200; price=0.25").figures())
        .hasEntrySatisfying("energy", kwh -> assertThat(kwh).isCloseTo(1.5 * 2 * 0.4, within(1e-9)))
        .hasEntrySatisfying("carbon", kg -> assertThat(kg).isCloseTo(0.24, within(1e-9)))
        .hasEntrySatisfying("energyCost", cost -> assertThat(cost).isCloseTo(0.3, within(1e-9)))
        .hasEntrySatisfying("peakPower", kw -> assertThat(kw).isCloseTo(0.6, within(1e-9)))
        .hasEntrySatisfying("idleShare", part -> assertThat(part).isCloseTo(0.25, within(1e-9)));
    assertThat(half().figures()).doesNotContainKey("energy");
  }

  @Test
  void drawFollowsRecordedUseAndHardwareIsWrittenOff() {
    Map<String, Double> all =
        half()
            .with(JobFields.CPU_TIME, 3_600_000)
            .part("power", WATTS + "; price=1; corePrice=8766; lifetime=1")
            .figures();
    // Half used, the core draws 200 W. Hardware costs 1 for each core and hour.
    assertThat(all.get("energy")).isCloseTo(0.6, within(1e-9));
    assertThat(all.get("costPerCoreHour")).isCloseTo((4 + 0.6) / 2, within(1e-9));
  }

  @Test
  void aNodeGroupHasItsOwnWattsAndGpus() {
    Trial trial =
        Trial.of(4, job(0, 3600, 2))
            .with(JobFields.GPUS, 1)
            .part("g", "nodes; count=2; cores=4; gpus=2")
            .part("g", "nodepower; idle=200; busy=600; gpuIdle=10; gpu=250");
    // Two nodes at rest, half of one's 400 W more, and one GPU's 240 W more.
    assertThat(trial.figures().get("energy")).isCloseTo((2 * 220 + 200 + 240) / 1e3, within(1e-9));
  }

  /**
   * On 31 October 2021 the hour from 02:00 CET came twice. The job runs from 23:00 to 03:00 UTC at
   * 1 kW.
   */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "MTU (CET/CEST),Price [EUR/MWh]\n31.10.2021 01:00 - 31.10.2021 02:00,100\n31.10.2021 02:00 - 31.10.2021 03:00,-20.5\n31.10.2021 02:00 - 31.10.2021 03:00,300\n31.10.2021 03:00 - 31.10.2021 04:00,400\n",
        "Spot prices\n\nTime (Europe/Berlin);Preis in ct/kWh\n2021-10-31 01:00;10\n2021-10-31 02:00;-2,05\n\n2021-10-31 02:00;30\n2021-10-31 03:00;40\n",
        "TIME\tEUR PER KWH\n2021-10-31T03:00+01:00\t0.4\n2021-10-31T02:00+01:00\t0.3\n2021-10-31T02:00+02:00\t-0.0205\n2021-10-30T23:00Z\t0.1\n"
      })
  void aPriceIsFollowedAcrossAChangeOfTheClocks(String text) {
    Trial trial =
        Trial.of(1, job(Instant.parse("2021-10-30T23:00:00Z").getEpochSecond(), 4 * 3600, 1))
            .part(
                "power",
                "power; busy=1000; price=" + Fixtures.write(folder.resolve("p.csv"), text));
    assertThat(trial.figures().get("energyCost")).isCloseTo(0.1 - 0.0205 + 0.3 + 0.4, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource({
    "carbon-NL-2021-2024.parquet,CARBON,35064,318.777",
    "carbon-GB-24h-cats.csv,CARBON,96,21.1875",
    "price-FI-2021-entsoe.csv,PRICE,8760,0.072342"
  })
  void publishedSeriesHaveTheirRowsAndMeans(String name, Quantity quantity, int rows, double mean) {
    SeriesFile file =
        SeriesFile.read(
            Fixtures.shared("traces/series/" + name),
            quantity,
            SeriesChoice.in(ZoneId.of("UTC")),
            Span.ALWAYS);
    assertThat(file.series().size()).isEqualTo(rows);
    assertThat(file.series().statistics().getAverage()).isCloseTo(mean, withinPercentage(0.001));
    assertThat(file.remarks().toString().contains("no unit"))
        .isEqualTo(quantity == Quantity.CARBON);
  }

  private String failure(String power) {
    return assertThrows(InputException.class, () -> half().part("power", power).run()).getMessage();
  }

  @Test
  void whatCannotBeRightIsRefusedWithItsCause() {
    assertThat(failure("power; idle=300; busy=100")).contains("contradict", "idle is above busy");
    assertThat(failure(WATTS + "; off=200")).contains("off is above idle");
    assertThat(
            failure(
                WATTS
                    + "; price="
                    + Fixtures.write(
                        folder.resolve("a.csv"),
                        "time,price\n1970-01-01 00:00,1\n1970-01-01 01:00,2\n")))
        .contains("no unit", "priceUnit");
    assertThat(
            failure(
                WATTS
                    + "; carbon="
                    + Fixtures.write(
                        folder.resolve("b.csv"),
                        "time,g/kWh\n2020-01-01 00:00,1\n2020-01-01 01:00,2\n")))
        .contains("does not cover the log");
    assertThat(failure(WATTS + "; fit=true")).contains("records no energy");
  }

  @Test
  void aGapAndAnotherYearAreToldOf() {
    String days =
        IntStream.range(0, 365)
            .filter(day -> day != 100)
            .mapToObj(day -> LocalDate.of(2021, 1, 1).plusDays(day) + "," + (day + 1) + "\n")
            .collect(Collectors.joining());
    Trial trial =
        Trial.of(1, job(2 * 86_400, 3600, 1))
            .part(
                "power",
                "power; busy=1000; carbon="
                    + Fixtures.write(folder.resolve("c.csv"), "date,gCO2/kWh\n" + days));
    assertThat(trial.figures().get("carbon"))
        .as("The third of January")
        .isCloseTo(0.003, within(1e-12));
    assertThat(new EnergyAnalysis.OfJobs().notes(trial.run()).toString())
        .contains("by the calendar", "1 gap");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aJobWaitsForItsBootAndSleepSavesTheIdleWatts(boolean onNodes) {
    Trial trial =
        Trial.of(2, job(0, 3600, 2), job(10_800, 3600, 2))
            .part("power", WATTS + "; off=10")
            .steps("order", "power-down; after=1h; boot=6min; shutdown=0", "dispatch", "backfill");
    if (onNodes) {
      trial.part("n", "nodes; count=2; cores=1");
    }
    assertThat(trial.starts()).containsExactly(0, 11_160);
    // Two hours busy, one idle, one off, and a tenth of one booting as if busy.
    assertThat(trial.figures().get("energy"))
        .isCloseTo(2 * (2 * 0.3 + 0.1 + 0.01 + 0.03), within(1e-9));
  }

  /**
   * Each boot outlasts the idle time of the cores that are up, and the scheduler may look only now
   * and then.
   */
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
  void everyJobStartsHoweverSoonNodesSleep(long seed) {
    Schedule schedule =
        random(
                seed,
                "order",
                "cycle; period=" + (seed > 4 ? 600 : 1),
                "power-down; boot=20min; after=" + seed % 3 * 60,
                "dispatch",
                "backfill")
            .run();
    assertThat(schedule.attempts().fate()).containsOnly(Fate.COMPLETED);
  }

  @Test
  void coresThatAreUpWaitForThoseThatBoot() {
    // The second job needs the core that has just come free, and one that takes 300 s to boot.
    assertThat(
            Trial.of(2, job(0, 1000, 1), job(1000, 10, 2))
                .steps("order", "power-down; after=60; boot=300; shutdown=0", "dispatch")
                .starts())
        .containsExactly(0, 1300);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-2.5", "(2.5)", "2.5-", "€-2.5"})
  void aNegativePriceIsReadAsAccountsWriteIt(String price) {
    Path file =
        Fixtures.write(
            folder.resolve("price.csv"),
            "Time (UTC),EUR/kWh\n2025-01-13 00:00,1.5\n2025-01-13 01:00," + price + "\n");
    assertThat(
            SeriesFile.read(file, Quantity.PRICE, SeriesChoice.in(ZoneOffset.UTC), Span.ALWAYS)
                .series()
                .statistics()
                .getMin())
        .isEqualTo(-2.5);
  }

  @Test
  void nodesBootSideBySide() {
    Trial trial =
        Trial.of(
                4,
                job(0, 10, 1),
                job(9000, 100, 2),
                job(9000, 100, 2),
                job(9000, 100, 1),
                job(9000, 100, 1))
            .part("n", "nodes; count=4; cores=2")
            .steps("order", "power-down; boot=60", "dispatch");
    assertThat(trial.starts()).containsExactly(0, 9060, 9060, 9060, 9060);
  }

  /** The second job waits for the whole machine, and the third slips in on the node that sleeps. */
  @Test
  void aBackfilledJobWaitsForItsNodeToBoot() {
    assertThat(
            Trial.of(2, job(0, 9000, 1), job(1000, 100, 2), job(2000, 100, 1))
                .part("n", "nodes; count=2; cores=1")
                .steps(
                    "order", "power-down; after=60; boot=300; shutdown=0", "dispatch", "backfill")
                .starts()[2])
        .isEqualTo(2300);
  }

  @Test
  void aBootThatOutlastsItsJobsWaitEndsAllTheSame() {
    // The second job boots a node, and then starts on the one that the first has left.
    assertThat(
            Trial.of(2, job(0, 1010, 1), job(1000, 500, 1))
                .part("n", "nodes; count=2; cores=1")
                .steps("order", "power-down", "dispatch")
                .starts())
        .containsExactly(0, 1010);
  }

  @Test
  void backfillPlansForTheCap() {
    // The cap leaves room for two busy cores of four. The third job would keep the second from its
    // power.
    Trial trial =
        Trial.of(4, job(0, 100, 1), job(1, 100, 2), job(2, 500, 1), job(3, 50, 1), job(4, 10, 3))
            .part("power", WATTS)
            .steps("order", "power-cap; cap=0.8", "dispatch", "backfill");
    assertThat(trial.starts()).containsExactly(0, 100, 200, 3, -1);
  }

  @Test
  void aWillingJobWaitsForTheCheapestHourThatItCanSee() {
    Function<String, Long> start =
        more ->
            Trial.of(1, job(0, 3600, 1))
                .part("power", WATTS + "; price=daily 1..2")
                .steps("order", "green-delay; willing=100; " + more, "dispatch")
                .starts()[0];
    assertThat(start.apply("bound=12h")).isEqualTo(5 * 3600);
    assertThat(start.apply("bound=2h")).isEqualTo(2 * 3600);
    assertThat(start.apply("sight=3h")).isEqualTo(2 * 3600);
  }

  @Test
  void aSlowedJobRunsLongerAtLessPower() {
    Trial trial =
        Trial.of(1, job(0, 3600, 1, 9000))
            .part("power", WATTS)
            .steps("order", "slow-down; speed=0.5; power=0.25", "dispatch");
    assertThat(trial.figures().get("energy")).isCloseTo(2 * 0.15, within(1e-9));
  }

  private static Trial random(long seed, String... steps) {
    var random = new Random(seed);
    Trial trial =
        new Trial(
            16,
            IntStream.range(0, 150)
                .mapToObj(
                    i -> {
                      long run = 1 + random.nextInt(9000);
                      return new Fixtures.Job(
                          random.nextInt(300_000),
                          run,
                          1 + random.nextInt(8),
                          run + random.nextInt(5000),
                          random.nextInt(4));
                    })
                .toList());
    return (seed % 2 == 0 ? trial : trial.part("n", "nodes; count=4; cores=4"))
        .part("power", WATTS + "; pue=1.2; off=5; price=daily -1..3")
        .steps(steps);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
  void theCapIsNeverExceededAndEnergyAddsUp(long seed) {
    Schedule schedule =
        random(
                seed,
                "order",
                "power-cap; series=daily 3.9..5",
                "power-down",
                "dispatch",
                seed % 3 == 0 ? "slurm-backfill" : "backfill")
            .run();
    Attempts attempts = schedule.attempts();
    assertThat(attempts.fate()).containsOnly(Fate.COMPLETED);
    // The plain twin: the draw of every minute's first second, and of each start.
    LongToDoubleFunction busy =
        time ->
            IntStream.range(0, attempts.size())
                .filter(row -> attempts.start()[row] <= time && time < attempts.end()[row])
                .map(row -> attempts.cores()[row])
                .sum();
    LongStream.concat(
            LongStream.range(0, 6000).map(minute -> minute * Durations.MINUTE),
            Arrays.stream(attempts.start()))
        .forEach(
            time ->
                assertThat(1.2 * (1.6 + 0.2 * busy.applyAsDouble(time)))
                    .isLessThanOrEqualTo(
                        3.9
                            + 1.1
                                * (1 - Math.cos((time / Durations.HOUR % 24 - 5) * Math.PI / 12))
                                / 2
                            + 1e-9));
    Bill bill = Bill.ofLead(FilteredResults.of(List.of(Fixtures.result("random", schedule)), 0));
    DataTable users = bill.by(JobFields.USER);
    for (Metric metric : List.of(Bill.ENERGY, Bill.COST)) {
      assertThat(
              StatUtils.sum(Rows.values(Rows.all(users.size()), users.column(metric.id())::number)))
          .isCloseTo(bill.metrics().get(metric), withinPercentage(1e-6));
    }
    assertThat(bill.states(EnergyLedger.ENERGY).jobs())
        .isCloseTo(
            1.2 * 0.3 * StatUtils.sum(Rows.values(attempts.startedRows(), attempts::coreHours)),
            withinPercentage(1e-6));
    assertThat(bill.states(EnergyLedger.ENERGY).idle()).isPositive();
  }

  @Test
  void wattsAreFittedOnlyToJobsThatHadTheirNodesAlone() throws IOException {
    // A node draws 120 W and 280 W more at full load. The last two jobs share one, and report
    // nonsense.
    String jobs =
        IntStream.range(0, 42)
            .mapToObj(
                i ->
                    "%d|%d|%2$d|01:00:00|COMPLETED|4|n1|%d:00|%d\n"
                        .formatted(
                            i + 1,
                            1_700_000_000 + 3600 * Math.min(i, 40),
                            24 * (1 + i % 10),
                            i < 40 ? 3600 * (120 + 28 * (1 + i % 10)) : 1))
            .collect(Collectors.joining());
    Path log =
        Fixtures.write(
            folder.resolve("e.sacct"),
            "JobID|Submit|Start|Elapsed|State|AllocCPUS|NodeList|TotalCPU|ConsumedEnergyRaw\n"
                + jobs);
    assertThat(
            Cli.run(
                    "simulate",
                    log,
                    "--slurm",
                    Fixtures.write(folder.resolve("slurm.conf"), "NodeName=n1 CPUs=4\n"),
                    "--policy",
                    "recorded",
                    "--set",
                    "platform.power.fit=true")
                .out())
        .contains("Fitted to 20 jobs", "120 W idle and 400 W busy", "off by 0.0%");
  }

  @Test
  void suspendTimeComesInAndGoesOutAgain() throws IOException {
    Path out = folder.resolve("out.conf");
    Cli run =
        Cli.run(
            "simulate",
            Fixtures.write(folder.resolve("a.swf"), Fixtures.swf(2, job(0, 10, 1))),
            "--policy",
            "slurm",
            "--slurm",
            Fixtures.write(
                folder.resolve("slurm.conf"),
                "NodeName=n[1-2] CPUs=1\nSuspendTime=900\nResumeTimeout=200\nSuspendExcNodes=n1\n"),
            "--set",
            "policy.power-down.after=20min",
            "--slurm-out",
            out);
    assertThat(run.err()).doesNotContain("Suspend");
    assertThat(Files.readAllLines(out))
        .containsExactly("SuspendTime=1200", "", "# To undo:", "#   SuspendTime=900");
  }
}
