package org.schedwright.grid.internal.platform;

import java.util.List;
import java.util.Map;
import org.apache.commons.math3.distribution.ExponentialDistribution;
import org.apache.commons.math3.random.RandomGenerator;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTableBuilder;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.RandomStreams;
import org.schedwright.study.Generator;
import org.schedwright.traces.Log;

/** Our own model of an application that sends a grid batches of like jobs. */
public final class BatchGenerator extends AbstractPlugin implements Generator {

  private static final Setting<Integer> JOBS =
      Setting.integer("jobs", "Jobs", 20_000, 1, 10_000_000)
          .usually(1000, 100_000)
          .help("In all batches together.");
  private static final Setting<Integer> SIZE =
      Setting.integer("size", "Batch size", 50, 1, 1_000_000)
          .usually(1, 500)
          .unit("jobs")
          .help("They are submitted at once, as one array with one data set.");
  private static final Setting<Double> RATE =
      Setting.number("rate", "Jobs per hour", 400, 0.01, 1e7)
          .usually(50, 3000)
          .help("Batches arrive at random, at the rate that gives this mean.");
  private static final Setting<Long> RUN =
      Setting.duration(
              "run", "Mean run time", 30 * Durations.MINUTE, Durations.SECOND, Durations.WEEK)
          .usually(Durations.MINUTE, 6 * Durations.HOUR)
          .help("Each batch has a typical run time about this, and its jobs vary about that.");
  private static final Setting<Boolean> CHAINED =
      Setting.flag("chained", "In two stages", false)
          .help("Each job of a batch's second half depends on one of its first.");
  private static final int USERS = 12;

  public BatchGenerator() {
    super(
        "batches",
        "Batches of grid jobs",
        "Makes up batches of one-core jobs, each of one user and group.",
        SEED,
        JOBS,
        SIZE,
        RATE,
        RUN,
        CHAINED);
  }

  @Override
  public int listPosition() {
    return 30;
  }

  @Override
  public Log generate(Settings settings, Progress progress) {
    RandomGenerator random = RandomStreams.of(settings.get(SEED), "workload");
    int size = settings.get(SIZE);
    int count = settings.get(JOBS);
    boolean chained = settings.get(CHAINED) && size > 1;
    var pauses = new ExponentialDistribution(random, size * Durations.HOUR / settings.get(RATE));
    var jobs = new JobTableBuilder();
    double time = CLOCK.origin();
    for (int batch = 1; jobs.size() < count; batch++) {
      progress.report((double) jobs.size() / count);
      int user = random.nextInt(USERS);
      double typical = settings.get(RUN) * meanOne(random, 0.5);
      for (int task = 0; task < size && jobs.size() < count; task++) {
        int row = jobs.addRow();
        long limit = Durations.runTime(4 * typical);
        jobs.longs(JobFields.NUMBER).set(row, row + 1L);
        jobs.longs(JobFields.SUBMIT).set(row, (long) (time / Durations.SECOND) * Durations.SECOND);
        jobs.longs(JobFields.RUN)
            .set(row, Math.min(limit, Durations.runTime(typical * meanOne(random, 0.3))));
        jobs.longs(JobFields.LIMIT).set(row, limit);
        jobs.longs(JobFields.CORES).set(row, 1);
        jobs.longs(JobFields.PRECEDING)
            .set(
                row, chained && task >= size - size / 2 ? row + 1L - size / 2 : LongColumn.MISSING);
        jobs.texts(JobFields.USER).set(row, "u" + (user + 1));
        jobs.texts(JobFields.GROUP).set(row, "g" + (user / 2 + 1));
        jobs.texts(JobFields.QUEUE).set(row, typical < settings.get(RUN) / 2.0 ? "short" : "long");
        jobs.texts(JobFields.ARRAY).set(row, "batch" + batch);
      }
      time += pauses.sample();
    }
    return new Log(
        id(),
        jobs.build(CLOCK),
        (int) Math.ceil(settings.get(RATE) * settings.get(RUN) / Durations.HOUR / 0.8),
        false,
        Map.of("Origin", "generated from seed " + settings.get(SEED)),
        List.of());
  }

  /** Log-normal. */
  private static double meanOne(RandomGenerator random, double sigma) {
    return StrictMath.exp(sigma * random.nextGaussian() - sigma * sigma / 2);
  }
}
