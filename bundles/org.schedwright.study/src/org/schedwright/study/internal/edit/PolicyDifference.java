package org.schedwright.study.internal.edit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.Entries;
import org.schedwright.model.LogClock;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.PluginUse;
import org.schedwright.model.study.Policy;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.Step;
import org.schedwright.study.SettingsByPath;

/** Two policies side by side: where each step stands, and each setting in which they differ. */
public final class PolicyDifference {
  private static final String ABSENT = "";

  private record Layer(Optional<? extends Plugin> plugin, PluginConfig config, String place) {
    String label() {
      return plugin.map(Plugin::label).orElse(config.id());
    }

    String value(Setting<?> setting) {
      return (config.settings().getOrDefault(setting.key(), setting.defaultText())
              + " "
              + setting.unit())
          .strip();
    }
  }

  private PolicyDifference() {}

  public static DataTable of(Plugins plugins, Policy left, Policy right) {
    Map<String, Layer> ones = layers(plugins, left);
    Map<String, Layer> others = layers(plugins, right);
    List<List<String>> rows = new ArrayList<>();
    Stream.concat(ones.keySet().stream(), others.keySet().stream())
        .distinct()
        .sorted(Comparator.comparing(key -> key.startsWith("(")))
        .forEach(
            key -> {
              Optional<Layer> one = Optional.ofNullable(ones.get(key));
              Optional<Layer> other = Optional.ofNullable(others.get(key));
              Layer any = one.or(() -> other).orElseThrow();
              rows.add(
                  List.of(
                      any.label(),
                      one.map(Layer::place).orElse(ABSENT),
                      other.map(Layer::place).orElse(ABSENT)));
              for (Setting<?> setting : any.plugin.map(Plugin::settings).orElse(List.of())) {
                String mine = one.map(layer -> layer.value(setting)).orElse(ABSENT);
                String theirs = other.map(layer -> layer.value(setting)).orElse(ABSENT);
                if (!mine.equals(theirs)
                    && Stream.concat(one.stream(), other.stream())
                        .anyMatch(layer -> layer.config.settings().containsKey(setting.key()))) {
                  rows.add(List.of("      " + setting.label(), mine, theirs));
                }
              }
            });
    List<String> headings = List.of("Step and setting", left.getName(), right.getName());
    var table = new TableOf<>(rows);
    IntStream.range(0, 3)
        .forEach(
            place ->
                table.text(
                    new Field("column" + place, headings.get(place), Unit.TEXT, ""),
                    row -> row.get(place)));
    table.text(
        new Field("verdict", "Verdict", Unit.TEXT, ""),
        row -> row.get(1).equals(row.get(2)) ? "same" : "≠ differs");
    return table.build("Difference", LogClock.UNDATED);
  }

  private static Map<String, Layer> layers(Plugins plugins, Policy policy) {
    Map<String, Layer> layers = new LinkedHashMap<>();
    var uses = new SettingsByPath(Map.of());
    for (PluginUse step : policy.getSteps()) {
      layers.put(
          uses.prefix("", step.getPlugin()),
          new Layer(
              plugins.find(Step.class, step.getPlugin()),
              Entries.config(step),
              step.isEnabled() ? "step " + (layers.size() + 1) : "off"));
    }
    PluginConfig predictor = Studies.config(policy).predictor();
    layers.put(
        "(" + predictor.id(),
        new Layer(plugins.find(Predictor.class, predictor.id()), predictor, "predictor"));
    return layers;
  }
}
