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
import org.schedwright.export.internal.StudyExport;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.Entries;
import org.schedwright.model.internal.Failures;
import org.schedwright.model.internal.study.AskedQuestion;
import org.schedwright.model.plugin.Setting;
import org.schedwright.study.Change;
import org.schedwright.study.Question;
import org.schedwright.study.Scenario;
import org.schedwright.study.Schedwright;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.study.internal.ask.Digest;
import org.schedwright.study.internal.ask.Questions;
import org.schedwright.study.internal.edit.StudySummary;
import org.schedwright.study.internal.settings.SettingPaths;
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

  @Override
  public void run(Schedwright schedwright, Terminal terminal) throws IOException {
    Question question;
    try {
      question = schedwright.plugins().get(Question.class, id);
    } catch (InputException e) {
      throw misuse(Failures.explain(e));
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
    question
        .scenarioInput()
        .ifPresentOrElse(
            input -> makeScenario(study, paths, asked, input), () -> setOnSubject(study, paths));
    Answered answered =
        Questions.answer(
            study, asked.getName(), Questions.config(asked), terminal.progress("Answering"));
    saved.ifPresent(file -> terminal.tellKept(file, study.saveAs(file)));
    report.ifPresent(
        file -> {
          var run = new StudyRun(study, new RepeatOptions(), terminal, true);
          StudyFacts facts =
              new StudySummary(schedwright.plugins(), study.model())
                  .facts(study.engine(), Progress.NONE);
          new StudyExport(facts, run.results(), run.baseline(), run.repeats())
              .with(new Digest(List.of(answered), List.of(), List.of()))
              .writeReport(file);
        });
    if (wantsJson()) {
      terminal.json(json -> Answers.write(List.of(answered), json));
    } else {
      terminal.print(Answers.text(answered, true));
    }
  }

  /** A policy is given to the scenario that is asked about, and not to the record. */
  private static void setOnSubject(OpenStudy study, Map<String, String> settings) {
    Optional.ofNullable(settings.remove(SettingPaths.POLICY))
        .ifPresent(policy -> study.site().set(SettingPaths.POLICY, policy).rename(policy));
    study.set(settings);
  }

  /**
   * The paths change a copy of the site, or of the scenario that the input names. The importer's
   * hold for both sides.
   */
  private static void makeScenario(
      OpenStudy study, Map<String, String> paths, AskedQuestion asked, String input) {
    Map<String, String> change = new TreeMap<>(paths);
    change.keySet().removeIf(path -> path.startsWith(Overrides.SOURCE));
    paths.keySet().removeAll(change.keySet());
    study.set(paths);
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
}
