package org.schedwright.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Step;

/** What makes an ordinary scenario out of a copy of another. */
public record Change(String name, Consumer<Scenario> edit) {
  public static final Change NONE = new Change("", scenario -> {});

  public static Change of(String name, Map<String, String> settings) {
    return new Change(name, scenario -> new TreeMap<>(settings).forEach(scenario::set));
  }

  /** With one more step, in a policy of its own. */
  public static Change adding(String name, PluginConfig step, Plugins plugins) {
    return new Change(
        name,
        scenario -> {
          PolicyConfig own = scenario.policy().orElseThrow();
          Step.Stage stage = plugins.get(Step.class, step.id()).stage();
          List<PluginConfig> steps = new ArrayList<>(own.steps());
          steps.add(
              (int)
                  steps.stream()
                      .takeWhile(
                          other ->
                              plugins.get(Step.class, other.id()).stage().compareTo(stage) <= 0)
                      .count(),
              step);
          scenario.usePolicy(name, new PolicyConfig(steps, own.predictor()));
        });
  }

  /** With other parts, on a platform of its own. */
  public static Change ofParts(String name, UnaryOperator<List<PartConfig>> parts) {
    return new Change(name, scenario -> scenario.usePlatform(name, parts.apply(scenario.parts())));
  }

  public static Change adding(String name, PartConfig part) {
    return ofParts(name, parts -> Stream.concat(parts.stream(), Stream.of(part)).toList());
  }

  /** This, then the other, under this name. */
  public Change then(Change other) {
    return new Change(name, edit.andThen(other.edit));
  }
}
