package org.schedwright.cli.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.Preset;
import org.schedwright.simulator.Step;
import org.schedwright.simulator.WaitPredictor;
import org.schedwright.study.internal.ScenarioSettings;
import org.schedwright.study.internal.platform.PartKind;
import org.schedwright.study.internal.workload.Generator;
import org.schedwright.study.internal.workload.Transform;
import org.schedwright.traces.Importer;
import picocli.CommandLine.Command;

/** The reference to plug-ins and settings, made from their declarations. */
@Command(
    name = "list",
    description = "Show the importers, policies, steps, predictors, transforms and their settings.")
final class ListCommand extends Subcommand {
  private record Section(
      String key,
      String heading,
      List<? extends Plugin> plugins,
      Function<Plugin, String> prefix) {}

  @Override
  void run() throws IOException {
    List<Section> sections =
        List.of(
            new Section(
                "importers",
                "Importers",
                plugins().all(Importer.class),
                plugin -> "workload.source."),
            new Section("policies", "Policies", plugins().all(Preset.class), plugin -> ""),
            new Section(
                "steps",
                "Steps",
                plugins().all(Step.class),
                plugin -> "policy." + plugin.id() + "."),
            new Section(
                "predictors",
                "Predictors",
                plugins().all(Predictor.class),
                plugin -> ScenarioSettings.PREDICTOR + "."),
            new Section(
                "waitPredictors",
                "Bounds on waits",
                plugins().all(WaitPredictor.class),
                plugin -> ScenarioSettings.WAIT_BOUND + "."),
            new Section(
                "transforms",
                "Workload transforms",
                plugins().all(Transform.class),
                plugin -> "workload." + plugin.id() + "."),
            new Section(
                "parts",
                "Parts of a platform",
                Stream.of(PartKind.values()).filter(PartKind::hasPaths).toList(),
                plugin -> "platform." + plugin.id() + ".NAME."),
            new Section(
                "generators",
                "Generators",
                plugins().all(Generator.class),
                plugin -> "workload.source."));
    if (json) {
      terminal().json(out -> write(sections, out));
      return;
    }
    for (Section section : sections) {
      terminal().print(section.heading);
      for (Plugin plugin : section.plugins) {
        terminal().print("  " + plugin.id() + ": " + plugin.help());
        plugin
            .settings()
            .forEach(setting -> print(section.prefix.apply(plugin) + setting.key(), setting));
      }
      terminal().print("");
    }
    terminal().print("Every scenario");
    ScenarioSettings.common().forEach(this::print);
    terminal()
        .print(
            "\n"
                + "Also: workload, platform, policy and policy.predictor choose by name, and"
                + " PATH.enabled switches a step, transform or part off.");
  }

  private void print(String path, Setting<?> setting) {
    String byDefault = path.equals(ScenarioSettings.CORES) ? "from the log" : setting.defaultText();
    terminal()
        .print(
            "    "
                + path
                + " ("
                + (setting.accepted() + " " + setting.unit()).strip()
                + "; default "
                + (byDefault.isEmpty() ? "empty" : byDefault)
                + ")\n      "
                + setting.help());
  }

  private static void write(List<Section> sections, JsonGenerator json) throws IOException {
    for (Section section : sections) {
      json.writeArrayFieldStart(section.key);
      for (Plugin plugin : section.plugins) {
        json.writeStartObject();
        json.writeStringField("id", plugin.id());
        json.writeStringField("label", plugin.label());
        json.writeStringField("help", plugin.help());
        json.writeArrayFieldStart("settings");
        for (Setting<?> setting : plugin.settings()) {
          write(section.prefix.apply(plugin) + setting.key(), setting, json);
        }
        json.writeEndArray();
        json.writeEndObject();
      }
      json.writeEndArray();
    }
    json.writeArrayFieldStart("settings");
    for (Map.Entry<String, Setting<?>> common : ScenarioSettings.common().entrySet()) {
      write(common.getKey(), common.getValue(), json);
    }
    json.writeEndArray();
  }

  private static void write(String path, Setting<?> setting, JsonGenerator json)
      throws IOException {
    json.writeStartObject();
    json.writeStringField("path", path);
    json.writeStringField("type", setting.kind().name().toLowerCase(Locale.ROOT));
    json.writeStringField("unit", setting.unit());
    json.writeStringField("accepts", setting.accepted());
    json.writeStringField(
        "default", path.equals(ScenarioSettings.CORES) ? null : setting.defaultText());
    json.writeStringField("help", setting.help());
    json.writeEndObject();
  }
}
