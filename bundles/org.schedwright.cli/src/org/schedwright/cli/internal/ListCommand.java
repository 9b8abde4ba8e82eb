package org.schedwright.cli.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.Step;
import org.schedwright.simulator.WaitPredictor;
import org.schedwright.study.internal.ScenarioSettings;
import org.schedwright.study.internal.Studies;
import org.schedwright.study.internal.contract.Clause;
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
  /** In the prefix of its paths, %s stands for a plug-in's id. */
  private record Section(
      String key, String heading, List<? extends Plugin> plugins, String prefix) {
    String path(Plugin plugin, Setting<?> setting) {
      return prefix.formatted(plugin.id()) + setting.key();
    }
  }

  private List<Section> sections() {
    return List.of(
        section("importers", "Importers", Importer.class, "workload.source."),
        new Section("policies", "Policies", Studies.presets(plugins()), ""),
        section("steps", "Steps", Step.class, "policy.%s."),
        section("predictors", "Predictors", Predictor.class, ScenarioSettings.PREDICTOR + "."),
        section(
            "waitPredictors",
            "Bounds on waits",
            WaitPredictor.class,
            ScenarioSettings.WAIT_BOUND + "."),
        section("transforms", "Workload transforms", Transform.class, "workload.%s."),
        new Section(
            "parts",
            "Parts of a platform",
            Stream.of(PartKind.values()).filter(PartKind::hasPaths).toList(),
            "platform.%s.NAME."),
        new Section("contracts", "Contracts", List.of(Clause.TERMS), "contract.NAME."),
        new Section("classes", "Classes of service", List.of(Clause.CLASS), "contract.NAME.CLASS."),
        new Section("objectives", "Objectives", Clause.objectives(), "contract.NAME.CLASS.%s."),
        section("generators", "Generators", Generator.class, "workload.source."));
  }

  private Section section(String key, String heading, Class<? extends Plugin> kind, String prefix) {
    return new Section(key, heading, plugins().all(kind), prefix);
  }

  @Override
  void run() throws IOException {
    List<Section> sections = sections();
    if (json) {
      terminal().json(out -> write(sections, out));
      return;
    }
    for (Section section : sections) {
      terminal().print(section.heading);
      for (Plugin plugin : section.plugins) {
        terminal().print("  " + plugin.id() + ": " + plugin.help());
        plugin.settings().forEach(setting -> print(section.path(plugin, setting), setting));
      }
      terminal().print("");
    }
    terminal().print("Every scenario");
    ScenarioSettings.common().forEach(this::print);
    terminal()
        .print(
            "\n"
                + "Also: workload, platform, policy, policy.predictor and waitBound choose by name, and"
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
          write(section.path(plugin, setting), setting, json);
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
