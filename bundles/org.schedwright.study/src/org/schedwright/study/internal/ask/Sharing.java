package org.schedwright.study.internal.ask;

import java.util.List;
import java.util.Map;
import org.schedwright.analysis.Measurements;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.InputFiles;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.AskedQuestion;
import org.schedwright.study.Question;
import org.schedwright.study.internal.api.OpenScenario;
import org.schedwright.study.internal.api.OpenStudy;

/** Readies a study for other people. */
public final class Sharing {
  private Sharing() {}

  /** A copy whose questions name the files that they would otherwise find beside the log. */
  public static OpenStudy withItsFiles(OpenStudy original, Progress progress) {
    OpenStudy study = original.copy();
    for (AskedQuestion asked : study.model().getQuestions()) {
      List<String> keys =
          study.engine().plugins().find(Question.class, asked.getPlugin()).stream()
              .flatMap(question -> question.settings().stream())
              .filter(Setting::takesFile)
              .map(Setting::key)
              .toList();
      Map<String, String> inputs = keys.isEmpty() ? Map.of() : inputs(study, asked, progress);
      keys.stream()
          .filter(key -> InputFiles.isFile(inputs.getOrDefault(key, "")))
          .forEach(key -> Entries.put(asked.getInputs(), key, inputs.getOrDefault(key, "")));
    }
    return study;
  }

  private static Map<String, String> inputs(
      OpenStudy study, AskedQuestion asked, Progress progress) {
    try {
      return Questions.inputs(study, Questions.config(asked), progress);
    } catch (InputException hasNoAnswer) {
      return Map.of();
    }
  }

  /**
   * A copy in which every name is an alias. It fails unless every ticked scenario gives the same
   * figures there.
   */
  public static OpenStudy disguised(OpenStudy original, Progress progress) {
    OpenStudy disguised =
        OpenStudy.of(withItsFiles(original, progress).disguised(progress).study());
    requireSameFigures(original, disguised, progress);
    return disguised;
  }

  public static void requireSameFigures(
      OpenStudy original, OpenStudy disguised, Progress progress) {
    Parallel.run(
        original.scenarios().size(),
        Parallel.cores(),
        i -> {
          Map<String, Double> before = figures(original, i, progress);
          Map<String, Double> after = figures(disguised, i, progress);
          // A metric's id may hold a name, and is then not found again.
          boolean differs =
              after.isEmpty() != before.isEmpty()
                  || before.entrySet().stream()
                      .anyMatch(
                          figure ->
                              Math.abs(
                                      figure.getValue()
                                          - after.getOrDefault(figure.getKey(), Double.NaN))
                                  > 1e-9 * Math.abs(figure.getValue()));
          if (differs) {
            throw new InputException(
                "With its names disguised, \""
                    + original.scenarios().get(i).name()
                    + "\" gives other figures. One of its settings depends on a name, and its plug-in does not declare that. Nothing was written.");
          }
        });
  }

  /** None for a scenario that cannot run. */
  private static Map<String, Double> figures(OpenStudy study, int scenario, Progress progress) {
    try {
      return Measurements.of(
          study.engine().result(((OpenScenario) study.scenarios().get(scenario)).spec(), progress));
    } catch (InputException invalid) {
      return Map.of();
    }
  }
}
