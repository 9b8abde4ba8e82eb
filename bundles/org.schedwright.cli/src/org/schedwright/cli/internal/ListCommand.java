package org.schedwright.cli.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.schedwright.cli.Subcommand;
import org.schedwright.cli.Terminal;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.Step;
import org.schedwright.simulator.WaitPredictor;
import org.schedwright.study.Example;
import org.schedwright.study.Extension;
import org.schedwright.study.Generator;
import org.schedwright.study.PartKind;
import org.schedwright.study.Question;
import org.schedwright.study.Schedwright;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.Transform;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.traces.Importer;

/** The reference to plug-ins and settings, made from their declarations. */
final class ListCommand extends Subcommand {
  private static List<Extension.Reference> sections(Plugins plugins) {
    Stream<Extension.Reference> first =
        Stream.of(
            new Extension.Reference(
                "importers", "Importers", plugins.all(Importer.class), "workload.source."),
            new Extension.Reference("policies", "Policies", Studies.presets(plugins), ""),
            new Extension.Reference("steps", "Steps", plugins.all(Step.class), "policy.%s."),
            new Extension.Reference(
                "predictors",
                "Predictors",
                plugins.all(Predictor.class),
                SettingPaths.PREDICTOR + "."),
            new Extension.Reference(
                "waitPredictors",
                "Bounds on waits",
                plugins.all(WaitPredictor.class),
                SettingPaths.WAIT_BOUND + "."),
            new Extension.Reference(
                "transforms", "Workload transforms", plugins.all(Transform.class), "workload.%s."),
            new Extension.Reference(
                "parts",
                "Parts of a platform",
                plugins.all(PartKind.class).stream()
                    .filter(kind -> kind.paths() != PartKind.Paths.NONE)
                    .toList(),
                "platform.%s.NAME."));
    return Stream.of(
            first,
            plugins.all(Extension.class).stream()
                .flatMap(extension -> extension.reference().stream()),
            Stream.of(
                new Extension.Reference("examples", "Examples", plugins.all(Example.class), ""),
                new Extension.Reference("questions", "Questions", plugins.all(Question.class), ""),
                new Extension.Reference(
                    "generators", "Generators", plugins.all(Generator.class), "workload.source.")))
        .flatMap(some -> some)
        .toList();
  }

  private static String path(Extension.Reference section, Plugin plugin, Setting<?> setting) {
    String prefix =
        plugin instanceof PartKind kind && kind.paths() == PartKind.Paths.SINGLE
            ? "platform.%s."
            : section.prefix();
    return prefix.formatted(plugin.id()) + setting.key();
  }

  @Override
  public void run(Schedwright schedwright, Terminal terminal) throws IOException {
    List<Extension.Reference> sections = sections(schedwright.plugins());
    if (wantsJson()) {
      terminal.json(out -> write(sections, out));
      return;
    }
    for (Extension.Reference section : sections) {
      terminal.print(section.heading());
      for (Plugin plugin : section.plugins()) {
        terminal.print("  " + plugin.id() + ": " + plugin.help());
        plugin
            .settings()
            .forEach(setting -> terminal.print(describe(path(section, plugin, setting), setting)));
      }
      terminal.print("");
    }
    terminal.print("Every scenario");
    SettingPaths.common().forEach((path, setting) -> terminal.print(describe(path, setting)));
    terminal.print(
        "\n"
            + "Also: workload, platform, policy, policy.predictor and waitBound choose by name, and"
            + " PATH.enabled switches a step, transform or part off.");
  }

  private static String describe(String path, Setting<?> setting) {
    String byDefault = path.equals(SettingPaths.CORES) ? "from the log" : setting.defaultText();
    return "    "
        + path
        + " ("
        + (setting.accepted() + " " + setting.unit()).strip()
        + "; default "
        + (byDefault.isEmpty() ? "empty" : byDefault)
        + ")\n      "
        + setting.help();
  }

  private static void write(List<Extension.Reference> sections, JsonGenerator json)
      throws IOException {
    for (Extension.Reference section : sections) {
      json.writeArrayFieldStart(section.key());
      for (Plugin plugin : section.plugins()) {
        json.writeStartObject();
        json.writeStringField("id", plugin.id());
        json.writeStringField("label", plugin.label());
        json.writeStringField("help", plugin.help());
        json.writeArrayFieldStart("settings");
        for (Setting<?> setting : plugin.settings()) {
          write(path(section, plugin, setting), setting, json);
        }
        json.writeEndArray();
        json.writeEndObject();
      }
      json.writeEndArray();
    }
    json.writeArrayFieldStart("settings");
    for (Map.Entry<String, Setting<?>> common : SettingPaths.common().entrySet()) {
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
        "default", path.equals(SettingPaths.CORES) ? null : setting.defaultText());
    json.writeStringField("help", setting.help());
    json.writeEndObject();
  }
}
