package org.schedwright.cli.internal;

import java.io.IOException;
import java.util.List;
import org.schedwright.analysis.internal.trust.StudyFacts;
import org.schedwright.cli.Terminal;
import org.schedwright.export.internal.StudyExport;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.InputFiles;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.edit.StudySummary;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Writes a study's tables, charts and report. */
final class RunCommand extends StudyCommand {
  @Option(
      names = "--anonymise",
      description = "Disguise the names of users, groups, queues, jobs and files.")
  private boolean anonymise;

  @Mixin private final RepeatOptions repeats = new RepeatOptions();

  @Override
  void run(OpenStudy study, Terminal terminal) throws IOException {
    var inputs = new InputFiles(study.inputs());
    inputs.spare(out);
    checkLogs(study, Studies.shown(study.model()), terminal);
    study.model().getScenarios().stream()
        .filter(scenario -> !scenario.isShown())
        .forEach(
            scenario ->
                terminal.warn("\"" + scenario.getName() + "\" is not ticked, so it is left out."));
    study.set(overrides.byPath());
    var run = new StudyRun(study, repeats, terminal, true);
    StudyFacts facts =
        new StudySummary(study.engine().plugins(), study.model(), anonymise)
            .facts(study.engine(), Progress.NONE);
    var export = new StudyExport(facts, run.results(), run.baseline(), run.repeats());
    export.writeAll(out, formats(), inputs, terminal.progress("Writing"));
    run.print(export.results(), List.of(), wantsJson());
    run.requireWhole();
  }
}
