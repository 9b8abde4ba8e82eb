package org.schedwright.study.internal.sweep;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.internal.trust.Fidelity;
import org.schedwright.formula.Token;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Setting;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.SettingValue;
import org.schedwright.study.internal.settings.ScenarioSettings;

/** Sweeps to begin with. */
public final class SweepTemplates {
  /** A sweep's axes and options. */
  public record Template(String title, Map<String, String> axes, Map<String, String> options) {}

  private static final int MOST_SIZES = 300;

  private SweepTemplates() {}

  /** Over the cores or, where the scenario has none to vary, the load or the policy. */
  public static Template sweep(ScenarioSettings scenario) {
    Optional<SettingValue> slot =
        scenario.find(SettingPaths.CORES).or(() -> scenario.find(SettingPaths.LOAD));
    return new Template(
        "Sweep",
        Map.of(
            slot.map(SettingValue::path).orElse(SettingPaths.POLICY),
            slot.map(SweepValues::suggest).orElse("fcfs, easy, conservative")),
        Map.of());
  }

  /** It runs once it has been given an axis. */
  public static Template blank() {
    return new Template("Sweep", Map.of(), Map.of());
  }

  public static Template fewestCores(ScenarioSettings scenario) {
    SettingValue cores =
        scenario
            .find(SettingPaths.CORES)
            .orElseThrow(
                () -> new InputException("Select a simulated scenario whose platform is no grid."));
    Setting.Range range = cores.setting().usual();
    double step = SweepValues.roundStep(cores.setting(), (range.max() - range.min()) / MOST_SIZES);
    return goal(
        "Fewest cores",
        scenario,
        cores.path(),
        cores.setting().spell(range.min())
            + ".."
            + cores.setting().spell(range.max())
            + " step "
            + cores.setting().spell(step),
        SweepOptions.Method.LEAST);
  }

  public static Template highestLoad(ScenarioSettings scenario) {
    requireSimulated(scenario);
    return goal(
        "Highest load",
        scenario,
        SettingPaths.LOAD,
        "0.3..1.5 step 0.01",
        SweepOptions.Method.GREATEST);
  }

  private static void requireSimulated(ScenarioSettings scenario) {
    if (scenario.isRecorded()) {
      throw new InputException("The record cannot change. Select a simulated scenario.");
    }
  }

  private static Template goal(
      String title,
      ScenarioSettings scenario,
      String path,
      String values,
      SweepOptions.Method method) {
    return new Template(
        title,
        Map.of(path, values),
        Map.of(
            SweepOptions.METHOD.key(),
            method.id(),
            SweepOptions.REQUIRE.key(),
            scenario.spec().run().setups().values().stream()
                .flatMap(setup -> setup.goal().stream())
                .findFirst()
                .orElse("p95Wait < 4 h")));
  }

  /**
   * Its predictor's weights, the coefficients that its formula names, its steps' weights, or else
   * some of the policy's numbers.
   */
  public static Template tuning(ScenarioSettings scenario, boolean toRecord) {
    requireSimulated(scenario);
    Map<String, String> weights = new LinkedHashMap<>();
    scenario.slots().stream()
        .filter(
            slot ->
                slot.path().startsWith(SettingPaths.PREDICTOR + ".")
                    && slot.setting().label().endsWith(" weight")
                    && slot.path().matches(".*\\.(user|limit|cores|age|context)"))
        .forEach(
            slot ->
                weights.put(
                    slot.path(), "0.." + slot.setting().spell(slot.setting().usual().max())));
    return toRecord || weights.isEmpty()
        ? ofSteps(scenario, toRecord)
        : new Template(
            "Tuning",
            weights,
            Map.of(
                SweepOptions.METHOD.key(),
                SweepOptions.Method.TUNE.id(),
                SweepOptions.OBJECTIVE.key(),
                "predictionError",
                SweepOptions.POINTS.key(),
                "60"));
  }

  private static Template ofSteps(ScenarioSettings scenario, boolean toRecord) {
    String formula = scenario.find("policy.formula.priority").map(SettingValue::value).orElse("");
    Set<String> named =
        Token.split(formula).stream()
            .map(token -> "policy.formula." + token.text().toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    List<SettingValue> numbers =
        scenario.slots().stream()
            .filter(
                slot ->
                    slot.setting().isNumeric() && slot.path().startsWith(SettingPaths.POLICY + "."))
            .toList();
    List<SettingValue> coefficients =
        numbers.stream().filter(slot -> named.contains(slot.path())).toList();
    List<SettingValue> weights =
        numbers.stream()
            .filter(
                slot ->
                    slot.setting().label().endsWith(" weight")
                        && !slot.path().startsWith(SettingPaths.PREDICTOR))
            .toList();
    List<SettingValue> others =
        numbers.stream()
            .filter(slot -> !slot.path().matches("policy\\.(formula|dispatch)\\..*"))
            .limit(3)
            .toList();
    Map<String, String> axes = new LinkedHashMap<>();
    Stream.of(coefficients, weights)
        .filter(some -> !some.isEmpty())
        .findFirst()
        .orElse(others)
        .forEach(
            slot ->
                axes.put(
                    slot.path(),
                    slot.setting().spell(slot.setting().usual().min())
                        + ".."
                        + slot.setting().spell(slot.setting().usual().max())));
    if (axes.isEmpty()) {
      throw new InputException(
          "The policy has no number to tune. Give it a formula with the coefficients a, b, c or d.");
    }
    // Sites that differ in speed change run times, and what they draw comes from the seed.
    boolean sites = scenario.find(SettingPaths.CORES).isEmpty();
    return new Template(
        toRecord ? "Calibration" : "Tuning",
        axes,
        Map.of(
            SweepOptions.METHOD.key(),
            SweepOptions.Method.TUNE.id(),
            SweepOptions.OBJECTIVE.key(),
            (toRecord ? Fidelity.DISTANCE : sites ? Metrics.TIME_TO_FINISH : Metrics.SLOWDOWN).id(),
            Variation.BY.key(),
            sites ? "seeds" : Variation.BY.defaultText()));
  }
}
