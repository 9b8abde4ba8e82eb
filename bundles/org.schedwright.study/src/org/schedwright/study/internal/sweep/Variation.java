package org.schedwright.study.internal.sweep;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.Setting;
import org.schedwright.simulator.RandomStreams;
import org.schedwright.study.SettingValue;
import org.schedwright.study.internal.settings.ScenarioSettings;

/**
 * How a scenario is repeated. A draw is a set of overrides, so any one can be looked at by itself.
 */
public record Variation(int count, String by, long shake) {
  public static final Setting<Integer> COUNT =
      Setting.integer("repeats", "Repeats", 1, 1, 10_000)
          .help("With more than one, figures are means with 95% intervals.");
  public static final Setting<String> BY =
      Setting.choice("vary", "with", List.of("shake", "weeks", "seeds"))
          .help(
              "Shaken submit times show the schedule's own chaos; resampled weeks, what another log like this might give; new seeds, the chance in generated jobs, failures and brokers.");
  public static final Setting<Long> SHAKE =
      Setting.duration("shake", "by", Durations.MINUTE, Durations.SECOND, Durations.WEEK)
          .help("Each job is submitted up to this much earlier or later.");

  static final String SOURCE_SEED = "workload.source.seed";

  public static Variation of(Map<String, String> texts) {
    return new Variation(COUNT.read(texts), BY.read(texts), SHAKE.read(texts));
  }

  Variation atLeast(int least) {
    return new Variation(Math.max(count, least), by, shake);
  }

  public boolean resamples() {
    return by.equals("weeks");
  }

  /**
   * Draws count from 0. A single run is the scenario as it stands. Every way has new seeds for the
   * simulation, or a seed's luck would pass for a merit.
   *
   * @param newJobs true if generated jobs are drawn anew, whatever the way
   */
  Map<String, String> overrides(int draw, ScenarioSettings scenario, boolean newJobs) {
    if (count == 1) {
      return Map.of();
    }
    Map<String, String> overrides = new HashMap<>();
    Stream.of("seed", SOURCE_SEED)
        .limit(newJobs || by.equals("seeds") ? 2 : 1)
        .flatMap(path -> scenario.find(path).stream())
        .forEach(slot -> overrides.put(slot.path(), seed(slot, draw)));
    // A transform that makes jobs up draws them anew too.
    scenario.slots().stream()
        .filter(
            slot ->
                slot.path().matches("workload\\.[^.]+\\.seed")
                    && !slot.path().equals(SOURCE_SEED)
                    && isInUse(scenario, slot))
        .forEach(slot -> overrides.put(slot.path(), seed(slot, draw)));
    String number = Integer.toString(draw + 1);
    if (by.equals("shake")) {
      overrides.putAll(
          Map.of("workload.shake.by", Durations.exact(shake), "workload.shake.draw", number));
    } else if (resamples()) {
      overrides.put("workload.resample.draw", number);
    }
    return overrides;
  }

  private static boolean isInUse(ScenarioSettings scenario, SettingValue seed) {
    return scenario.isValid()
        && scenario.spec().run().workload().transforms().stream()
            .anyMatch(step -> seed.path().equals("workload." + step.config().id() + ".seed"));
  }

  /** Scattered, so that neighbouring seeds share no draws. */
  private static String seed(SettingValue own, int draw) {
    return draw == 0
        ? own.value()
        : Integer.toString(
            (int)
                (Integer.MAX_VALUE
                    * RandomStreams.uniform(own.value().hashCode() * 0x1_0000_0001L, draw)));
  }

  public String describe() {
    return switch (by) {
      case "shake" -> "submit times shaken by up to " + Durations.format(shake);
      case "weeks" -> "resampled weeks";
      default -> "new seeds";
    };
  }
}
