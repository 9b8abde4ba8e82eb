package org.schedwright.energy.internal.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.SingularMatrixException;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.regression.OLSMultipleLinearRegression;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.Unit;

/**
 * Fits each kind of node's watts to the recorded energy of the jobs that had their nodes alone. It
 * fits on the earlier half of them, and is judged on the later.
 */
final class WattsFit {
  static final String ID = "fitted-power";
  static final String REMARK = "remark";
  private static final int FEWEST = 10;

  /** No real node draws less at rest than this part of its full load. */
  private static final double LEAST_REST = 0.05;

  /** Recorded use must take this part off the error to be followed. */
  private static final double WORTH_IT = 0.1;

  private static final Map<JobTable, Map<Object, List<PartConfig>>> KNOWN =
      Collections.synchronizedMap(new WeakHashMap<>());

  /**
   * One job, for each of its nodes: the part of the cores and the number of GPUs that it held,
   * those times their use, and the watts.
   */
  private record Reading(
      double cores, double gpus, double coreLoad, double gpuLoad, double watts) {}

  private WattsFit() {}

  /** A part for each node group that has enough such jobs. Fails if none has. */
  static List<PartConfig> of(JobTable log, Machine machine) {
    if (!log.has(JobFields.ENERGY)) {
      throw new InputException(
          "The watts cannot be fitted: the log records no energy, as sacct's ConsumedEnergyRaw does.");
    }
    return KNOWN
        .computeIfAbsent(log, unseen -> new ConcurrentHashMap<>())
        .computeIfAbsent(
            machine.groups().stream()
                .map(group -> List.of(group.name(), kind(group), group.hosts()))
                .toList(),
            unseen -> fit(log, machine));
  }

  private static List<Object> kind(NodeGroup group) {
    return List.of(group.cores(), group.memory(), group.gpus(), group.gpuType());
  }

  private static List<PartConfig> fit(JobTable log, Machine machine) {
    List<NodeGroup> groups =
        machine.groups().isEmpty()
            ? List.of(new NodeGroup("", 1, 1, 0, 0, "", Set.of(), 1, false))
            : machine.groups();
    Map<List<Object>, List<Reading>> readings = readings(log, new SoleJobs(log, machine));
    List<PartConfig> parts =
        groups.stream()
            .filter(group -> readings.getOrDefault(kind(group), List.of()).size() >= FEWEST)
            .map(
                group ->
                    part(
                        group,
                        groups.stream()
                            .filter(other -> kind(other).equals(kind(group)))
                            .map(NodeGroup::name)
                            .collect(Collectors.joining(" and ")),
                        readings.getOrDefault(kind(group), List.of())))
            .toList();
    if (parts.isEmpty()) {
      throw new InputException(
          "The watts cannot be fitted: under "
              + FEWEST
              + " jobs with a recorded energy had their nodes alone. The log must name their nodes, or the platform its node groups.");
    }
    return parts;
  }

  private static Map<List<Object>, List<Reading>> readings(JobTable log, SoleJobs sole) {
    LongColumn energy = log.longs(JobFields.ENERGY);
    LongColumn runs = log.longs(JobFields.RUN);
    LongColumn gpus = log.longs(JobFields.GPUS);
    LongColumn cores = log.recordedCores();
    Use use = Use.of(log);
    Map<List<Object>, List<Reading>> readings = new HashMap<>();
    // A meter is read every few seconds, so a short job's figure is coarse.
    for (int job :
        Sorting.sorted(
            Rows.where(
                Rows.all(log.size()),
                row -> energy.number(row) > 0 && runs.get(row) >= Durations.MINUTE),
            log.longs(JobFields.SUBMIT)::get)) {
      sole.of(job)
          .ifPresent(
              place -> {
                double part =
                    Math.min(1, (double) cores.get(job) / place.nodes() / place.group().cores());
                double held =
                    place.group().gpus() == 0
                        ? 0
                        : (double) Math.max(0, gpus.get(job)) / place.nodes();
                readings
                    .computeIfAbsent(kind(place.group()), unseen -> new ArrayList<>())
                    .add(
                        new Reading(
                            part,
                            held,
                            part * use.ofCores(job),
                            held * use.ofGpus(job),
                            energy.number(job) * Durations.SECOND / runs.get(job) / place.nodes()));
              });
    }
    return readings;
  }

  private static double watts(Draw draw, Reading job) {
    return draw.resting()
        + (draw.followsUse()
            ? draw.working(job.coreLoad * draw.cores(), 1, job.gpuLoad, 1)
            : draw.working(job.cores * draw.cores(), 1, job.gpus, 1));
  }

  private static double error(Draw draw, List<Reading> jobs) {
    return jobs.stream().mapToDouble(job -> Math.abs(watts(draw, job) - job.watts)).sum()
        / jobs.stream().mapToDouble(Reading::watts).sum();
  }

  private static Draw draw(
      NodeGroup group, double idle, double busy, double gpuIdle, double gpu, boolean followsUse) {
    return new Draw(
        group.name(), 1, group.cores(), group.gpus(), 0, idle, busy, gpuIdle, gpu, 0, followsUse);
  }

  /** The assumed watts, all times one factor. It is for jobs that do not tell idle from busy. */
  private static Draw scaled(NodeGroup group, List<Reading> jobs) {
    DoubleFunction<Draw> times =
        factor ->
            draw(
                group,
                factor * group.cores() * Draw.ASSUMED_IDLE,
                factor * group.cores() * Draw.ASSUMED_BUSY,
                factor * Draw.ASSUMED_GPU_IDLE,
                factor * Draw.ASSUMED_GPU,
                false);
    return times.apply(
        StatUtils.percentile(
            jobs.stream().mapToDouble(job -> job.watts / watts(times.apply(1), job)).toArray(),
            50));
  }

  /** By least squares. Empty if the loads do not vary, or a figure comes out negative. */
  private static Optional<Draw> regressed(NodeGroup group, List<Reading> jobs, boolean followsUse) {
    var regression = new OLSMultipleLinearRegression(1e-6);
    try {
      regression.newSampleData(
          jobs.stream().mapToDouble(Reading::watts).toArray(),
          jobs.stream()
              .map(
                  job ->
                      Arrays.copyOf(
                          followsUse
                              ? new double[] {job.coreLoad, job.gpuLoad}
                              : new double[] {job.cores, job.gpus},
                          group.gpus() > 0 ? 2 : 1))
              .toArray(double[][]::new));
      double[] slopes = Arrays.copyOf(regression.estimateRegressionParameters(), 3);
      // At rest a node and its GPUs cannot be told apart, so they share that draw as we assume.
      double rest =
          slopes[0] / (group.cores() * Draw.ASSUMED_IDLE + group.gpus() * Draw.ASSUMED_GPU_IDLE);
      double idle = rest * group.cores() * Draw.ASSUMED_IDLE;
      double gpuIdle = rest * Draw.ASSUMED_GPU_IDLE;
      return Optional.of(
              draw(group, idle, idle + slopes[1], gpuIdle, gpuIdle + slopes[2], followsUse))
          .filter(
              found ->
                  StatUtils.min(slopes) >= 0 && slopes[0] > LEAST_REST * StatUtils.sum(slopes));
    } catch (SingularMatrixException e) {
      return Optional.empty();
    }
  }

  private static PartConfig part(NodeGroup group, String names, List<Reading> sole) {
    // Some sites record a share of the node for a job that holds a part of it, even if it is alone.
    List<Reading> whole = sole.stream().filter(job -> job.cores == 1).toList();
    List<Reading> all = whole.size() < FEWEST ? sole : whole;
    List<Reading> earlier = all.subList(0, all.size() / 2);
    List<Reading> later = all.subList(earlier.size(), all.size());
    Draw plain = scaled(group, earlier);
    Draw best =
        Stream.of(true, false)
            .flatMap(use -> regressed(group, earlier, use).stream())
            .filter(found -> error(found, earlier) < (1 - WORTH_IT) * error(plain, earlier))
            .min(Comparator.comparingDouble(found -> error(found, earlier)))
            .orElse(plain);
    String remark =
        "Fitted to "
            + Unit.count(earlier.size(), "job")
            + " that had their nodes alone, "
            + (names.isEmpty() ? "a core" : "a node of " + names)
            + " draws "
            + words(best.idle())
            + " idle and "
            + words(best.busy())
            + " busy"
            + (group.gpus() > 0 ? ", and a busy GPU " + words(best.gpu()) : "")
            + ". On "
            + Unit.count(later.size())
            + " later ones that is off by "
            + Unit.FRACTION.format(error(best, later), LogClock.UNDATED)
            + "."
            + (best == plain
                ? " They do not tell idle from busy, so that ratio is an assumption."
                : "");
    return new PartConfig(
        group.name(),
        new PluginConfig(
            ID,
            Map.of(
                "idle",
                Double.toString(best.idle()),
                "busy",
                Double.toString(best.busy()),
                "gpuIdle",
                Double.toString(best.gpuIdle()),
                "gpu",
                Double.toString(best.gpu()),
                "use",
                Boolean.toString(best.followsUse()),
                REMARK,
                remark)));
  }

  private static String words(double watts) {
    return Unit.NUMBER.format(watts, LogClock.UNDATED) + " W";
  }
}
