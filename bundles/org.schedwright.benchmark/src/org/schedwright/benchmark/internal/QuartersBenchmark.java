package org.schedwright.benchmark.internal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.learning.internal.study.LearnedSite;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.study.internal.api.OpenStudy;

/**
 * Learns half a year of each shared log, replays the next quarter's jobs without their waits, and
 * prints by what factor their mean wait is missed.
 */
public final class QuartersBenchmark {
  static final long QUARTER = 91 * 86_400L;
  static final List<String> LOGS =
      List.of(
          "swf/KTH-SP2-1996-2.1-cln",
          "swf/CTC-SP2-1996-3.1-cln",
          "swf/SDSC-BLUE-2000-4.2-cln",
          "swf/Sandia-Ross-2001-1.1-cln",
          "modern/theta-2022");
  private static final List<String> WAYS =
      List.of("calibrated", "plain", "last quarter", "plain + class");

  private final Path scratch;
  private final List<String> header;
  private final List<String[]> jobs;

  QuartersBenchmark(Path log, Path scratch) throws IOException {
    this.scratch = scratch;
    try (var in = new GZIPInputStream(Files.newInputStream(log))) {
      List<String> lines =
          new String(in.readAllBytes(), StandardCharsets.ISO_8859_1)
              .lines()
              .filter(line -> !line.isBlank())
              .toList();
      header = lines.stream().filter(line -> line.startsWith(";")).toList();
      jobs =
          lines.stream()
              .filter(line -> !line.startsWith(";"))
              .map(line -> line.strip().split("\\s+"))
              .toList();
    }
  }

  /** Arguments: the shared folder, a scratch folder, and perhaps a pattern for the logs' names. */
  public static void main(String[] args) throws IOException {
    List<double[]> all = new ArrayList<>();
    System.out.printf(
        "%-30s%9s%15s%15s%15s%15s%n",
        Stream.concat(Stream.of("Log", "Quarters"), WAYS.stream()).toArray());
    for (String log :
        LOGS.stream().filter(name -> args.length < 3 || name.matches(args[2])).toList()) {
      List<double[]> misses =
          new QuartersBenchmark(Path.of(args[0], "traces", log + ".swf.gz"), Path.of(args[1]))
              .quarters();
      print(log.replaceFirst(".*/", ""), misses);
      all.addAll(misses);
    }
    print("All", all);
  }

  private static void print(String name, List<double[]> misses) {
    Stream<Double> means =
        IntStream.range(0, WAYS.size())
            .mapToObj(
                way ->
                    Math.exp(
                        misses.stream().mapToDouble(one -> one[way]).average().orElse(Double.NaN)));
    System.out.printf(
        Locale.ROOT,
        "%-30s%9d%15.2f%15.2f%15.2f%15.2f%n",
        Stream.concat(Stream.of(name, misses.size()), means).toArray());
  }

  private static long submit(String[] job) {
    return Long.parseLong(job[1]);
  }

  /** The start of each quarter that has half a year before it. */
  long[] cuts() {
    LongSummaryStatistics times =
        jobs.stream().mapToLong(QuartersBenchmark::submit).summaryStatistics();
    return LongStream.iterate(
            times.getMin() + 2 * QUARTER,
            cut -> cut + QUARTER <= times.getMax() + 5 * 86_400,
            cut -> cut + QUARTER)
        .toArray();
  }

  private List<double[]> quarters() throws IOException {
    List<double[]> misses = new ArrayList<>();
    for (long cut : cuts()) {
      misses.add(quarter(cut));
    }
    return misses;
  }

  Path write(String name, long from, long to, boolean withWaits) throws IOException {
    Stream<String> lines =
        jobs.stream()
            .filter(job -> submit(job) >= from && submit(job) < to)
            .map(
                job ->
                    IntStream.range(0, job.length)
                        .mapToObj(i -> i == 2 && !withWaits ? "-1" : job[i])
                        .collect(Collectors.joining(" ")));
    return Files.write(
        scratch.resolve(name + ".swf"),
        Stream.concat(header.stream(), lines).toList(),
        StandardCharsets.ISO_8859_1);
  }

  /** For each way, the logarithm of the factor. */
  private double[] quarter(long cut) throws IOException {
    var schedwright = new Schedwright();
    Study study = schedwright.newStudy(write("before", cut - 2 * QUARTER, cut, true));
    new LearnedSite(schedwright.plugins(), study, study.isSizeGuessed(), Progress.NONE)
        .writeTo(study);
    ScenarioResult past = study.scenario(LearnedSite.PLAIN).run();
    OpenStudy.of(study)
        .replaceLog(List.of(write("after", cut, cut + QUARTER, false)), Progress.NONE);
    ScenarioResult plain = study.scenario(LearnedSite.PLAIN).run();
    double[] said = {
      meanWait(study.scenario(LearnedSite.CALIBRATED).run()),
      meanWait(plain),
      recorded(cut - QUARTER, cut),
      meanWait(plain) + usualShortfall(past, plain)
    };
    return Arrays.stream(said)
        .map(wait -> Math.abs(Math.log(Math.max(1, wait) / recorded(cut, cut + QUARTER))))
        .toArray();
  }

  private static double meanWait(ScenarioResult result) {
    return StatUtils.mean(Rows.values(result.index().started(), result.attempts()::waited));
  }

  private double recorded(long from, long to) {
    return Durations.SECOND
        * jobs.stream()
            .filter(
                job -> submit(job) >= from && submit(job) < to && Double.parseDouble(job[3]) > 0)
            .mapToDouble(job -> Double.parseDouble(job[2]))
            .filter(wait -> wait >= 0)
            .average()
            .orElseThrow();
  }

  /**
   * The simplest good rival: the past mean of record less replay, by classes of size and limit that
   * are four times apart.
   */
  private static double usualShortfall(ScenarioResult past, ScenarioResult next) {
    LongColumn starts = past.jobs().longs(JobFields.START);
    List<Integer> known =
        Arrays.stream(past.index().started())
            .filter(row -> !starts.isMissing(row))
            .boxed()
            .toList();
    ToDoubleFunction<Integer> shortfall = row -> starts.get(row) - past.attempts().start()[row];
    Map<List<Integer>, Double> means =
        known.stream()
            .collect(
                Collectors.groupingBy(
                    row -> classOf(past, row), Collectors.averagingDouble(shortfall)));
    double overall = known.stream().collect(Collectors.averagingDouble(shortfall));
    return StatUtils.mean(
        Rows.values(
            next.index().started(), row -> means.getOrDefault(classOf(next, row), overall)));
  }

  private static List<Integer> classOf(ScenarioResult result, int row) {
    return Stream.of(
            result.attempts().cores()[row],
            result.jobs().longs(JobFields.LIMIT).get(row) / Durations.MINUTE)
        .map(value -> (int) (Math.log(Math.max(1, value.doubleValue())) / Math.log(4)))
        .toList();
  }
}
