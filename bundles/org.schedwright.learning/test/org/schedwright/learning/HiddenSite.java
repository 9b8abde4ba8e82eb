package org.schedwright.learning;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.random.RandomGenerator;
import org.schedwright.model.Durations;
import org.schedwright.model.Span;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.Rows;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.study.Generator;
import org.schedwright.study.Scenario;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;

/**
 * A seeded site with known rules. Its schedule is written as a bare log, which names none of them.
 */
final class HiddenSite {
  static final int CORES = 256;
  private static final int WEEKS = 16;
  private static final int USERS = 24;
  private static final long ORIGIN = 1_704_067_200;
  private static final int[] LIMITS = {
    1800, 3600, 4 * 3600, 8 * 3600, 12 * 3600, 24 * 3600, 48 * 3600
  };

  final List<Span> stops = new ArrayList<>();
  final List<PluginConfig> ceilings = new ArrayList<>();
  final Scenario truth;
  final Path log;

  private final RandomGenerator random;

  /** Submit time, run time, cores, limit, user, queue and group. Times are seconds. */
  private final List<long[]> jobs = new ArrayList<>();

  private final Optional<Mechanism> mechanism;

  /** Without rules, it is plain EASY. */
  HiddenSite(Schedwright schedwright, int seed, boolean ruled, Path folder) throws IOException {
    this(schedwright, seed, ruled, Optional.empty(), folder);
  }

  HiddenSite(
      Schedwright schedwright, int seed, boolean ruled, Optional<Mechanism> mechanism, Path folder)
      throws IOException {
    this.mechanism = mechanism;
    random = new MersenneTwister(seed);
    submit(0.58 + 0.14 * random.nextDouble());
    List<long[]> sent =
        mechanism.map(hidden -> hidden.sent(jobs, new MersenneTwister(-seed))).orElse(jobs);
    Study study =
        schedwright.newStudy(write(folder.resolve("sent" + seed + ".swf"), sent, job -> -1));
    truth = study.addScenario("easy");
    if (ruled) {
      plant(study, seed);
    }
    log = write(folder.resolve("site" + seed + ".swf"), jobs, waits(CORES));
  }

  /** In seconds, of the jobs that the log shows, on a machine of some size. */
  private IntToLongFunction waits(int cores) {
    Scenario sized = truth.copy("sized").set("platform.cores", Integer.toString(cores));
    mechanism.ifPresent(hidden -> sized.apply(hidden.change(cores)));
    Attempts ran = sized.run().attempts();
    sized.remove();
    return job -> ran.start()[job] / Durations.SECOND - ORIGIN - jobs.get(job)[0];
  }

  /** In seconds. */
  double meanWait(int cores) {
    return IntStream.range(0, jobs.size()).mapToLong(waits(cores)).average().orElseThrow();
  }

  /** The jobs of some weeks, with their recorded waits or without. */
  Path part(Path file, int fromWeek, int toWeek, boolean withWaits) throws IOException {
    int[] rows =
        Rows.where(
            Rows.all(jobs.size()),
            job ->
                jobs.get(job)[0] / (7 * 86_400) >= fromWeek
                    && jobs.get(job)[0] / (7 * 86_400) < toWeek);
    IntToLongFunction waits = waits(CORES);
    return write(
        file,
        Arrays.stream(rows).mapToObj(jobs::get).toList(),
        row -> withWaits ? waits.applyAsLong(rows[row]) : -1);
  }

  /** Users differ in how much they send, and send batches of like jobs. */
  private void submit(double load) {
    for (double work = 0; work < load * CORES * WEEKS * 7 * 86_400; ) {
      int user = (int) (USERS * Math.pow(random.nextDouble(), 2));
      long time =
          86_400L * random.nextInt(7 * WEEKS)
              + Math.floorMod((long) (3600 * (14 + 5 * random.nextGaussian())), 86_400);
      int cores = 1 << random.nextInt(7);
      int limit = LIMITS[random.nextInt(LIMITS.length)];
      int queue = 1 + random.nextInt(3);
      for (int count = random.nextInt(4) > 0 ? 1 : 2 + random.nextInt(14); count > 0; count--) {
        long run = Math.max(10, (long) (limit * Math.pow(random.nextDouble(), 1.5)));
        time += random.nextInt(60);
        jobs.add(new long[] {time, run, cores, limit, user + 1, queue, -1});
        work += run * cores;
      }
    }
    jobs.sort(Comparator.comparingLong(job -> job[0]));
  }

  private void plant(Study study, int seed) {
    for (int day = 5 + random.nextInt(20);
        seed % 5 != 0 && day < 7 * WEEKS - 3;
        day += 20 + random.nextInt(15)) {
      long from = ORIGIN * Durations.SECOND + day * Durations.DAY + 8 * Durations.HOUR;
      stops.add(new Span(from, from + (4 + random.nextInt(20)) * Durations.HOUR));
      study.addPart(
          new PartConfig(
              "stop" + day,
              PluginConfig.of("maintenance")
                  .with("from", Generator.CLOCK.format(from))
                  .with("length", Durations.exact(stops.get(stops.size() - 1).length()))));
    }
    PluginConfig limit = PluginConfig.of("limit");
    if (seed % 4 != 0) {
      ceilings.add(
          seed % 2 == 0
              ? limit
                  .with("per", "user")
                  .with("cores", Integer.toString(64 + 32 * random.nextInt(3)))
              : limit.with("per", "user").with("jobs", Integer.toString(3 + random.nextInt(4))));
    }
    if (seed % 3 != 0) {
      ceilings.add(
          (seed % 3 == 1
              ? limit.with("per", "machine").with("longer", "12 h").with("cores", "176")
              : limit.with("per", "queue").with("only", "3").with("cores", "96")));
    }
    List<PluginConfig> steps = new ArrayList<>(truth.policy().orElseThrow().steps());
    steps.addAll(1, ceilings);
    if (seed % 6 == 0 || seed % 7 == 0) {
      steps.set(
          0,
          PluginConfig.of("formula")
              .with(
                  "priority",
                  seed % 7 == 0 ? "wait + 200000 * fairshare" : "wait + 86400 * (queue == '1')"));
    }
    truth.usePolicy("true", new PolicyConfig(steps, PolicyConfig.REQUEST));
  }

  private static Path write(Path file, List<long[]> jobs, IntToLongFunction waits)
      throws IOException {
    Stream<String> lines =
        IntStream.range(0, jobs.size())
            .mapToObj(
                i -> {
                  long[] job = jobs.get(i);
                  return "%d %d %d %d %d -1 -1 %5$d %d -1 1 %d %d -1 %d -1 -1 -1"
                      .formatted(
                          i + 1,
                          job[0],
                          waits.applyAsLong(i),
                          job[1],
                          job[2],
                          job[3],
                          job[4],
                          job[6],
                          job[5]);
                });
    return Files.write(
        file,
        Stream.concat(
                Stream.of(
                    "; MaxProcs: " + CORES, "; UnixStartTime: " + ORIGIN, "; TimeZoneString: UTC"),
                lines)
            .toList());
  }
}
