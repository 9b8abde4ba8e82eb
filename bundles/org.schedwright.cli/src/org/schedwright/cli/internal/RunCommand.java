package org.schedwright.cli.internal;

import java.io.IOException;
import java.util.List;
import org.schedwright.analysis.internal.StudyFacts;
import org.schedwright.export.internal.StudyExport;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.study.Study;
import org.schedwright.study.internal.Studies;
import org.schedwright.study.internal.StudySummary;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Writes a study's tables, charts and report. */
@Command(
    name = "run",
    description = "Simulate a study's ticked scenarios, and write its tables, charts and report.")
final class RunCommand extends StudyCommand {
  @Option(
      names = "--anonymise",
      description = "Disguise the names of users, groups, queues, jobs and files.")
  private boolean anonymise;

  @Mixin private final RepeatOptions repeats = new RepeatOptions();

  @Override
  void run() throws IOException {
    Study study = readStudy();
    inputs(study).spare(out);
    checkLogs(Studies.shown(study));
    study.getScenarios().stream()
        .filter(scenario -> !scenario.isShown())
        .forEach(
            scenario ->
                terminal()
                    .warn("\"" + scenario.getName() + "\" is not ticked, so it is left out."));
    var run = new StudyRun(this, study, overrides.byPath, repeats.of(study), true);
    StudyFacts facts =
        new StudySummary(plugins(), study, overrides.byPath, anonymise)
            .facts(engine(), Progress.NONE);
    var export = new StudyExport(facts, run.results(), run.baseline(), run.repeats());
    export.writeAll(out, inputs(study), terminal().progress("Writing"));
    run.print(export.scene(), List.of());
    run.requireWhole();
  }
}
