package org.schedwright.learning.internal.replay;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.FastMath;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.study.PartKind;

/**
 * The wait that no rule explains, for jobs that the log did not have: by their size and time limit,
 * times the square of the recent load.
 */
public final class UsualHolds {
  private static final String ID = "usual-hold";

  /** A class of size, or of time limit, is four times the one before. */
  private static final long SHORTEST = 15 * Durations.MINUTE;

  private static final List<String> LIMITS = List.of("15min", "1h", "4h", "16h", "64h");
  private static final int SIZES = 16;
  private static final int CLASSES = LIMITS.size() + 1;

  /** A class counts as having so many further jobs of the usual wait. */
  private static final double PRIOR = 30;

  /**
   * Sites change, so the level follows the last weeks. The differences between classes last longer.
   */
  private static final double LEVEL_HALF_LIFE = 30.0 * Durations.DAY;

  private static final double CLASS_HALF_LIFE = 100.0 * Durations.DAY;

  private static final Setting<Integer> CORES =
      Setting.integer("cores", "From cores", 1, 1, Integer.MAX_VALUE)
          .help("It is for jobs of so many cores, and under four times as many.");
  private static final Setting<Boolean> GPUS =
      Setting.flag("gpus", "With GPUs", false)
          .help("It is for jobs with GPUs, and not for those without.");
  private static final List<Setting<Long>> HOLDS =
      Stream.concat(
              LIMITS.stream().map(limit -> hold("upTo" + limit, "Limit up to " + limit)),
              Stream.of(hold("longer", "Longer limit")))
          .toList();

  /** A row of the table. */
  public static final class Part extends AbstractPlugin implements PartKind {
    public Part() {
      super(
          ID,
          "Typical delay",
          "How long later jobs of one size are held, for the wait that no rule explains.",
          Stream.concat(Stream.of(CORES, GPUS), HOLDS.stream()).toArray(Setting<?>[]::new));
    }

    @Override
    public Paths paths() {
      return Paths.NONE;
    }

    @Override
    public boolean onlyDescribes() {
      return true;
    }
  }

  private final JobTable jobs;
  private final int[] rows;
  private final int[] classes;

  /** By row, the square of the load on its arrival. */
  private final double[] pressure;

  /** On the last arrival. */
  public final double lastLoad;

  /** The load is that before the first job. */
  public UsualHolds(JobTable jobs, int cores, double load) {
    this.jobs = jobs;
    LongColumn arrivals = jobs.arrivals();
    rows =
        Sorting.sorted(
            Rows.where(Rows.all(jobs.size()), job -> !arrivals.isMissing(job)), arrivals::get);
    classes = IntStream.range(0, jobs.size()).map(this::classOf).toArray();
    double[] loads = RecentLoad.onArrival(jobs, cores, load);
    pressure = Arrays.stream(loads).map(one -> one * one).toArray();
    lastLoad = rows.length == 0 ? load : loads[rows[rows.length - 1]];
  }

  private static Setting<Long> hold(String key, String label) {
    return Setting.duration(key, label, 0, 0, Durations.MAX)
        .help("The fitted delay on a machine that has lately been full.");
  }

  private static int row(long cores, boolean gpus) {
    return (gpus ? SIZES : 0)
        + Math.min(SIZES - 1, (Long.SIZE - 1 - Long.numberOfLeadingZeros(Math.max(1, cores))) / 2);
  }

  private int classOf(int job) {
    LongColumn limits = jobs.longs(JobFields.LIMIT);
    long limit = limits.isMissing(job) ? jobs.longs(JobFields.RUN).get(job) : limits.get(job);
    int column = 0;
    while (column < LIMITS.size() && limit > SHORTEST << 2 * column) {
      column++;
    }
    return CLASSES
            * row(jobs.longs(JobFields.CORES).get(job), jobs.longs(JobFields.GPUS).get(job) > 0)
        + column;
  }

  /**
   * From how much longer than in a replay each job waited, or NaN. There are none if the replay
   * waits long enough.
   */
  public List<PartConfig> fit(IntToDoubleFunction shortfall, int cores) {
    int[] known = Rows.where(rows, job -> !Double.isNaN(shortfall.applyAsDouble(job)));
    double[] longer = new double[2 * SIZES * CLASSES];
    double[] pressed = new double[longer.length];
    IntToDoubleFunction slow = fading(CLASS_HALF_LIFE);
    for (int job : known) {
      longer[classes[job]] += slow.applyAsDouble(job) * Math.max(0, shortfall.applyAsDouble(job));
      pressed[classes[job]] += slow.applyAsDouble(job) * pressure[job];
    }
    double mean = StatUtils.sum(longer) / StatUtils.sum(pressed);
    double[] shape =
        IntStream.range(0, longer.length)
            .mapToDouble(i -> (longer[i] + PRIOR * mean) / (pressed[i] + PRIOR))
            .toArray();
    IntToDoubleFunction quick = fading(LEVEL_HALF_LIFE);
    double level =
        StatUtils.sum(
                Rows.values(known, job -> quick.applyAsDouble(job) * shortfall.applyAsDouble(job)))
            / StatUtils.sum(
                Rows.values(
                    known, job -> quick.applyAsDouble(job) * pressure[job] * shape[classes[job]]));
    List<Boolean> kinds =
        Arrays.stream(classes).anyMatch(one -> one >= SIZES * CLASSES)
            ? List.of(false, true)
            : List.of(false);
    return !(level > 0)
        ? List.of()
        : kinds.stream()
            .flatMap(
                gpus ->
                    IntStream.rangeClosed(0, row(cores, false))
                        .mapToObj(
                            size ->
                                part(
                                    1 << 2 * size,
                                    gpus,
                                    column ->
                                        level
                                            * shape[CLASSES * row(1 << 2 * size, gpus) + column])))
            .toList();
  }

  private IntToDoubleFunction fading(double halfLife) {
    LongColumn arrivals = jobs.arrivals();
    long last = jobs.lastSubmit();
    return job -> FastMath.pow(2, (arrivals.get(job) - last) / halfLife);
  }

  private static PartConfig part(int cores, boolean gpus, IntToDoubleFunction holds) {
    Map<String, String> settings =
        new HashMap<>(
            Map.of(CORES.key(), Integer.toString(cores), GPUS.key(), Boolean.toString(gpus)));
    IntStream.range(0, CLASSES)
        .forEach(
            column ->
                settings.put(
                    HOLDS.get(column).key(),
                    Durations.exact(
                        Durations.floorToSecond(
                            (long) Math.min(Durations.MAX, holds.applyAsDouble(column))))));
    return new PartConfig(
        cores + " to " + (4L * cores - 1) + " cores" + (gpus ? " with GPUs" : ""),
        new PluginConfig(ID, settings));
  }

  public static boolean areIn(Machine machine) {
    return !machine.parts(ID).isEmpty();
  }

  /** By row, in milliseconds. A size that the table lacks goes by the row before it. */
  public long[] by(List<PartConfig> parts) {
    long[][] table = new long[2 * SIZES][CLASSES];
    parts.stream()
        .filter(part -> part.kind().equals(ID))
        .sorted(Comparator.comparingInt(part -> row(part.read(CORES), part.read(GPUS))))
        .forEach(
            part ->
                Arrays.fill(
                    table,
                    row(part.read(CORES), part.read(GPUS)),
                    table.length,
                    HOLDS.stream().mapToLong(part::read).toArray()));
    return IntStream.range(0, jobs.size())
        .mapToLong(
            job ->
                Durations.floorToSecond(
                    (long) (pressure[job] * table[classes[job] / CLASSES][classes[job] % CLASSES])))
        .toArray();
  }
}
