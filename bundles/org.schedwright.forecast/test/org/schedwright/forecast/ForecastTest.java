package org.schedwright.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.forecast.internal.Forecast;
import org.schedwright.forecast.internal.Situation;
import org.schedwright.forecast.internal.errors.Forecaster;
import org.schedwright.forecast.internal.futures.ForecastSite;
import org.schedwright.forecast.internal.futures.Past;
import org.schedwright.model.Progress;
import org.schedwright.study.Scenario;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;

/** Forecasts on queues that can be worked out by hand, and on real ones. */
class ForecastTest {
  private static final String HEADER =
      "JobID|User|Submit|Eligible|Start|End|Elapsed|Timelimit|State|ReqCPUS|Reason\n";

  @TempDir Path folder;

  /**
   * At 12:00 job 2 has run for 10 of the 30 minutes that its user's jobs take. Jobs 3 and 4 wait
   * for all four cores.
   */
  private Path small() {
    return Fixtures.write(
        folder.resolve("small.sacct"),
        HEADER
            + """
        1|ann|2025-01-06T08:00:00|2025-01-06T08:00:00|2025-01-06T08:00:00|2025-01-06T08:30:00|00:30:00|02:00:00|COMPLETED|4|None
        2|ann|2025-01-06T11:50:00|2025-01-06T11:50:00|2025-01-06T11:50:00|Unknown|00:10:00|02:00:00|RUNNING|4|None
        3|ann|2025-01-06T11:51:00|2025-01-06T11:51:00|Unknown|Unknown|00:00:00|02:00:00|PENDING|4|Resources
        4|<b>|2025-01-06T11:52:00|2025-01-06T11:52:00|Unknown|Unknown|00:00:00|02:00:00|PENDING|4|Priority
        5|bob|2025-01-06T11:53:00|Unknown|Unknown|Unknown|00:00:00|02:00:00|PENDING|1|JobHeldUser
        6|bob|2025-01-06T11:54:00|2025-01-06T11:54:00|Unknown|Unknown|00:00:00|02:00:00|PENDING|8|Resources
        """);
  }

  private static Cli forecast(Object... args) {
    return Cli.run(Stream.concat(Stream.of("forecast", "--json"), Stream.of(args)).toArray());
  }

  /** A value of each job, by its id. */
  private static Map<String, String> byJob(Cli run, String key) throws IOException {
    Map<String, String> json = run.json();
    return IntStream.iterate(0, row -> json.containsKey("/jobs/" + row + "/job"), row -> row + 1)
        .boxed()
        .collect(
            Collectors.toMap(
                row -> json.get("/jobs/" + row + "/job"),
                row -> json.get("/jobs/" + row + "/" + key)));
  }

  @Test
  void jobsRunAsLongAsTheirLikeAndThoseThatCannotRunGetNoDate() throws IOException {
    Cli run = forecast(small(), "--cores", 4);
    assertThat(byJob(run, "startsIn"))
        .isEqualTo(Map.of("3", "1200", "4", "3000", "5", "null", "6", "null"));
    assertThat(byJob(run, "byRequests")).containsEntry("3", "6600").containsEntry("4", "13800");
    assertThat(byJob(run, "reason").get("5")).contains("held", "JobHeldUser");
    assertThat(byJob(run, "reason").get("6")).contains("never run");
  }

  @Test
  void aStopKeepsBackTheJobsWhoseLimitReachesIntoIt() throws IOException {
    // Job 3 could start at 12:20 and job 4 at 12:50, but only the first would end by 14:30.
    assertThat(
            byJob(
                forecast(
                    small(), "--cores", 4, "--stop", "2025-01-06 14:30", "--stop-length", "1h"),
                "startsIn"))
        .containsEntry("3", "1200")
        .containsEntry("4", "12600");
  }

  @Test
  void aNarrowerShapeStartsBesideTheRunningJob() throws IOException {
    Map<String, String> json =
        forecast(small(), "--cores", 5, "--new", "cores=2,limit=10min").json();
    assertThat(json)
        .containsEntry("/shapes/1/shape", "1 core for 20 min")
        .containsEntry("/shapes/1/startsIn", "0");
    assertThat(json.get("/statement")).contains("ends soonest with 1 core for 20 min");
  }

  private static String listed(String id, int priority, String reason, String dependency) {
    return id
        + "|ann|a|p|normal|PENDING|2025-01-06T11:51:00|N/A|2:00:00|0:00|4|1|0|"
        + priority
        + "|"
        + reason
        + "|"
        + dependency
        + "|(null)|(null)||a|b\n";
  }

  @Test
  void aListingAddsPrioritiesAndDependenciesAndItsDisagreementsAreTold() throws IOException {
    Path listing =
        Fixtures.write(
            folder.resolve("q.txt"),
            listed("3", 10, "Priority", "(null)")
                + listed("4", 20, "Resources", "(null)")
                + listed("7_[1-2]", 99, "Dependency", "afterok:3(unfulfilled)")
                + listed("1", 5, "Priority", "(null)"));
    Cli run = forecast(small(), "--cores", 4, "--queue", listing);
    assertThat(byJob(run, "startsIn"))
        .containsEntry("4", "1200")
        .containsEntry("3", "3000")
        .containsEntry("7_1", "4800")
        .doesNotContainKey("1");
    assertThat(run.err())
        .contains(
            "in the listing but not in the log",
            "not in the listing, so kept",
            "further on by the log");
  }

  @Test
  void theJsonOfSqueueGivesTheSame() throws IOException {
    String job =
        "{\"job_id\":%d,\"job_state\":[\"PENDING\"],\"nodes\":\"\",\"submit_time\":{\"set\":true,\"infinite\":false,\"number\":1736164260},\"time_limit\":{\"set\":true,\"infinite\":false,\"number\":120},\"priority\":{\"set\":true,\"number\":%d}}";
    Path listing =
        Fixtures.write(
            folder.resolve("q.json"),
            "{\"jobs\":[" + job.formatted(3, 10) + "," + job.formatted(4, 20) + "]}");
    assertThat(byJob(forecast(small(), "--cores", 4, "--queue", listing), "startsIn"))
        .containsEntry("4", "1200")
        .containsEntry("3", "3000");
    assertThat(
            forecast(
                    small(),
                    "--queue",
                    Fixtures.write(listing, "JOBID PARTITION NAME USER ST TIME NODES\n"))
                .err())
        .contains("default output", "squeue --all -O");
  }

  @Test
  void thePageKeepsNamesAsTextOrLeavesThemOut() {
    Path page = folder.resolve("queue.html");
    forecast(small(), "--cores", 4, "--html", page, "--names");
    assertThat(page)
        .content(StandardCharsets.UTF_8)
        .contains("&lt;b&gt;", "2025-01-06 12:20", "ann")
        .doesNotContain("<b>", "src=");
    forecast(small(), "--cores", 4, "--html", page, "--names", "--anonymise");
    assertThat(page)
        .content(StandardCharsets.UTF_8)
        .contains("user-1")
        .doesNotContain(">ann", "bob");
  }

  /**
   * All that happens after the moment is drawn anew: later jobs, and the starts and ends that are
   * still to come.
   */
  @Test
  void nothingAfterNowIsSeen() throws IOException {
    long now = 40 * 86_400;
    List<String> outputs = new ArrayList<>();
    for (int future = 0; future < 2; future++) {
      var past = new Random(1);
      var later = new Random(future + 7);
      var log = new StringBuilder();
      for (long job = 1, submit = 0;
          submit < now * 3 / 2;
          job++, submit += (submit > now ? later : past).nextInt(2400)) {
        Random own = submit > now ? later : past;
        long wait = own.nextInt(30_000);
        long run = 1 + own.nextInt(20_000);
        int cores = 1 + own.nextInt(submit > now ? 64 : 8);
        wait += submit + wait > now ? later.nextInt(9000) : 0;
        run += submit + wait + run > now ? later.nextInt(9000) : 0;
        log.append(
            "%d %d %d %d %d -1 -1 %5$d 30000 -1 1 %d 1 -1 1 -1 -1 -1\n"
                .formatted(job, submit, wait, run, cores, 1 + own.nextInt(5)));
      }
      Cli run =
          forecast(
              Fixtures.write(folder.resolve(future + ".swf"), log.toString()),
              "--now",
              "40d",
              "--futures",
              10,
              "--set",
              "policy.predictor=last-two");
      assertThat(byJob(run, "startsIn")).hasSizeGreaterThan(5);
      outputs.add(run.out());
    }
    assertThat(outputs.get(0)).isEqualTo(outputs.get(1)).contains("past moments");
  }

  @Test
  void onARealLogItBeatsTheRequestsAndItsIntervalsHold() throws IOException {
    Map<String, String> json =
        forecast(Fixtures.shared("traces/swf/KTH-SP2-1996-2.1-cln.swf.gz"), "--backtest").json();
    assertThat(Double.parseDouble(json.get("/backtest/medianError")))
        .isLessThan(Double.parseDouble(json.get("/backtest/byRequestsError")));
    assertThat(Double.parseDouble(json.get("/backtest/coverage"))).isBetween(0.72, 0.88);
  }

  /**
   * The recording has what squeue --start said, as time|job|start. Only the jobs that Slurm gave a
   * date are compared.
   */
  @ParameterizedTest
  @ValueSource(strings = {"gpu-a", "gpu-b"})
  void itBeatsSlurmsOwnEstimates(String name) throws IOException {
    Path folder = Fixtures.ROOT.resolve("bundles/org.schedwright.tests/fixtures/slurm");
    Study study =
        new Schedwright(Fixtures.PLUGINS).newStudy(folder.resolve(name + "/jobs.sacct.gz"));
    study.readSite(List.of(folder.resolve(name + ".slurm.conf"), folder.resolve(name)));
    Scenario site = study.addScenario("slurm");
    Past past = Past.of(study.log(Progress.NONE).jobs());
    ForecastSite model =
        ForecastSite.of(
            Fixtures.PLUGINS,
            past,
            site.machine(Progress.NONE),
            site.policy().orElseThrow(),
            false,
            past.lastEvent(),
            Progress.NONE);
    var forecaster = new Forecaster(model);
    var ours = new DescriptiveStatistics();
    var slurms = new DescriptiveStatistics();
    Map<Long, Map<String, Long>> estimates =
        new TreeMap<>(estimates(folder.resolve(name + ".starts.gz")));
    List<Long> moments = List.copyOf(estimates.keySet());
    estimates.keySet().removeIf(now -> moments.indexOf(now) % 3 > 0);
    estimates.forEach(
        (now, starts) ->
            new Forecast(
                    model, now, 10, forecaster.correction(now, 2, Progress.NONE), Progress.NONE)
                .entries().stream()
                    .filter(
                        entry ->
                            starts.containsKey(past.jobs.id(entry.job()))
                                && past.start[entry.job()] != Past.NEVER
                                && !Double.isNaN(entry.band().median()))
                    .forEach(
                        entry -> {
                          ours.addValue(
                              Math.abs(now + entry.band().median() - past.start[entry.job()]));
                          slurms.addValue(
                              Math.abs(
                                  starts.get(past.jobs.id(entry.job())) - past.start[entry.job()]));
                        }));

    assertThat(ours.getN()).isGreaterThan(30);
    assertThat(ours.getPercentile(50)).isLessThan(slurms.getPercentile(50));
  }

  private static Map<Long, Map<String, Long>> estimates(Path file) throws IOException {
    try (var in = new GZIPInputStream(Files.newInputStream(file))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .map(line -> line.split("\\|"))
          .filter(cells -> !cells[2].equals("N/A"))
          .collect(
              Collectors.groupingBy(
                  cells -> 1000 * Long.parseLong(cells[0]),
                  Collectors.toMap(
                      cells -> cells[1],
                      cells -> Instant.parse(cells[2] + "Z").toEpochMilli(),
                      (a, b) -> a)));
    }
  }

  /** 80% of some 150 outcomes has a standard error of 3.3 points, so three of those make 10. */
  @Test
  void theIntervalOfANewJobHoldsFourStartsInFive() {
    Study study =
        new Schedwright(Fixtures.PLUGINS)
            .newStudy(Fixtures.shared("traces/swf/KTH-SP2-1996-2.1-cln.swf.gz"));
    Situation site =
        Situation.of(
            Fixtures.PLUGINS, study, study.addScenario("easy"), "200 d", "", Progress.NONE);
    assertThat(
            new Forecaster(site.model())
                .correctionOnArrival(site.now(), Progress.NONE)
                .backtest()
                .coverage())
        .isCloseTo(0.8, within(0.1));
  }
}
