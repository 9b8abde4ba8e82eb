package org.schedwright.cli.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.nio.file.Files;
import org.schedwright.cli.LogOptions;
import org.schedwright.cli.Overrides;
import org.schedwright.cli.Subcommand;
import org.schedwright.cli.Terminal;
import org.schedwright.cli.TextTable;
import org.schedwright.export.Json;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Schedwright;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;
import org.schedwright.traces.Problem;
import picocli.CommandLine.Mixin;

/** Prints the import report. */
final class InspectCommand extends Subcommand {
  @Mixin private final LogOptions options = new LogOptions();
  @Mixin private final Overrides overrides = new Overrides();

  @Override
  public void run(Schedwright schedwright, Terminal terminal) throws IOException {
    LogSource source = options.source(overrides.onlyOfSource());
    Log log = schedwright.read(source, terminal.progress("Reading"));
    if (wantsJson()) {
      terminal.json(out -> write(log, out));
      return;
    }
    var summary = new TextTable(2);
    log.summary().forEach(summary::add);
    terminal.print(summary + "\n\n" + (log.problems().isEmpty() ? "No problems." : "Problems"));
    boolean severalFiles =
        source.files().size() > 1
            || Files.isDirectory(source.files().get(0))
            || log.hasProblemsInSeveralFiles();
    for (Problem problem : log.problems()) {
      terminal.print(
          "  "
              + problem.kind().id()
              + ", "
              + Unit.count(problem.count(), "line")
              + (severalFiles ? " of " + problem.files() : "")
              + ": "
              + problem.where(5)
              + "\n    "
              + problem.kind().description());
    }
  }

  private static void write(Log log, JsonGenerator json) throws IOException {
    json.writeStringField("format", log.format());
    json.writeNumberField("jobs", log.jobs().size());
    json.writeNumberField("started", log.started());
    json.writeNumberField("coreSeconds", log.coreSeconds());
    json.writeNumberField("users", log.users());
    json.writeNumberField("cores", log.cores());
    json.writeBooleanField("coresGuessed", log.coresGuessed());
    json.writeStringField("zone", log.jobs().clock().zone().getId());
    Json.strings("unusedColumns", Setting.names(log.facts().getOrDefault(Log.UNUSED, "")), json);
    json.writeArrayFieldStart("problems");
    for (Problem problem : log.problems()) {
      json.writeStartObject();
      json.writeStringField("kind", problem.kind().id());
      json.writeNumberField("count", problem.count());
      json.writeStringField("description", problem.kind().description());
      writeLines(problem.places().get(0), json);
      json.writeArrayFieldStart("files");
      for (Problem.Place place : problem.places()) {
        json.writeStartObject();
        json.writeNumberField("count", place.count());
        writeLines(place, json);
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeLines(Problem.Place place, JsonGenerator json) throws IOException {
    json.writeStringField("file", place.file());
    json.writeFieldName("lines");
    json.writeArray(
        place.lines().stream().mapToLong(line -> line).toArray(), 0, place.lines().size());
  }
}
