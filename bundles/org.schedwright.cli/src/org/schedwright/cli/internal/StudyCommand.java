package org.schedwright.cli.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.InputFiles;
import org.schedwright.model.internal.StudyFiles;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.SourceFile;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.internal.study.Workload;
import org.schedwright.study.internal.LoadedLog;
import org.schedwright.study.internal.Studies;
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

  Study readStudy() {
    return StudyFiles.read(file);
  }

  InputFiles inputs(Study study) {
    return InputFiles.of(study).and(List.of(file));
  }

  /**
   * Warns of a log that has changed. One that cannot be read is the problem of the scenarios on it.
   */
  void checkLogs(List<Scenario> scenarios) {
    scenarios.stream()
        .map(Scenario::getWorkload)
        .distinct()
        .forEach(
            workload -> {
              try {
                checkLog(workload);
              } catch (InputException e) {
                if (scenarios.stream().allMatch(scenario -> scenario.getWorkload() == workload)) {
                  throw e;
                }
              }
            });
  }

  private void checkLog(Workload workload) {
    for (SourceFile log : workload.getFiles()) {
      if (Files.notExists(Path.of(log.getPath()))) {
        throw new InputException(
            "The study's log "
                + log.getPath()
                + " is missing. Put it back, or open the study in the workbench and locate it.");
      }
    }
    LoadedLog loaded = engine().log(Studies.source(workload), terminal().progress("Reading"));
    workload.getFiles().stream()
        .filter(loaded::differsFrom)
        .forEach(log -> terminal().warn(log.getPath() + " has changed since the study was saved."));
  }
}
