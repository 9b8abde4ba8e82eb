package org.schedwright.cli.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.schedwright.cli.Overrides;
import org.schedwright.cli.Subcommand;
import org.schedwright.cli.Terminal;
import org.schedwright.model.InputException;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.SourceFile;
import org.schedwright.model.study.Workload;
import org.schedwright.study.Schedwright;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.engine.LoadedLog;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that reads a study and writes a folder. */
abstract class StudyCommand extends Subcommand {
  @Parameters(paramLabel = "STUDY", description = "A .study file, as the workbench saves it.")
  Path file = Path.of("");

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder to write to. It is created if need be.")
  Path out = Path.of("");

  @Mixin final Overrides overrides = new Overrides();

  /** The formats of charts and tables. */
  enum Format {
    png,
    svg,
    pdf,
    csv,
    xlsx,
    json,
    tex,
    parquet,
    evalys
  }

  @Option(
      names = "--formats",
      split = ",",
      paramLabel = "F",
      description =
          "Of ${COMPLETION-CANDIDATES}. Charts are drawn only in those that are named. Tables with none named are written in all of theirs.")
  private List<Format> formats = new ArrayList<>();

  Set<String> formats() {
    return formats.stream().map(Format::name).collect(Collectors.toSet());
  }

  @Override
  public final void run(Schedwright schedwright, Terminal terminal) throws IOException {
    run(OpenStudy.of(schedwright.open(file)), terminal);
  }

  abstract void run(OpenStudy study, Terminal terminal) throws IOException;

  /**
   * Warns of a log that has changed. One that cannot be read is the problem of the scenarios on it.
   */
  static void checkLogs(OpenStudy study, List<Scenario> scenarios, Terminal terminal) {
    scenarios.stream()
        .map(Scenario::getWorkload)
        .distinct()
        .forEach(
            workload -> {
              try {
                checkLog(study.engine(), workload, terminal);
              } catch (InputException e) {
                if (scenarios.stream().allMatch(scenario -> scenario.getWorkload() == workload)) {
                  throw e;
                }
              }
            });
  }

  private static void checkLog(Engine engine, Workload workload, Terminal terminal) {
    for (SourceFile log : workload.getFiles()) {
      if (Files.notExists(Path.of(log.getPath()))) {
        throw new InputException(
            "The study's log "
                + log.getPath()
                + " is missing. Put it back, or open the study in the workbench and locate it.");
      }
    }
    LoadedLog loaded = engine.log(Studies.source(workload), terminal.progress("Reading"));
    workload.getFiles().stream()
        .filter(loaded::differsFrom)
        .forEach(log -> terminal.warn(log.getPath() + " has changed since the study was saved."));
  }
}
