package org.schedwright.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.schedwright.analysis.internal.trust.StudyFacts;
import org.schedwright.cli.Terminal;
import org.schedwright.export.internal.ReportChoices;
import org.schedwright.export.internal.StudyExport;
import org.schedwright.model.Entries;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.InputFiles;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.study.internal.ask.Calibrating;
import org.schedwright.study.internal.ask.Digest;
import org.schedwright.study.internal.ask.Sharing;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.edit.StudySummary;
import org.schedwright.traces.internal.SiteReader;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Writes a study's tables, charts and report. */
final class RunCommand extends StudyCommand {
  @Option(
      names = "--anonymise",
      description = "Disguise every name: of people, jobs, files and the parts of the machine.")
  private boolean anonymise;

  @Option(
      names = "--log",
      paramLabel = "FILE",
      description =
          "Redo the study on this log, in place of its first. Repeat it for a log of several files.")
  private List<Path> log = new ArrayList<>();

  @Option(
      names = "--append",
      paramLabel = "FILE",
      description =
          "Add this later export to the study's log, learn the site again, and save the study.")
  private List<Path> later = new ArrayList<>();

  @Option(
      names = "--period",
      paramLabel = "PERIOD",
      description =
          "What the brief covers: 2025-08, 2025-Q3, 2025-08-01..2025-08-15, or the last 14d.")
  private Optional<String> period = Optional.empty();

  @Mixin private final RepeatOptions repeats = new RepeatOptions();

  @Override
  void run(OpenStudy study, Terminal terminal) throws IOException {
    if (!log.isEmpty()) {
      study.replaceLog(
          new SiteReader(study.engine().plugins())
              .sort(log).logs().stream().map(part -> part.toAbsolutePath().normalize()).toList(),
          terminal.progress("Reading"));
      terminal.warnOf(study.log(Progress.NONE));
      study
          .untickMissingRecords(Progress.NONE)
          .forEach(
              name ->
                  terminal.warn("This log records no starts, so there is no \"" + name + "\"."));
    }
    if (!later.isEmpty()) {
      append(study, terminal);
    }
    var inputs = new InputFiles(study.inputs());
    inputs.spare(out);
    checkLogs(study, Studies.shown(study.model()), terminal);
    study.model().getScenarios().stream()
        .filter(scenario -> !scenario.isShown())
        .forEach(
            scenario ->
                terminal.warn("\"" + scenario.getName() + "\" is not ticked, so it is left out."));
    study.set(overrides.byPath());
    period.ifPresent(
        text -> Entries.put(study.model().getExports(), ReportChoices.PERIOD.key(), text));
    write(
        anonymise ? Sharing.disguised(study, terminal.progress("Disguising")) : study,
        inputs,
        terminal);
  }

  /** It is saved before any --set, which is for this run alone. */
  private void append(OpenStudy study, Terminal terminal) {
    if (!log.isEmpty()) {
      throw misuse("Give either --log or --append.");
    }
    study.appendLog(
        later.stream().map(part -> part.toAbsolutePath().normalize()).toList(),
        terminal.progress("Reading"));
    terminal.warnOf(study.log(Progress.NONE));
    Calibrating.anew(study)
        .flatMap(site -> site.learn(terminal.progress("Learning the site")))
        .ifPresent(found -> Calibrating.replace(study, found));
    study.save(file);
  }

  private void write(OpenStudy study, InputFiles inputs, Terminal terminal) throws IOException {
    var run = new StudyRun(study, repeats, terminal, true);
    StudyFacts facts =
        new StudySummary(study.engine().plugins(), study.model())
            .facts(study.engine(), Progress.NONE);
    Digest asked = Digest.of(study, question -> Optional.empty(), terminal.progress("Answering"));
    // A run for its data alone has no reader for advice.
    boolean forPeople = formats().isEmpty() || formats().contains("pdf");
    var export =
        new StudyExport(facts, run.results(), run.baseline(), run.repeats())
            .with(
                forPeople
                    ? asked.withStanding(
                        study,
                        question -> Optional.empty(),
                        terminal.progress("Looking for findings"))
                    : asked);
    export.digest().leftOut().forEach(terminal::warn);
    export.digest().answers().stream()
        .filter(Answered::failed)
        .forEach(one -> terminal.warn(one.name() + " " + one.answer().statement()));

    run.add(asked.answers());
    export
        .writeAll(out, formats(), inputs, anonymise, terminal.progress("Writing"))
        .forEach(terminal::error);
    run.print(export.results(), List.of(), wantsJson());
    run.requireWhole();
  }
}
