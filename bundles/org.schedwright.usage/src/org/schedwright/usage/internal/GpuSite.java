package org.schedwright.usage.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.ExponentialDistribution;
import org.apache.commons.math3.random.RandomGenerator;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.JobTableBuilder;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.simulator.RandomStreams;
import org.schedwright.study.Example;
import org.schedwright.study.Generator;
import org.schedwright.traces.Log;

/**
 * Our own model of a small site with GPUs: five accounts, each with one kind of work and its own
 * way of wasting.
 */
public final class GpuSite extends AbstractPlugin implements Generator {
  private static final Setting<Integer> DAYS =
      Setting.integer("days", "Length", 42, 1, 3650)
          .usually(7, 120)
          .unit("days")
          .help("How long jobs keep arriving.");
  private static final long GIB = 1L << 30;
  private static final int USERS = 4;

  /**
   * An account's jobs. The rate is in bursts a day, and the use is the part of its cores and GPUs
   * that a job keeps busy.
   */
  private record Work(
      String account,
      double rate,
      int burst,
      int cores,
      int gpus,
      int gibPerCore,
      double hours,
      double use) {}

  private static final List<Work> WORK =
      List.of(
          new Work("vision", 2.2, 5, 8, 1, 8, 7, 0.85),
          new Work("language", 1.1, 1, 32, 4, 8, 14, 0.9),
          new Work("folding", 1.6, 4, 30, 1, 4, 3, 0.4),
          new Work("climate", 3.5, 2, 128, 0, 2, 8, 0.95),
          new Work("genomics", 4, 12, 16, 0, 6, 2.5, 0.35));

  /** The example that replays it. */
  public static final class Sample extends Example {
    public Sample() {
      super(
          "gpus", "A site with GPUs", "Who uses the GPUs, who wastes them, and what to buy next.");
    }

    @Override
    public int listPosition() {
      return 5;
    }
  }

  public GpuSite() {
    super(
        "gpu-site",
        "GPU site",
        "Makes up the log of a site with 24 CPU nodes and 8 of four GPUs.",
        SEED,
        DAYS);
  }

  @Override
  public Log generate(Settings settings, Progress progress) {
    RandomGenerator random = RandomStreams.of(settings.get(SEED), id());
    var jobs = new JobTableBuilder();
    for (Work work : WORK) {
      var gaps = new ExponentialDistribution(random, Durations.DAY / work.rate);
      for (double time = gaps.sample();
          time < settings.get(DAYS) * Durations.DAY;
          time += gaps.sample()) {
        int user = (int) (USERS * StrictMath.pow(random.nextDouble(), 2));
        double hours = work.hours * StrictMath.exp(0.6 * random.nextGaussian());
        for (int task = random.nextInt(2 * work.burst - 1); task >= 0; task--) {
          add(
              jobs,
              work,
              user,
              Durations.floorToSecond((long) time),
              Math.min(47, hours * (0.7 + 0.6 * random.nextDouble())),
              random);
        }
      }
    }
    JobTable all = jobs.build(CLOCK);
    JobTable sorted =
        all.select(Sorting.sorted(Rows.all(all.size()), all.longs(JobFields.SUBMIT)::get));
    return new Log(
        id(),
        sorted.with(LongColumn.of(JobFields.NUMBER, sorted.size(), row -> row + 1L)),
        32 * 64,
        false,
        Map.of("Origin", "generated from seed " + settings.get(SEED)),
        List.of());
  }

  private static void add(
      JobTableBuilder jobs,
      Work work,
      int user,
      long submit,
      double hours,
      RandomGenerator random) {
    int row = jobs.addRow();
    long run = Durations.runTime(hours * Durations.HOUR);
    double use = work.use * (1 - 0.3 * random.nextDouble());
    Map.of(
            JobFields.SUBMIT,
            CLOCK.origin() + submit,
            JobFields.RUN,
            run,
            JobFields.LIMIT,
            Math.min(48, 12 * (1 + (long) (hours / 6))) * Durations.HOUR,
            JobFields.CORES,
            (long) work.cores,
            JobFields.NODES,
            (work.cores + 63L) / 64,
            JobFields.GPUS,
            (long) work.gpus,
            JobFields.MEMORY,
            work.gibPerCore * GIB,
            JobFields.USED_MEMORY,
            (long) (work.gibPerCore * GIB * use * 0.7),
            JobFields.CPU_TIME,
            (long) (run * use),
            JobFields.GPU_USE,
            work.gpus == 0 ? LongColumn.MISSING : Math.round(100 * use))
        .entrySet()
        .stream()
        .sorted(Comparator.comparing(entry -> entry.getKey().id()))
        .forEach(entry -> jobs.longs(entry.getKey()).set(row, entry.getValue()));
    jobs.texts(JobFields.USER).set(row, work.account.substring(0, 3) + (user + 1));
    jobs.texts(JobFields.ACCOUNT).set(row, work.account);
    Stream.of(JobFields.PARTITION, JobFields.QUEUE)
        .forEach(field -> jobs.texts(field).set(row, work.gpus > 0 ? "gpu" : "cpu"));
    jobs.texts(JobFields.STATE)
        .set(row, random.nextDouble() < 0.06 ? JobFields.FAILED : JobFields.COMPLETED);
  }
}
