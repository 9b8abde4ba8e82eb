package org.schedwright.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.schedwright.tests.Fixtures.job;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.schedwright.analysis.JobColumns;
import org.schedwright.grid.internal.analysis.LifeCycles;
import org.schedwright.grid.internal.analysis.StageFit;
import org.schedwright.grid.internal.simulation.GridHistory;
import org.schedwright.model.Durations;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.result.WaitSplit;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;
import org.schedwright.simulator.internal.waits.WaitLedger;
import org.schedwright.simulator.internal.waits.WaitWitness;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Queues;
import org.schedwright.tests.Trial;

/** A grid under the WMS. Times are seconds. */
class WmsTest {
  static final String INSTANT = "wms; submit=0; match=0; transfer=0; clear=0; sandbox=0";

  private static List<Fixtures.Job> spaced(int count, long gap, long run) {
    return IntStream.range(0, count).mapToObj(i -> job(i * gap, run, 1)).toList();
  }

  private static Trial onSites(List<Fixtures.Job> jobs, int sites, int cores) {
    var trial = new Trial(1, jobs);
    IntStream.range(0, sites).forEach(site -> trial.part("s" + site, "site; cores=" + cores));
    return trial;
  }

  @Property(seed = "1", tries = 200)
  void oneSiteWithNoDelaysIsTheCluster(@ForAll int seed) {
    var random = new Random(seed);
    List<Fixtures.Job> jobs =
        IntStream.range(0, 60)
            .mapToObj(
                i ->
                    new Fixtures.Job(
                        random.nextInt(600),
                        random.nextInt(100),
                        1 + random.nextInt(9),
                        random.nextInt(150) - 1,
                        random.nextInt(3)))
            .toList();
    List<String> local =
        List.of(
                List.of("order", "dispatch", "backfill"),
                List.of("order", "conservative"),
                List.of(
                    "multifactor; fairshare=100; period=60", "dispatch; pause=3", "slurm-backfill"),
                List.of("admit", "class-order", "preempt; by=class", "dispatch"))
            .get(random.nextInt(4));
    String predictor = local.contains("admit") || random.nextBoolean() ? "request" : "last-two";
    Function<Stream<String>, Attempts> run =
        steps ->
            new Trial(8, jobs)
                .steps(steps.toArray(String[]::new))
                .predictor(predictor)
                .contract("terms", "a; share=30; priority=1 | guarantee; wait=50", "b")
                .run()
                .attempts();
    Attempts cluster = run.apply(local.stream());
    Attempts grid =
        run.apply(
            Stream.concat(
                Stream.of(random.nextBoolean() ? INSTANT : "queue; interval=0"), local.stream()));
    assertThat(grid.start()).isEqualTo(cluster.start());
    assertThat(grid.end()).isEqualTo(cluster.end());
    assertThat(grid.fate()).isEqualTo(cluster.fate());
  }

  @Test
  void aJobGoesThroughEveryStateAndTheBrokerCountsInItsWait() {
    // 2 s and 10 MB at 4 MB/s to submit, 3 s to match, 5 s and 10 MB at 10 MB/s to hand over: 13.5
    // s.
    Trial trial =
        onSites(List.of(job(0, 100, 1), job(0, 100, 1)), 1, 1)
            .steps(
                "wms; times=constant; submit=2; sandbox=10; upload=4; match=3; transfer=5; clear=7",
                "dispatch");
    DataTable life = LifeCycles.of(Fixtures.index(trial.run())).lifeLine(1);
    assertThat(Fixtures.texts((TextColumn) life.column("state")))
        .containsExactly(
            "Submitted", "Waiting", "Ready", "Scheduled", "Running", "Done", "Cleared");
    assertThat(Rows.values(Rows.all(7), life.column("after")::number))
        .containsExactly(0, 4500, 7500, 14_000, 114_000, 214_000, 221_000);
    WaitSplit split = trial.observe(new WaitLedger()).split();
    assertThat(List.of(split.of(1, WaitCause.BROKER), split.of(1, WaitCause.RESOURCES)))
        .containsExactly(14_000L, 100_000L);
    assertThat(trial.observe(new WaitWitness(1)).story().holding()).isEqualTo(Map.of(0, 100_000L));
  }

  @Test
  void aCollectionSharesOneRequestAndOneMatch() {
    String wms =
        "wms; times=constant; submit=2; perJob=250 ms; sandbox=0; submitters=1; match=0; transfer=0; collection=";
    // Nine requests of 2 s, against one of 2 + 8 × 0.25 s.
    assertThat(onSites(spaced(9, 0, 10), 1, 9).steps(wms + 1, "dispatch").figures())
        .containsEntry("submissionRate", 9 / 18.0)
        .containsEntry("meanBatchTime", 28_000.0);
    assertThat(onSites(spaced(9, 0, 10), 1, 9).steps(wms + 9, "dispatch").figures())
        .containsEntry("submissionRate", 9 / 4.0);
  }

  @ParameterizedTest
  @CsvSource({"deep, 0", "deep, 1", "deep, 3", "shallow, 2"})
  void successAfterRetriesFollowsTheFormula(String kind, int retries) {
    int jobs = 10_000;
    double expected = 1 - Math.pow(0.4, retries + 1);
    assertThat(
            onSites(spaced(jobs, 10, 50), 2, 50)
                .steps(INSTANT + "; " + kind + "=40; " + kind + "Retries=" + retries, "dispatch")
                .figures()
                .get("successRate"))
        .isCloseTo(expected, within(3 * Math.sqrt(expected * (1 - expected) / jobs)));
  }

  @Test
  void saturatedMatchmakingIsAnMmcQueue() {
    int workers = 3;
    double load = 0.8;
    double match = 600;
    Schedule schedule =
        onSites(Queues.poisson(new Random(1), 200_000, match / (load * workers), 10), 1, 50)
            .steps("wms; submit=0; transfer=0; sandbox=0; match=600; matchers=3", "dispatch")
            .run();
    Column waiting = JobColumns.of(Fixtures.index(schedule)).column("inWaiting");
    Queues.assertMean(
        Rows.values(Rows.all(waiting.size()), job -> waiting.number(job) / 1000),
        match + Queues.erlangC(workers, load) * match / (workers * (1 - load)));
  }

  @Test
  void stalerInformationHerdsJobsAndLengthensWaits() {
    List<Fixtures.Job> jobs = Queues.poisson(new Random(1), 5000, 20, 1200);
    List<Map<String, Double>> figures =
        Stream.of("0", "10 min", "2 h")
            .map(
                refresh ->
                    onSites(jobs, 8, 10)
                        .steps(INSTANT, "information; refresh=" + refresh, "rank", "dispatch")
                        .figures())
            .toList();
    assertThat(figures.stream().map(one -> one.get("meanWait")).toList())
        .isSorted()
        .doesNotHaveDuplicates();
    List<String> sites =
        onSites(spaced(50, 1, 9999), 4, 10)
            .steps(
                INSTANT,
                "information; refresh=1 h",
                "rank; rank=freeCores + (site == 's2')",
                "dispatch")
            .sites();
    assertThat(sites).containsOnly("s2");
  }

  @Test
  void aSiteThatSwallowsJobsDrawsThemAndARetryAvoidsIt() {
    Supplier<Trial> trial =
        () ->
            new Trial(1, spaced(20, 60, 600))
                .part("sound", "site; cores=20")
                .part("hole", "site; cores=21; swallows=10");
    assertThat(
            trial
                .get()
                .steps(INSTANT + "; shallowRetries=0", "rank; rank=freeCores", "dispatch")
                .figures())
        .containsEntry("successRate", 0.0);
    assertThat(trial.get().steps(INSTANT, "rank; rank=freeCores", "dispatch").figures())
        .containsEntry("successRate", 1.0)
        .containsEntry("meanRetries", 1.0)
        .containsEntry("meanOverhead", 10_000.0);
  }

  @Test
  void aJobIsAbortedWhenItsRequestOrItsProxyExpires() {
    Supplier<Trial> trial = () -> onSites(List.of(job(0, 100, 1), job(0, 100, 1)), 1, 1);
    // The second finds no free core at 0 and 60 s, and one at 120 s.
    assertThat(
            trial
                .get()
                .steps(
                    "wms; times=constant; submit=1; submitters=1; match=0; transfer=0; sandbox=0; retry=60",
                    "rank; requirements=freeCores > 0",
                    "dispatch")
                .starts())
        .containsExactly(1, 122);
    assertThat(
            trial
                .get()
                .steps(INSTANT + "; expiry=1 h", "rank; requirements=siteCores > 1", "dispatch")
                .reasons())
        .containsOnly("no site matched before its request expired");
    Trial expiring = trial.get().steps(INSTANT + "; renewed=false; proxy=150", "dispatch");
    assertThat(expiring.reasons()).containsExactly("ran to its end", "its proxy expired");
    assertThat(expiring.ends()).containsExactly(100, 150);
  }

  @Test
  void aUsersCancellationReachesTheJobInTheBroker() {
    assertThat(
            onSites(List.of(job(0, 100, 1)), 1, 1)
                .with(JobFields.WITHDRAWN, 30_000)
                .steps("wms; times=constant; match=60", "dispatch")
                .reasons())
        .containsExactly("cancelled by its user");
  }

  @Test
  void aRecordedJobGivesTheSameMeasuresAndTheStagesAreFittedToIt() throws IOException {
    Path log = Fixtures.shared("traces/glite/lb-events-one-job.ulm");
    // It was registered at 05:24:56, ran from 05:28:15, and was done at 05:43:28.
    Map<String, String> json =
        Cli.run(
                "simulate",
                log,
                "--policy",
                "recorded,glite",
                "--fit-wms",
                "--set",
                "policy.wms.times=constant",
                "--json")
            .json();
    for (int scenario = 0; scenario < 2; scenario++) {
      assertThat(Double.parseDouble(json.get("/scenarios/" + scenario + "/successRate")))
          .isEqualTo(1);
    }
    assertThat(Double.parseDouble(json.get("/scenarios/0/meanOverhead")))
        .isCloseTo(199, within(1.0));
    assertThat(Double.parseDouble(json.get("/scenarios/0/meanTurnaround")))
        .isCloseTo(1112, within(1.0));
    Map<String, String> fitted = StageFit.of(Fixtures.read(log).jobs());
    assertThat(
            Durations.parse(fitted.get("policy.wms.submit"))
                + Durations.parse(fitted.get("policy.wms.match")))
        .isCloseTo(28_000, within(1000L));
  }

  private static List<Integer> siteCores(String part) {
    // Site a ran 5 cores at once and did 2,400 core-seconds in 1,000 s, and b 2 cores and 1,600.
    return Trial.of(1, job(0, 800, 1), job(0, 400, 4), job(1000, 800, 2))
        .with(JobFields.SITE, "a", "a", "b")
        .part("log", part)
        .history()
        .sites()
        .stream()
        .map(GridHistory.Site::cores)
        .toList();
  }

  @Test
  void sitesAreSizedByTheirPeakByTheirWorkOrByATable(@TempDir Path folder) {
    assertThat(siteCores("sites")).containsExactly(5, 2);
    assertThat(siteCores("sites; utilisation=40")).containsExactly(6, 4);
    Path table =
        Fixtures.write(folder.resolve("sites.csv"), "Our sites\n\nSite;CPUs\nb;16\n;\nnew;8\n");
    assertThat(siteCores("sites; table=" + table)).containsExactly(5, 16, 8);
    Fixtures.write(table, "site;cores\na;1.200\nb;16,0\n");
    assertThat(siteCores("sites; table=" + table)).containsExactly(1200, 16);
    Fixtures.write(table, "site,cores\nb,16\nTotal,16\n");
    assertThatThrownBy(() -> siteCores("sites; table=" + table))
        .hasMessageContaining("row of totals");
    Fixtures.write(table, "site,cores\nb,16\nb,8\n");
    assertThatThrownBy(() -> siteCores("sites; table=" + table))
        .hasMessageContaining("each site needs one row");
  }

  @Test
  void everyJobOfLcgFindsASite() throws IOException {
    Map<String, String> json =
        Cli.run(
                "simulate",
                Fixtures.shared("traces/swf/LCG-2005-1.swf.gz"),
                "--sites",
                "--policy",
                "glite",
                "--json")
            .json();
    assertThat(json)
        .containsEntry(
            "/scenarios/0/jobs",
            Integer.toString(188_041 - Integer.parseInt(json.get("/scenarios/0/notReplayed"))))
        .containsEntry("/scenarios/0/successRate", "1");
    assertThat(json.values()).anyMatch(note -> note.startsWith("The sites' sizes are a guess"));
  }
}
