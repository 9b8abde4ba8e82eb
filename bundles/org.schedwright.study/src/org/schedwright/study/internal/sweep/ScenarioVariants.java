package org.schedwright.study.internal.sweep;

import java.util.HashMap;
import java.util.Map;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.study.Scenario;
import org.schedwright.study.internal.engine.ScenarioSpec;
import org.schedwright.study.internal.settings.ScenarioSettings;

/** One scenario under any further overrides. */
final class ScenarioVariants {
  private final Plugins plugins;
  private final Scenario scenario;
  private final Map<String, String> fixed;
  final ScenarioSettings own;

  ScenarioVariants(Plugins plugins, Scenario scenario, Map<String, String> fixed) {
    this.plugins = plugins;
    this.scenario = scenario;
    this.fixed = fixed;
    own = settings(Map.of());
  }

  ScenarioSettings settings(Map<String, String> point) {
    Map<String, String> overrides = new HashMap<>(fixed);
    overrides.putAll(point);
    // EMF objects are not safe to read from two threads.
    synchronized (scenario.eContainer()) {
      return new ScenarioSettings(plugins, scenario, overrides);
    }
  }

  ScenarioSpec spec(Map<String, String> point, Variation variation, int draw) {
    return spec(point, variation, draw, false);
  }

  /** A draw begins from the point's own seeds, and leaves its other settings alone. */
  ScenarioSpec spec(Map<String, String> point, Variation variation, int draw, boolean newJobs) {
    ScenarioSettings plain = point.isEmpty() ? own : settings(point);
    if (variation.count() == 1) {
      return plain.spec();
    }
    Map<String, String> overrides = new HashMap<>(point);
    variation
        .overrides(draw, plain, newJobs)
        .forEach(
            (path, value) ->
                overrides.merge(
                    path, value, (given, drawn) -> path.endsWith("seed") ? drawn : given));
    return settings(overrides).spec();
  }
}
