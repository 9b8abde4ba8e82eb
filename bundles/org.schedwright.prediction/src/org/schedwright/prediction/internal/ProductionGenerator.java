package org.schedwright.prediction.internal;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.ExponentialDistribution;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.apache.commons.math3.random.RandomGenerator;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.JobTableBuilder;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.RandomStreams;
import org.schedwright.study.Generator;
import org.schedwright.traces.Log;

/**
 * Our own model of a physics production, with the job attributes of ILCDIRAC. Every figure in it is
 * made up.
 */
public final class ProductionGenerator extends AbstractPlugin implements Generator {

  private static final Setting<Integer> BATCHES =
      Setting.integer("batches", "Batches", 400, 1, 100_000)
          .usually(50, 2000)
          .help("Each has 10 to 70 jobs of one application, version and detector model.");
  private static final Setting<Long> PAUSE =
      Setting.duration("pause", "Between batches", Durations.HOUR, Durations.SECOND, Durations.DAY)
          .help("The mean of an exponential time.");
  private static final Setting<Integer> SITES =
      Setting.integer("sites", "Sites", 6, 1, 1000)
          .usually(1, 40)
          .help("The first gets the most jobs, and the last is half as fast as it.");

  private static final List<String> APPLICATIONS =
      List.of("Whizard", "Mokka", "SLIC", "Marlin", "LCSIM");
  private static final double[] SECONDS_PER_EVENT = {2, 60, 45, 15, 8};
  private static final Field APPLICATION = extra("application", "Application", Unit.TEXT);
  private static final Field VERSION = extra("version", "Version", Unit.TEXT);
  private static final Field MODEL = extra("detectorModel", "Detector model", Unit.TEXT);
  private static final Field EVENTS = extra("events", "Events", Unit.COUNT);
  private static final long LIMIT = 2 * Durations.DAY;

  public ProductionGenerator() {
    super(
        "production",
        "Physics production",
        "Makes up one-core grid jobs whose run time is in proportion to their number of events.",
        SEED,
        BATCHES,
        PAUSE,
        SITES);
  }

  private static Field extra(String id, String label, Unit unit) {
    return new Field(id, label, unit, "What the job was asked to do.");
  }

  @Override
  public int listPosition() {
    return 10;
  }

  @Override
  public Log generate(Settings settings, Progress progress) {
    RandomGenerator random = RandomStreams.of(settings.get(SEED), "workload");
    var pauses = new ExponentialDistribution(random, settings.get(PAUSE));
    var sites = new ZipfDistribution(random, settings.get(SITES), 0.7);
    var jobs = new JobTableBuilder();
    long time = CLOCK.origin();
    for (int batch = 0, batches = settings.get(BATCHES); batch < batches; batch++) {
      progress.report((double) batch / batches);
      time += Durations.runTime(pauses.sample());
      addBatch(jobs, time, random, sites);
    }
    JobTable table = jobs.build(CLOCK);
    double work =
        IntStream.range(0, table.size()).mapToDouble(table.longs(JobFields.RUN)::number).sum();
    return new Log(
        id(),
        table,
        (int) Math.ceil(work / (time - CLOCK.origin()) / 0.8),
        false,
        Map.of("Origin", "generated from seed " + settings.get(SEED)),
        List.of());
  }

  private static void addBatch(
      JobTableBuilder jobs, long time, RandomGenerator random, ZipfDistribution sites) {
    int application = random.nextInt(APPLICATIONS.size());
    int version = random.nextInt(3);
    int model = random.nextInt(3);
    int user = random.nextInt(8);
    double perEvent =
        SECONDS_PER_EVENT[application]
            * (1 - 0.15 * version)
            * (1 + 0.4 * model)
            * Durations.SECOND;
    double usualEvents = 100 * StrictMath.exp(0.7 * random.nextGaussian());
    for (int left = 10 + random.nextInt(61); left > 0; left--) {
      int row = jobs.addRow();
      int site = sites.sample();
      long events =
          Math.max(1, Math.round(usualEvents * StrictMath.exp(0.5 * random.nextGaussian())));
      double pace = 1 + (site - 1.0) / Math.max(1, sites.getNumberOfElements() - 1);
      jobs.longs(JobFields.NUMBER).set(row, row + 1L);
      jobs.longs(JobFields.SUBMIT).set(row, time);
      jobs.longs(JobFields.RUN)
          .set(
              row,
              Durations.runTime(
                  Math.min(
                      LIMIT,
                      events * perEvent * pace * StrictMath.exp(0.08 * random.nextGaussian()))));
      jobs.longs(JobFields.LIMIT).set(row, LIMIT);
      jobs.longs(JobFields.CORES).set(row, 1);
      jobs.texts(JobFields.USER).set(row, "u" + (user + 1));
      jobs.texts(JobFields.SITE).set(row, "site" + site);
      jobs.texts(APPLICATION).set(row, APPLICATIONS.get(application));
      jobs.texts(VERSION).set(row, "v" + (version + 1));
      jobs.texts(MODEL).set(row, "model" + (model + 1));
      jobs.longs(EVENTS).set(row, events);
    }
  }
}
