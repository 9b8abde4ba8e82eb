package org.schedwright.learning.internal.study;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.learning.internal.replay.Learned;
import org.schedwright.learning.internal.replay.PremisePart;
import org.schedwright.learning.internal.search.Slowdown;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;

/** One explanation of the record. Those that fit it about as well may still differ on a change. */
enum Rival {
  /** What no rule explains is a delay of its own, as it was learned. */
  HOLDS(FitPart.WITH_HOLDS),

  /** It shrinks and grows with the rest of the wait. */
  RULES(FitPart.BY_RULES),

  /**
   * Jobs that seem to wait for each other were kept apart by something else, which a change may
   * lift.
   */
  UNCHAINED(FitPart.UNCHAINED),

  /** It is capacity that the log does not show. */
  SLOWDOWN(FitPart.SLOWED),

  /**
   * A ceiling on a class of jobs is really some cores kept free for the others, so it grows with
   * the machine.
   */
  RESERVE(FitPart.BY_RULES);

  /** Its mean wait on the site as learned. */
  final Setting<Long> base;

  Rival(Setting<Long> base) {
    this.base = base;
  }

  /** Those that may differ on a result. */
  static List<Rival> of(ScenarioResult result) {
    PartConfig fit = FitPart.in(result.schedule()).orElseThrow();
    return Stream.of(values())
        .filter(
            rival ->
                switch (rival) {
                  case HOLDS, RULES -> true;
                  case SLOWDOWN, UNCHAINED -> fit.read(rival.base) > 0;
                  case RESERVE -> !grown(result).equals(result.origin().steps());
                })
        .toList();
  }

  /** The scenario under this explanation. */
  ScenarioResult replay(ScenarioResult result, Progress progress) {
    PluginConfig own = result.origin().transform(Learned.ID).orElseThrow();
    // The same settings are spelt alike, so that a scenario which has them is not run again.
    Map<String, String> settings = new HashMap<>(own.settings());
    settings.compute(Learned.HOLDS.key(), (key, value) -> this == HOLDS ? "true" : null);
    settings.computeIfPresent(
        Learned.CHAINS.key(), (key, value) -> this == UNCHAINED ? null : value);
    List<PluginConfig> transforms = new ArrayList<>(List.of(new PluginConfig(own.id(), settings)));
    if (this == SLOWDOWN) {
      PluginConfig given = result.origin().transform(Slowdown.TRANSFORM).orElse(Slowdown.config(1));
      double factor =
          Double.parseDouble(given.settings().getOrDefault("factor", "1"))
              * FitPart.in(result.schedule()).orElseThrow().read(FitPart.SLOWDOWN);
      transforms.add(given.with("factor", Double.toString(Math.min(100, factor))));
    }
    List<PluginConfig> steps = this == RESERVE ? grown(result) : result.origin().steps();
    return transforms.equals(List.of(own)) && steps.equals(result.origin().steps())
        ? result
        : result.with(result.origin().with(transforms, steps, progress));
  }

  private static List<PluginConfig> grown(ScenarioResult result) {
    Premises learned = PremisePart.in(result.schedule().use().machine().parts(), name -> true);
    int added = result.schedule().capacity() - learned.cores();
    Predicate<PluginConfig> isLearned =
        step ->
            step.id().equals("limit")
                && Premises.text(step, "per").matches("machine|queue|partition")
                && Premises.number(step, "cores") > 0
                && learned.of("limit").stream()
                    .anyMatch(
                        premise ->
                            Premises.text(premise, "cores").equals(Premises.text(step, "cores")));
    return result.origin().steps().stream()
        .map(
            step ->
                added != 0 && isLearned.test(step)
                    ? step.with(
                        "cores",
                        Long.toString(Math.max(1, (long) Premises.number(step, "cores") + added)))
                    : step)
        .toList();
  }
}
