package org.schedwright.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.schedwright.analysis.internal.trust.StudyFacts;
import org.schedwright.cli.Overrides;
import org.schedwright.cli.ReadOptions;
import org.schedwright.cli.SiteOptions;
import org.schedwright.cli.Subcommand;
import org.schedwright.cli.Terminal;
import org.schedwright.export.internal.ReportChoices;
import org.schedwright.export.internal.StudyExport;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.AskedQuestion;
import org.schedwright.study.Change;
import org.schedwright.study.Question;
import org.schedwright.study.Scenario;
import org.schedwright.study.Schedwright;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.api.Subject;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.study.internal.ask.Calibrating;
import org.schedwright.study.internal.ask.Digest;
import org.schedwright.study.internal.ask.Questions;
import org.schedwright.study.internal.edit.StudySummary;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Answers one question about a log or a study. */
final class AskCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "QUESTION", description = "Its id. See: schedwright list")
  private String id = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "LOG|STUDY",
      description = "A study, or the files of a log.")
  private List<Path> files = new ArrayList<>();

  @Mixin private final ReadOptions reading = new ReadOptions();
  @Mixin private final SiteOptions site = new SiteOptions();
  @Mixin private final Overrides overrides = new Overrides();

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write the answer as a report, in HTML or PDF.")
  private Optional<Path> report = Optional.empty();

  @Option(
      names = "--save",
      paramLabel = "FILE",
      description = "Save the study, with the question in it.")
  private Optional<Path> saved = Optional.empty();

  @Option(
      names = "--plain",
      description =
          "Ask of the machine and policy as they are given, with nothing learned from the log's waits.")
  private boolean plain;

  @Override
  public void run(Schedwright schedwright, Terminal terminal) throws IOException {
    Question question;
    try {
      question = schedwright.plugins().get(Question.class, id);
    } catch (InputException e) {
      throw misuse(InputException.explain(e));
    }
    OpenStudy study =
        OpenStudy.of(
            site.openWithScenarios(
                schedwright, reading.source(files, overrides.ofSource()), terminal));
    report.ifPresent(file -> SiteOptions.spare(study, file));
    AskedQuestion asked =
        study.model().getQuestions().stream()
            .filter(known -> known.getPlugin().equals(question.id()))
            .findFirst()
            .orElseGet(() -> Questions.add(study.model(), question));
    Map<String, String> paths = takeInputs(question, asked);
    adoptPolicies(study, asked, paths);
    settle(study, question, paths, terminal);
    question
        .scenarioInput()
        .ifPresentOrElse(input -> makeScenario(study, paths, asked, input), () -> study.set(paths));
    Answered answered =
        Questions.answer(
            study, asked.getName(), Questions.config(asked), terminal.progress("Answering"));
    saved.ifPresent(file -> terminal.tellKept(file, study.saveAs(file)));
    report.ifPresent(
        file -> {
          Entries.put(study.model().getExports(), ReportChoices.SECTION + question.id(), "true");
          var run = new StudyRun(study, new RepeatOptions(), terminal, true);
          StudyFacts facts =
              new StudySummary(schedwright.plugins(), study.model())
                  .facts(study.engine(), Progress.NONE);
          new StudyExport(facts, run.results(), run.baseline(), run.repeats())
              .with(new Digest(List.of(answered), List.of(), List.of()))
              .writeReport(file, terminal.progress("Writing"));
        });
    if (wantsJson()) {
      terminal.json(json -> Answers.write(List.of(answered), json));
    } else {
      terminal.print(Answers.text(answered, true, terminal.width()));
    }
  }

  /**
   * Takes the paths that say what the site is, and then calibrates it. All others are changes to
   * the calibrated site.
   */
  private void settle(
      OpenStudy study, Question question, Map<String, String> paths, Terminal terminal) {
    Map<String, String> given = new TreeMap<>(paths);
    given.keySet().removeIf(path -> !path.startsWith(Overrides.SOURCE));
    paths.keySet().removeAll(given.keySet());
    if (question.scenarioInput().isEmpty()) {
      Optional.ofNullable(paths.remove(SettingPaths.POLICY))
          .ifPresent(policy -> study.site().set(SettingPaths.POLICY, policy).rename(policy));
    }
    study.set(given);
    if (plain) {
      Subject.plain(study.engine().plugins(), study.model()).ifPresent(study.model()::setBaseline);
    } else if (question.needsCalibration()) {
      Calibrating.calibrate(study, terminal.progress("Learning the site"));
    }
  }

  /** The paths change a copy of the site, or of the scenario that the input names. */
  private static void makeScenario(
      OpenStudy study, Map<String, String> change, AskedQuestion asked, String input) {

    if (!change.isEmpty()) {
      Scenario site = study.site();
      study.setBaseline(site);
      Scenario original =
          Optional.ofNullable(Entries.toMap(asked.getInputs()).get(input))
              .map(study::scenario)
              .orElse(site);
      Entries.put(
          asked.getInputs(), input, original.copy("what if").apply(Change.of("", change)).name());
    }
  }

  /** Gives the question those of the settings that are its own, and returns the others. */
  private Map<String, String> takeInputs(Question question, AskedQuestion asked) {
    Map<String, String> settings = new LinkedHashMap<>(overrides.byPath());
    question
        .settings()
        .forEach(
            input ->
                Optional.ofNullable(settings.remove(input.key()))
                    .ifPresent(
                        value ->
                            Entries.put(asked.getInputs(), input.key(), input.normalise(value))));
    settings.keySet().stream()
        .filter(path -> !path.matches(".*\\..*|policy|workload|platform|seed|waitBound"))
        .findFirst()
        .ifPresent(
            path -> {
              throw new InputException(
                  "The question has no input \""
                      + path
                      + "\". It has: "
                      + question.settings().stream()
                          .map(Setting::key)
                          .collect(Collectors.joining(", "))
                      + ".");
            });
    return settings;
  }

  /** Only what the command line gives may name a policy's file. A stored study never does. */
  private void adoptPolicies(OpenStudy study, AskedQuestion asked, Map<String, String> paths) {
    paths.computeIfPresent(SettingPaths.POLICY, (path, policy) -> study.adopt(policy));
    Optional.ofNullable(overrides.byPath().get("policies"))
        .ifPresent(
            given ->
                Entries.put(
                    asked.getInputs(),
                    "policies",
                    Setting.names(given).stream()
                        .map(study::adopt)
                        .collect(Collectors.joining(", "))));
  }
}
