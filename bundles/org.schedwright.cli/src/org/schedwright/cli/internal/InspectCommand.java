package org.schedwright.cli.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.nio.file.Files;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.internal.Log;
import org.schedwright.traces.internal.LogSource;
import org.schedwright.traces.internal.Problem;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Prints the import report. */
@Command(name = "inspect", description = "Show what is in a log, and what was wrong with it.")
final class InspectCommand extends Subcommand {
  @Mixin private final LogOptions options = new LogOptions();
  @Mixin private final Overrides overrides = new Overrides();

  @Override
  void run() throws IOException {
    LogSource source = options.source(overrides.onlyOfSource());
    Log log = engine().log(source, terminal().progress("Reading")).log();
    if (json) {
      terminal().json(out -> write(log, out));
      return;
    }
    var summary = new TextTable(2);
    log.summary().forEach(summary::add);
    terminal().print(summary + "\n\n" + (log.problems().isEmpty() ? "No problems." : "Problems"));
    boolean severalFiles =
        source.files().size() > 1
            || Files.isDirectory(source.files().get(0))
            || log.hasProblemsInSeveralFiles();
    for (Problem problem : log.problems()) {
      terminal()
          .print(
              "  "
                  + problem.kind().id()
                  + ", "
                  + Unit.count(problem.count(), "line")
                  + (severalFiles ? " of " + problem.file() : "")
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
    json.writeArrayFieldStart("problems");
    for (Problem problem : log.problems()) {
      json.writeStartObject();
      json.writeStringField("kind", problem.kind().id());
      json.writeNumberField("count", problem.count());
      json.writeStringField("description", problem.kind().description());
      json.writeStringField("file", problem.file());
      json.writeFieldName("lines");
      json.writeArray(
          problem.lines().stream().mapToLong(line -> line).toArray(), 0, problem.lines().size());
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
