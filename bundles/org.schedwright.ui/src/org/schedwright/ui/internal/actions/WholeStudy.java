package org.schedwright.ui.internal.actions;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.internal.trust.Repeats;
import org.schedwright.export.internal.StudyExport;
import org.schedwright.model.Entries;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.study.AskedQuestion;
import org.schedwright.model.study.Scenario;
import org.schedwright.study.internal.api.OpenScenario;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.study.internal.ask.Digest;
import org.schedwright.study.internal.ask.Questions;
import org.schedwright.study.internal.ask.Sharing;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.edit.StudySummary;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.sweep.RepeatPlan;
import org.schedwright.study.internal.sweep.Variation;
import org.schedwright.ui.internal.session.Asking;
import org.schedwright.ui.internal.session.Simulations;
import org.schedwright.ui.internal.session.StudyDocument;

/**
 * The study and its results as they stand, taken on the UI thread for an export in the background.
 */
final class WholeStudy {
  private final OpenStudy copy;
  private final Optional<Repeats> repeats;
  private final Map<String, Answered> answers;
  private final Map<String, ScenarioResult> known = new HashMap<>();

  /** The fault of each ticked scenario that has one, by its place among all. */
  private final Map<Integer, String> faults = new TreeMap<>();

  WholeStudy(
      StudyDocument document, Simulations simulations, Asking asking, Optional<Repeats> repeats) {
    this.repeats = repeats;
    copy = document.copy();
    answers =
        Stream.concat(
                document.study().getQuestions().stream(),
                Questions.standing(document.plugins()).stream())
            .flatMap(asked -> asking.answer(asked).stream())
            .filter(one -> !one.failed())
            .collect(Collectors.toMap(Answered::name, one -> one, (one, other) -> one));
    for (Scenario scenario : Studies.shown(document.study())) {
      simulations.result(scenario).ifPresent(result -> known.put(scenario.getName(), result));
      simulations
          .problem(scenario)
          .ifPresent(fault -> faults.put(document.study().getScenarios().indexOf(scenario), fault));
    }
    faults.keySet().forEach(place -> copy.model().getScenarios().get(place).setShown(false));
  }

  /** With the results and answers that the window has already. */
  StudyExport named(Progress progress) {
    Function<AskedQuestion, Optional<Answered>> answered =
        asked -> Optional.ofNullable(answers.get(asked.getName()));
    Digest digest = Digest.of(copy, answered, progress).withStanding(copy, answered, progress);
    return export(copy, known, faults, repeats, progress).with(digest);
  }

  /** All is worked out anew, since the window's results know the names. So do the faults. */
  StudyExport disguised(Progress progress) {
    OpenStudy study = Sharing.disguised(copy, progress);
    Engine engine = study.engine();
    Map<Integer, String> unnamed = new TreeMap<>(faults);
    unnamed.replaceAll((place, fault) -> "It cannot run.");
    Optional<Repeats> again =
        repeats
            .flatMap(
                earlier ->
                    RepeatPlan.of(
                        engine.plugins(),
                        study.model(),
                        Variation.of(Entries.toMap(study.model().getRepeats())),
                        Map.of()))
            .map(plan -> plan.run(engine, Parallel.cores(), progress));
    return export(study, Map.of(), unnamed, again, progress)
        .with(
            Digest.of(study, asked -> Optional.empty(), progress)
                .withStanding(study, asked -> Optional.empty(), progress));
  }

  private static StudyExport export(
      OpenStudy study,
      Map<String, ScenarioResult> known,
      Map<Integer, String> faults,
      Optional<Repeats> repeats,
      Progress progress) {
    Engine engine = study.engine();
    List<Scenario> sound = Studies.shown(study.model());
    List<ScenarioResult> results = new ArrayList<>();
    for (Scenario scenario : sound) {
      results.add(
          Optional.ofNullable(known.get(scenario.getName()))
              .orElseGet(() -> engine.result(new OpenScenario(engine, scenario).spec(), progress)));
    }
    faults.forEach(
        (place, fault) -> {
          String note =
              "A scenario is left out. In \""
                  + study.model().getScenarios().get(place).getName()
                  + "\": "
                  + fault;
          results.replaceAll(result -> result.assuming(note));
        });
    int baseline = Math.max(0, Studies.baseline(study.model()).map(sound::indexOf).orElse(0));
    return new StudyExport(
        new StudySummary(engine.plugins(), study.model()).facts(engine, progress),
        results,
        baseline,
        repeats);
  }
}
