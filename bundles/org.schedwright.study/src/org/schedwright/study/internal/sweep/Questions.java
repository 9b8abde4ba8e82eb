package org.schedwright.study.internal.sweep;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.schedwright.analysis.internal.Fidelity;
import org.schedwright.analysis.internal.Metrics;
import org.schedwright.formula.Token;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Setting;
import org.schedwright.study.internal.ScenarioSettings;
import org.schedwright.study.internal.Slot;

/** Sweeps to begin with. */
public final class Questions {
  /** A sweep's axes and options. */
  public record Question(String title, Map<String, String> axes, Map<String, String> options) {}

  private static final int MOST_SIZES = 300;

  private Questions() {}

  /** Over the cores or, where the scenario has none to vary, the load or the policy. */
  public static Question sweep(ScenarioSettings scenario) {
    Optional<Slot> slot =
        scenario.find(ScenarioSettings.CORES).or(() -> scenario.find(ScenarioSettings.LOAD));
    return new Question(
        "Sweep",
        Map.of(
            slot.map(Slot::path).orElse(ScenarioSettings.POLICY),
            slot.map(SweepValues::suggest).orElse("fcfs, easy, conservative")),
        Map.of());
  }

  public static Question fewestCores(ScenarioSettings scenario) {
    Slot cores =
        scenario
            .find(ScenarioSettings.CORES)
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

  public static Question highestLoad(ScenarioSettings scenario) {
    requireSimulated(scenario);
    return goal(
        "Highest load",
        scenario,
        ScenarioSettings.LOAD,
        "0.3..1.5 step 0.01",
        SweepOptions.Method.GREATEST);
  }

  private static void requireSimulated(ScenarioSettings scenario) {
    if (scenario.isRecorded()) {
      throw new InputException("The record cannot change. Select a simulated scenario.");
    }
  }

  private static Question goal(
      String title,
      ScenarioSettings scenario,
      String path,
      String values,
      SweepOptions.Method method) {
    return new Question(
        title,
        Map.of(path, values),
        Map.of(
            SweepOptions.METHOD.key(),
            method.id(),
            SweepOptions.REQUIRE.key(),
            scenario.spec().run().contracts().isEmpty() ? "p95Wait < 4 h" : "slaViolations <= 0"));
  }

  /** The coefficients that its formula names, or else some of the policy's numbers. */
  public static Question tuning(ScenarioSettings scenario, boolean toRecord) {
    requireSimulated(scenario);
    String formula = scenario.find("policy.formula.priority").map(Slot::value).orElse("");
    Set<String> named =
        Token.split(formula).stream()
            .map(token -> "policy.formula." + token.text().toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    List<Slot> numbers =
        scenario.slots().stream()
            .filter(
                slot ->
                    slot.setting().isNumeric()
                        && slot.path().startsWith(ScenarioSettings.POLICY + "."))
            .toList();
    List<Slot> coefficients = numbers.stream().filter(slot -> named.contains(slot.path())).toList();
    Map<String, String> axes = new LinkedHashMap<>();
    (coefficients.isEmpty()
            ? numbers.stream()
                .filter(slot -> !slot.path().matches("policy\\.(formula|dispatch)\\..*"))
                .limit(3)
            : coefficients.stream())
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
    return new Question(
        toRecord ? "Calibration" : "Tuning",
        axes,
        Map.of(
            SweepOptions.METHOD.key(),
            SweepOptions.Method.TUNE.id(),
            SweepOptions.OBJECTIVE.key(),
            toRecord ? Fidelity.DISTANCE.id() : Metrics.SLOWDOWN.id()));
  }
}
