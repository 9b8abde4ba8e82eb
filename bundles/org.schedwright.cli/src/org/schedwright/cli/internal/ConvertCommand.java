package org.schedwright.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import org.schedwright.cli.LogOptions;
import org.schedwright.cli.Overrides;
import org.schedwright.cli.Subcommand;
import org.schedwright.cli.Terminal;
import org.schedwright.export.Json;
import org.schedwright.export.internal.LogCsv;
import org.schedwright.export.internal.SwfLosses;
import org.schedwright.export.internal.SwfWriter;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Schedwright;
import org.schedwright.study.internal.disguise.Pseudonyms;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Writes a log in another format. */
@Command(customSynopsis = "schedwright convert [OPTIONS] LOG... OUT")
final class ConvertCommand extends Subcommand {

  @Mixin private final LogOptions options = new LogOptions();
  @Mixin private final Overrides overrides = new Overrides();

  @Option(
      names = "--anonymise",
      description =
          "Replace every name: of users, groups, accounts, queues, jobs and all other text.")
  private boolean anonymise;

  @Override
  public void run(Schedwright schedwright, Terminal terminal) throws IOException {
    Optional<Path> last = options.takeLast();
    String name = last.map(file -> file.toString().toLowerCase(Locale.ROOT)).orElse("");
    if (!name.endsWith(".swf") && !name.endsWith(".csv")) {
      throw misuse("Give the log, then the file to write, ending in .swf or .csv.");
    }
    Path out = last.orElseThrow();
    LogSource source = options.source(overrides.onlyOfSource());
    options.spare(out);
    Log log = schedwright.read(source, terminal.progress("Reading"));
    terminal.warnOf(log);
    JobTable jobs = anonymise ? new Pseudonyms().of(log.jobs()) : log.jobs();
    List<String> losses = name.endsWith(".swf") ? SwfLosses.of(jobs) : List.of();
    if (name.endsWith(".swf")) {
      SwfWriter.writeLog(jobs, log.cores(), log.coresGuessed(), out);
    } else {
      LogCsv.write(
          jobs, log.coresGuessed() ? OptionalInt.empty() : OptionalInt.of(log.cores()), out);
    }
    losses.forEach(terminal::warn);
    if (wantsJson()) {
      terminal.json(
          fields -> {
            fields.writeNumberField("jobs", jobs.size());
            Json.strings("losses", losses, fields);
          });
    } else {
      terminal.print("Wrote " + Unit.count(jobs.size(), "job") + " to " + out + ".");
    }
  }
}
