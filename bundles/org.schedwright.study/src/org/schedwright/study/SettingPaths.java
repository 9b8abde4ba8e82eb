package org.schedwright.study;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.Setting;
import org.schedwright.study.internal.platform.MachineSpec;
import org.schedwright.study.internal.workload.ScaleArrivals;

/** The paths and declarations of the settings that every scenario has. */
public final class SettingPaths {
  public static final String WORKLOAD = "workload";
  public static final String LOAD = "workload.load";
  public static final String PLATFORM = "platform";
  public static final String CORES = "platform.cores";
  public static final String GRACE = "platform.grace";
  public static final String POLICY = "policy";
  public static final String PREDICTOR = "policy.predictor";
  public static final String CONTRACT = "contract.";
  public static final String WAIT_BOUND = "waitBound";

  /** The value of {@link #POLICY} that stands for the log's own record. */
  public static final String RECORDED = "recorded";

  public static final String METRICS = "metrics.";
  public static final Setting<Integer> SEED =
      Setting.integer("seed", "Seed", 1, 0, Integer.MAX_VALUE)
          .usually(1, 100)
          .help("The source of all chance in the simulation.");
  public static final Setting<Long> WARM_UP =
      margin(
          "warmUp",
          "Warm-up",
          "Jobs that arrive this soon after the first run, but are left out of the metrics.");
  public static final Setting<Long> COOL_DOWN =
      margin(
          "coolDown",
          "Cool-down",
          "Jobs that arrive this close to the last run, but are left out of the metrics.");
  public static final Setting<Double> LOAD_FACTOR = ScaleArrivals.factor("load", "Load");

  private SettingPaths() {}

  private static Setting<Long> margin(String key, String label, String help) {
    return Setting.duration(key, label, 0, 0, Durations.MAX)
        .usually(0, 30 * Durations.DAY)
        .help(help);
  }

  /** The settings that belong to no plug-in, by path. */
  public static SortedMap<String, Setting<?>> common() {
    return new TreeMap<>(
        Map.of(
            CORES,
            coresSetting(1),
            GRACE,
            MachineSpec.GRACE,
            LOAD,
            LOAD_FACTOR,
            SEED.key(),
            SEED,
            METRICS + WARM_UP.key(),
            WARM_UP,
            METRICS + COOL_DOWN.key(),
            COOL_DOWN));
  }

  /** The machine's size, with a slider from half to twice the given one. */
  public static Setting<Integer> coresSetting(int usual) {
    return Setting.integer("cores", "Cores", Math.max(1, usual), 1, 1_000_000_000)
        .usually(Math.max(1, usual / 2), Math.min(1e9, 2.0 * Math.max(2, usual)))
        .help("The size of the machine. Node groups are scaled to come near it.");
  }
}
