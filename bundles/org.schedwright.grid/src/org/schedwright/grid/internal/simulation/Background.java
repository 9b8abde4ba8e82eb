package org.schedwright.grid.internal.simulation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.ResourceItem;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.RandomStreams;

/**
 * The local work on each site's nodes, and what it does to a job. The part of a run that needs an
 * item goes at 1 − load of its pace. No weight of a broker enters here.
 */
final class Background {
  /** A load holds for this long. */
  static final long SLOT = 15 * Durations.MINUTE;

  private static final double MOST = 0.95;
  private static final int ITEMS = ResourceItem.values().length;
  private static final int SLOTS_PER_DAY = (int) (Durations.DAY / SLOT);

  /** Highest at 14:00, and a seventh of that at 2:00. */
  private static final double[] DAILY =
      IntStream.range(0, SLOTS_PER_DAY)
          .mapToDouble(
              slot ->
                  1
                      + 0.75
                          * StrictMath.cos(
                              2 * Math.PI * (slot * SLOT - 14 * Durations.HOUR) / Durations.DAY))
          .toArray();

  private record Source(GridLayout.Load load, double scale, long stream) {}

  private final List<Source[]> sources = new ArrayList<>();
  private final double[] meanNeeds = new double[ITEMS];
  private final List<IntToDoubleFunction> needs = new ArrayList<>();
  private final long opening;
  private final long zoneOffset;

  Background(GridLayout layout, JobTable workload, long seed, long opening) {
    this.opening = opening;
    zoneOffset = workload.clock().local(opening).getOffset().getTotalSeconds() * Durations.SECOND;
    for (GridLayout.Member site : layout.sites()) {
      sources.add(
          layout.loads().stream()
              .filter(load -> load.sites().isEmpty() || load.sites().contains(site.name()))
              .map(
                  load -> {
                    var random = RandomStreams.of(seed, load.item() + " load at " + sources.size());
                    return new Source(
                        load, 1 + load.spread() * (2 * random.nextDouble() - 1), random.nextLong());
                  })
              .toArray(Source[]::new));
    }
    layout
        .loads()
        .forEach(
            load ->
                meanNeeds[load.item().ordinal()] =
                    Math.max(meanNeeds[load.item().ordinal()], load.need()));
    Stream.of(ResourceItem.values()).forEach(item -> needs.add(need(item, workload, seed)));
  }

  /**
   * From a column such as diskNeed, or the CPU time over the run time, or else uniform about the
   * mean.
   */
  private IntToDoubleFunction need(ResourceItem item, JobTable workload, long seed) {
    LongColumn cpu = workload.longs(JobFields.CPU_TIME);
    LongColumn run = workload.longs(JobFields.RUN);
    IntToDoubleFunction logged =
        workload.columns().stream()
            .filter(column -> column.field().id().equalsIgnoreCase(item.id() + "Need"))
            .findFirst()
            .<IntToDoubleFunction>map(column -> column::number)
            .orElse(
                job -> item == ResourceItem.CPU ? cpu.number(job) / run.number(job) : Double.NaN);
    long stream = RandomStreams.of(seed, item + " need").nextLong();
    double mean = meanNeeds[item.ordinal()];
    return job -> {
      double given = logged.applyAsDouble(job);
      return Double.isNaN(given)
          ? mean + Math.min(mean, 1 - mean) * (2 * RandomStreams.uniform(stream, job) - 1)
          : Math.max(0, Math.min(1, given));
    };
  }

  boolean affects(int site) {
    return sources.get(site).length > 0;
  }

  /** Fills in the load of each item. */
  void loads(int site, long time, double[] loads) {
    Arrays.fill(loads, 0);
    long slot = Math.floorDiv(time, SLOT);
    for (Source source : sources.get(site)) {
      int item = source.load.item().ordinal();
      loads[item] = Math.min(MOST, loads[item] + source.scale * level(source, slot));
    }
  }

  private double level(Source source, long slot) {
    GridLayout.Load load = source.load;
    return switch (load.pattern()) {
      case CONSTANT -> load.level();
      case DAILY -> load.level() * DAILY[Math.floorMod(slot + zoneOffset / SLOT, SLOTS_PER_DAY)];
      case RANDOM ->
          2
              * load.level()
              * RandomStreams.uniform(source.stream, Math.floorDiv(slot * SLOT, Durations.HOUR));
      case TABLE -> {
        long since = Math.max(0, slot * SLOT - opening);
        Map.Entry<Long, Double> entry =
            load.table().floorEntry(load.repeat() == 0 ? since : since % load.repeat());
        yield entry == null ? 0 : entry.getValue();
      }
    };
  }

  private static double stretch(double[] needs, double[] loads) {
    double stretch = 1;
    for (int item = 0; item < ITEMS; item++) {
      stretch += needs[item] * loads[item] / (1 - loads[item]);
    }
    return stretch;
  }

  /** How long so much undisturbed work takes from a start. */
  double duration(int site, int job, long start, double work) {
    double[] own = needs.stream().mapToDouble(need -> need.applyAsDouble(job)).toArray();
    double[] loads = new double[ITEMS];
    double left = work;
    for (long time = start; ; ) {
      loads(site, time, loads);
      double stretch = stretch(own, loads);
      long end = (Math.floorDiv(time, SLOT) + 1) * SLOT;
      if (left * stretch <= end - time) {
        return time - start + left * stretch;
      }
      left -= (end - time) / stretch;
      time = end;
    }
  }

  /** The pace of the mean job, sampled evenly up to a time. */
  double meanPace(int site, long until) {
    double[] loads = new double[ITEMS];
    int samples = 997;
    return IntStream.range(0, samples)
        .mapToDouble(
            sample -> {
              loads(site, opening + (until - opening) * sample / samples, loads);
              return 1 / stretch(meanNeeds, loads);
            })
        .average()
        .orElse(1);
  }
}
