package org.schedwright.study;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;

/**
 * What makes one scenario out of another. It is a value, so it can be compared, shown and written
 * out.
 *
 * @param settings by path. They come last, so they can name what is added.
 * @param parts added to the platform
 * @param steps added to the policy, each after those of its stage
 * @param removedSteps the ids of the steps that are taken out of the policy first
 */
public record Change(
    String name,
    Map<String, String> settings,
    List<PartConfig> parts,
    List<PluginConfig> steps,
    List<String> removedSteps) {
  public static final Change NONE = of("", Map.of());

  public Change(
      String name,
      Map<String, String> settings,
      List<PartConfig> parts,
      List<PluginConfig> steps,
      List<String> removedSteps) {
    this.name = name;
    this.settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    this.parts = List.copyOf(parts);
    this.steps = List.copyOf(steps);
    this.removedSteps = List.copyOf(removedSteps);
  }

  public static Change of(String name, Map<String, String> settings) {
    return new Change(name, settings, List.of(), List.of(), List.of());
  }

  public static Change adding(String name, PluginConfig step) {
    return new Change(name, Map.of(), List.of(), List.of(step), List.of());
  }

  public static Change adding(String name, PartConfig part) {
    return new Change(name, Map.of(), List.of(part), List.of(), List.of());
  }

  /** What makes a scenario into another of the same study. */
  public static Change between(Scenario from, Scenario to) {
    Map<String, SettingValue> before =
        from.settings().stream().collect(Collectors.toMap(SettingValue::path, setting -> setting));
    Map<String, String> settings = new HashMap<>();
    for (SettingValue after : to.settings()) {
      SettingValue old = before.get(after.path());
      // On another platform or policy, a setting that has no override starts from that one's value.
      boolean follows = old == null || old.isAtBase() && after.path().contains(".");
      if (old != null && !old.value().equals(after.value()) || follows && !after.isAtBase()) {
        settings.put(after.path(), after.value());
      }
    }
    return of(to.name(), settings);
  }

  public Change named(String other) {
    return new Change(other, settings, parts, steps, removedSteps);
  }

  /** With further settings. */
  public Change setting(Map<String, String> more) {
    return then(of(name, more));
  }

  /** This and the other, under this name. Where both set a path, the other's value holds. */
  public Change then(Change other) {
    Map<String, String> both = new HashMap<>(settings);
    both.putAll(other.settings);
    return new Change(
        name,
        both,
        joined(parts, other.parts),
        joined(steps, other.steps),
        joined(removedSteps, other.removedSteps));
  }

  private static <T> List<T> joined(List<T> some, List<T> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }
}
