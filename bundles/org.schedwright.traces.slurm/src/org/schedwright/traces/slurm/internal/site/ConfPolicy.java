package org.schedwright.traces.slurm.internal.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.PluginConfig;

/** Policy steps from a slurm.conf, and back. */
final class ConfPolicy {
  private static final String PRIORITY = "multifactor";
  private static final String BACKFILL = "slurm-backfill";
  private static final String DISPATCH = "dispatch";
  private static final String PREEMPT = "preempt";
  private static final String LIMITS = "site-limits";
  private static final String SLEEP = "power-down";
  static final String KEPT = "slurm-settings";
  static final String ENFORCE = "AccountingStorageEnforce";
  static final String RESET = "PriorityUsageResetPeriod";

  /** How Slurm writes a value. */
  private enum Form {
    PLAIN,
    SECONDS,
    MINUTES,
    TIME
  }

  /** The list that a key belongs to, if any. */
  private enum Home {
    TOP,
    SchedulerParameters,
    PriorityWeightTRES
  }

  /** A key of Slurm's that is one setting of ours. */
  private record Knob(Home home, String key, String step, String setting, Form form) {
    String read(Parameters from) {
      return switch (form) {
        case PLAIN -> Long.toString(from.signed(key));
        case SECONDS -> Durations.exact(from.whole(0, key) * Durations.SECOND);
        case MINUTES ->
            Durations.exact(
                (from.time(key, 0) + Durations.MINUTE - 1) / Durations.MINUTE * Durations.MINUTE);
        case TIME ->
            Durations.exact(
                Math.max(setting.equals("maxAge") ? Durations.SECOND : 0, from.time(key, 0)));
      };
    }

    String write(String value) {
      long seconds = form == Form.PLAIN ? 0 : Durations.parse(value) / Durations.SECOND;
      return key
          + "="
          + switch (form) {
            case PLAIN -> Long.toString(Math.round(Double.parseDouble(value)));
            case SECONDS -> Long.toString(seconds);
            case MINUTES -> Long.toString((seconds + 59) / 60);
            case TIME ->
                String.format(
                    Locale.ROOT,
                    "%d-%02d:%02d:%02d",
                    seconds / 86_400,
                    seconds / 3600 % 24,
                    seconds / 60 % 60,
                    seconds % 60);
          };
    }
  }

  private static final List<Knob> KNOBS =
      List.of(
          new Knob(Home.TOP, "PriorityWeightAge", PRIORITY, "age", Form.PLAIN),
          new Knob(Home.TOP, "PriorityWeightFairshare", PRIORITY, "fairshare", Form.PLAIN),
          new Knob(Home.TOP, "PriorityWeightJobSize", PRIORITY, "size", Form.PLAIN),
          new Knob(Home.TOP, "PriorityWeightPartition", PRIORITY, "partition", Form.PLAIN),
          new Knob(Home.TOP, "PriorityWeightQOS", PRIORITY, "qos", Form.PLAIN),
          new Knob(Home.TOP, "PriorityMaxAge", PRIORITY, "maxAge", Form.TIME),
          new Knob(Home.TOP, "PriorityDecayHalfLife", PRIORITY, "halfLife", Form.TIME),
          new Knob(Home.TOP, "PriorityCalcPeriod", PRIORITY, "period", Form.MINUTES),
          new Knob(Home.TOP, "FairShareDampeningFactor", PRIORITY, "dampening", Form.PLAIN),
          new Knob(Home.TOP, "PreemptExemptTime", PREEMPT, "exempt", Form.TIME),
          new Knob(Home.TOP, "SuspendTime", SLEEP, "after", Form.SECONDS),
          new Knob(Home.TOP, "ResumeTimeout", SLEEP, "boot", Form.SECONDS),
          new Knob(Home.TOP, "SuspendTimeout", SLEEP, "shutdown", Form.SECONDS),
          new Knob(Home.PriorityWeightTRES, "CPU", PRIORITY, "cores", Form.PLAIN),
          new Knob(Home.PriorityWeightTRES, "Mem", PRIORITY, "memory", Form.PLAIN),
          new Knob(Home.PriorityWeightTRES, "GRES/gpu", PRIORITY, "gpus", Form.PLAIN),
          new Knob(Home.SchedulerParameters, "batch_sched_delay", DISPATCH, "pause", Form.SECONDS),
          new Knob(Home.SchedulerParameters, "default_queue_depth", DISPATCH, "depth", Form.PLAIN),
          new Knob(Home.SchedulerParameters, "sched_interval", DISPATCH, "full", Form.SECONDS),
          new Knob(
              Home.SchedulerParameters, "bf_max_job_part", BACKFILL, "perPartition", Form.PLAIN),
          new Knob(
              Home.SchedulerParameters, "bf_max_job_array_resv", BACKFILL, "perArray", Form.PLAIN),
          new Knob(Home.SchedulerParameters, "bf_interval", BACKFILL, "interval", Form.SECONDS),
          new Knob(Home.SchedulerParameters, "bf_window", BACKFILL, "window", Form.MINUTES),
          new Knob(Home.SchedulerParameters, "bf_resolution", BACKFILL, "resolution", Form.SECONDS),
          new Knob(Home.SchedulerParameters, "bf_max_job_test", BACKFILL, "tested", Form.PLAIN),
          new Knob(
              Home.SchedulerParameters, "bf_job_part_count_reserve", BACKFILL, "depth", Form.PLAIN),
          new Knob(Home.SchedulerParameters, "bf_max_job_user", BACKFILL, "perUser", Form.PLAIN));

  private static final Map<String, String> MODES =
      Map.of("CANCEL", "cancelled", "REQUEUE", "requeued", "SUSPEND", "suspended");

  /** Where 0 means "no bound" to us, Slurm needs its own extreme. */
  private static final Map<String, String> EXTREMES =
      Map.of(
          "bf_interval=0",
          "bf_interval=1",
          "bf_max_job_array_resv=0",
          "bf_max_job_array_resv=1000",
          "default_queue_depth=0",
          "default_queue_depth=1000000",
          "bf_window=0",
          "bf_window=43200",
          "bf_max_job_test=0",
          "bf_max_job_test=1000000");

  private ConfPolicy() {}

  /** The nodes are those that are never powered down. */
  static List<PluginConfig> read(SlurmConf conf, String awake, Consumer<String> notModelled) {
    Parameters top = conf.global;
    Parameters flags = Parameters.ofList(top.get("PriorityFlags"));
    Parameters scheduler = Parameters.ofList(top.get(Home.SchedulerParameters.name()));
    // Weights of raw amounts, and fractions of a weight, have no counterpart.
    boolean tres =
        !top.contains("PriorityFlags", "no_normal")
            && !top.get(Home.PriorityWeightTRES.name()).contains(".");
    Parameters weights = Parameters.ofList(top.get(Home.PriorityWeightTRES.name()));
    Map<Home, Parameters> homes =
        Map.of(
            Home.TOP,
            top,
            Home.SchedulerParameters,
            scheduler,
            Home.PriorityWeightTRES,
            tres ? weights : new Parameters());
    List<PluginConfig> steps =
        stack(top, flags, scheduler, awake).stream().map(step -> tuned(step, homes)).toList();
    // Partitions have these.
    List<String> modelled =
        Stream.of("MAX_TRES", "MAX_TRES_GRES")
            .filter(flags::has)
            .map(flag -> "PriorityFlags=" + flag)
            .toList();
    List<String> others =
        Stream.of(
                flags.unused("PriorityFlags="),
                scheduler.unused("SchedulerParameters="),
                weights.unused("PriorityWeightTRES="))
            .flatMap(lines -> lines)
            .toList();
    others.forEach(notModelled);

    String kept =
        Stream.concat(
                Stream.concat(others.stream(), modelled.stream()),
                Stream.of(ENFORCE, "AccountingStorageTRES")
                    .filter(key -> !top.get(key).isEmpty())
                    .map(key -> key + "=" + top.get(key)))
            .collect(Collectors.joining(" "));
    return kept.isEmpty()
        ? steps
        : Stream.concat(Stream.of(PluginConfig.of(KEPT).with("lines", kept)), steps.stream())
            .toList();
  }

  private static List<PluginConfig> stack(
      Parameters top, Parameters flags, Parameters scheduler, String awake) {
    List<PluginConfig> steps = new ArrayList<>(List.of(priority(top, flags)));
    if (top.get(ENFORCE).matches("(?i).*(limits|safe|all).*")) {
      steps.add(
          top.has("PriorityCalcPeriod")
              ? PluginConfig.of(LIMITS)
                  .with("period", Durations.exact(top.time("PriorityCalcPeriod", 0)))
              : PluginConfig.of(LIMITS));
    }
    Stream.of(top.get("Licenses"))
        .filter(list -> !list.isEmpty())
        .forEach(list -> steps.add(PluginConfig.of("licences").with("counts", list)));
    steps.addAll(List.of(PluginConfig.of("throttle"), PluginConfig.of("components")));
    powerSaving(top, awake).forEach(steps::add);
    steps.add(PluginConfig.of("place").with("fit", "consecutive"));
    String by = top.contains("PreemptType", "qos") ? "qos" : "partition";
    if (top.get("PreemptType").matches("(?i).*(qos|partition_prio)")) {
      MODES.keySet().stream()
          .sorted()
          .filter(mode -> top.contains("PreemptMode", mode.toLowerCase(Locale.ROOT)))
          .findFirst()
          .ifPresent(
              mode ->
                  steps.add(
                      PluginConfig.of(PREEMPT)
                          .with("by", by)
                          .with("action", MODES.getOrDefault(mode, ""))));
    }
    steps.add(PluginConfig.of(DISPATCH).with("pause", "3 s").with("depth", "100"));
    if (!top.contains("SchedulerType", "builtin") && !scheduler.get("bf_interval").equals("-1")) {
      boolean recent = top.get("SLURM_VERSION").matches("(24\\.11|2[5-9]\\.|[3-9]\\d\\.).*");
      steps.add(
          recent ? PluginConfig.of(BACKFILL).with("roundsUp", "true") : PluginConfig.of(BACKFILL));
    }
    return steps;
  }

  /** Slurm only bounds a boot, so the bound stands for it. */
  private static Stream<PluginConfig> powerSaving(Parameters top, String awake) {
    return !top.get("SuspendTime").matches("\\d+")
        ? Stream.empty()
        : Stream.of(PluginConfig.of(SLEEP).with("boot", "1 min").with("except", awake));
  }

  private static PluginConfig priority(Parameters top, Parameters flags) {
    PluginConfig priority = PluginConfig.of(PRIORITY);
    if (top.contains("PriorityType", "basic")) {
      return priority;
    }
    boolean small = top.isYes("PriorityFavorSmall");
    priority =
        top.get(RESET).matches("(?i)daily|(week|month|quarter|year)ly")
            ? priority.with("reset", top.get(RESET).toLowerCase(Locale.ROOT))
            : priority;
    String favour = small ? "small" : "large";
    return priority
        .with("algorithm", flags.has("NO_FAIR_TREE") ? "classic" : "fair-tree")
        .with("favour", !small && flags.has("SMALL_RELATIVE_TO_TIME") ? "wide-and-short" : favour);
  }

  private static PluginConfig tuned(PluginConfig step, Map<Home, Parameters> homes) {
    PluginConfig tuned = step;
    boolean basic = step.id().equals(PRIORITY) && step.settings().isEmpty();
    for (Knob knob : KNOBS) {
      Parameters home = Objects.requireNonNull(homes.get(knob.home));
      if (!basic && knob.step.equals(step.id()) && home.has(knob.key)) {
        tuned = tuned.with(knob.setting, knob.read(home));
      }
    }
    return tuned;
  }

  static String write(List<PluginConfig> steps) {
    var lines = new ConfLines();
    lines.add(
        "SchedulerType=sched/"
            + (steps.stream()
                    .anyMatch(step -> step.id().matches("backfill|conservative|" + BACKFILL))
                ? "backfill"
                : "builtin"));
    for (PluginConfig step : steps) {
      List<String> own =
          LimitSteps.hasCounterpart(step)
              ? List.of()
              : lines(step.id(), key -> step.settings().getOrDefault(key, ""));
      own.forEach(lines::add);
      boolean said = own.stream().noneMatch(line -> line.startsWith("# Slurm has no"));
      KNOBS.stream()
          .filter(
              knob ->
                  said
                      && knob.step.equals(step.id().equals("backfill") ? BACKFILL : step.id())
                      && step.settings().containsKey(knob.setting))
          .forEach(
              knob -> {
                String pair = knob.write(step.settings().getOrDefault(knob.setting, ""));
                lines.add(
                    (knob.home == Home.TOP ? "" : knob.home + "=")
                        + EXTREMES.getOrDefault(pair, pair));
              });
    }
    return lines.finish(
        steps.stream()
            .anyMatch(step -> step.id().equals(LIMITS) || LimitSteps.hasCounterpart(step)));
  }

  /** What the knobs do not say of a step. */
  private static List<String> lines(String step, UnaryOperator<String> setting) {
    List<String> nothing =
        List.of("# Slurm has no counterpart of \"" + step + "\" as it is set here.");
    return switch (step) {
      case PRIORITY -> priorityLines(setting);
      case "order" ->
          setting.apply("by").equals("submit") ? List.of("PriorityType=priority/basic") : nothing;
      case KEPT ->
          Stream.of(StringUtils.split(setting.apply("lines")))
              .filter(line -> line.matches("\\w+=.+"))
              .toList();
      case PREEMPT -> setting.apply("by").equals("formula") ? nothing : preemptionLines(setting);
      case SLEEP ->
          Stream.of(
                  "# Powering down also needs a SuspendProgram and a ResumeProgram.",
                  "SuspendExcNodes=" + setting.apply("except").replaceAll("[^\\w.:,\\[\\]-]", ""))
              .filter(line -> !line.endsWith("="))
              .toList();
      case "place" -> setting.apply("fit").equals("consecutive") ? List.of() : nothing;
      case "backfill", "conservative" ->
          List.of(
              "# Only near \""
                  + step
                  + "\": Slurm backfills in queue order, and reserves whole nodes anew in each"
                  + " pass.");
      case BACKFILL, DISPATCH, LIMITS, "throttle", "components", "licences" ->
          Stream.of(
                  setting.apply("counts").isEmpty()
                      ? ""
                      : "Licenses=" + setting.apply("counts").replaceAll("[^\\w@:,.-]", ""))
              .filter(line -> !line.isEmpty())
              .toList();
      default -> nothing;
    };
  }

  private static List<String> priorityLines(UnaryOperator<String> setting) {
    return Stream.of(
            "PriorityType=priority/multifactor",
            "PriorityFavorSmall=" + (setting.apply("favour").equals("small") ? "YES" : "NO"),
            setting.apply("reset").matches("|never")
                ? ""
                : RESET + "=" + setting.apply("reset").toUpperCase(Locale.ROOT),
            setting.apply("algorithm").equals("classic") ? "PriorityFlags=NO_FAIR_TREE" : "",
            setting.apply("favour").equals("wide-and-short")
                ? "PriorityFlags=SMALL_RELATIVE_TO_TIME"
                : "")
        .filter(line -> !line.isEmpty())
        .toList();
  }

  private static List<String> preemptionLines(UnaryOperator<String> setting) {
    String mode =
        MODES.keySet().stream()
            .filter(key -> setting.apply("action").equals(MODES.get(key)))
            .findFirst()
            .orElseThrow();
    return List.of(
        "PreemptType=preempt/" + (setting.apply("by").equals("qos") ? "qos" : "partition_prio"),
        "PreemptMode=" + mode + (mode.equals("SUSPEND") ? ",GANG" : ""));
  }
}
