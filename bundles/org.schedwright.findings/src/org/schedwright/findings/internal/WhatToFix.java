package org.schedwright.findings.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.analysis.Judge;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Lazy;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobTable;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Remedy;
import org.schedwright.study.SettingPaths;

/** Lets every remedy look at the site, tries their cures, and gives the best three that hold. */
public final class WhatToFix extends AbstractPlugin implements Question {
  private static final int SHOWN = 3;
  private static final int MOST_SYMPTOMS = 8;

  /** A milder cure is preferred if it gains this part of what the best does. */
  private static final double NEARLY = 0.85;

  public WhatToFix() {
    super(
        "findings",
        "What should we fix?",
        "The changes that would help most, each tried on the log and confirmed on later weeks.");
  }

  @Override
  public int listPosition() {
    return 0;
  }

  @Override
  public Topic topic() {
    return Topic.DIAGNOSIS;
  }

  @Override
  public boolean isStanding() {
    return true;
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    JobTable jobs = inquiry.scenario().workload(inquiry.progress());
    return Optional.<Map<String, String>>of(Map.of())
        .filter(
            none ->
                jobs.size() >= 2 * Judge.FEWEST_JOBS
                    && jobs.lastSubmit() - jobs.firstSubmit() >= 6 * Durations.DAY);
  }

  @Override
  public String misfit(Inquiry inquiry) {
    return "The log is too short. A remedy is found on its earlier days and confirmed on its later ones, which takes a week and "
        + 2 * Judge.FEWEST_JOBS
        + " jobs.";
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    if (inquiry.today().index().started().length < Judge.FEWEST_JOBS) {
      throw new InputException("Too few of the log's jobs ran.");
    }
    var verdicts = new Verdicts(inquiry);
    inquiry.preview(verdicts.none("Trying the remedies on the log…"));
    boolean isCluster = inquiry.scenario().value(SettingPaths.CORES).isPresent();
    List<Remedy.Symptom> symptoms =
        inquiry.plugins().all(Remedy.class).stream()
            .filter(remedy -> isCluster != remedy.isForGrids())
            .flatMap(remedy -> remedy.examine(inquiry).stream())
            .sorted(Comparator.comparingDouble(symptom -> -symptom.weight()))
            .toList();
    List<Remedy.Symptom> curable =
        symptoms.stream()
            .filter(symptom -> !symptom.cures().isEmpty())
            .limit(MOST_SYMPTOMS)
            .toList();
    List<TriedCure> first = best(inquiry, curable.stream().limit(1).toList(), false);
    first.stream()
        .filter(TriedCure::seemsToHold)
        .forEach(trial -> inquiry.preview(verdicts.of(List.of(trial), List.of())));
    List<TriedCure> tried = best(inquiry, curable, false);
    List<Remedy.Symptom> likely =
        tried.stream()
            .filter(TriedCure::seemsToHold)
            .limit(SHOWN + 1)
            .map(TriedCure::symptom)
            .toList();
    List<TriedCure> found = new ArrayList<>();
    for (TriedCure trial : best(inquiry, likely, true)) {
      Optional.of(trial)
          .filter(one -> found.size() < SHOWN && one.seemsToHold())
          .map(one -> one.confirmed(inquiry))
          .filter(TriedCure::holds)
          .ifPresent(found::add);
    }
    return verdicts.whole(
        verdicts.of(
            found,
            symptoms.stream()
                .filter(symptom -> symptom.cures().isEmpty())
                .limit(SHOWN - found.size())
                .toList()),
        found,
        tried);
  }

  /**
   * For each symptom, the cure that the earlier weeks favour. The worthiest comes first.
   *
   * @param all false to try only the mildest and the boldest
   */
  private static List<TriedCure> best(Inquiry inquiry, List<Remedy.Symptom> symptoms, boolean all) {
    Function<Remedy.Symptom, List<Remedy.Cure>> cures =
        symptom ->
            all
                ? symptom.cures()
                : Stream.of(0, symptom.cures().size() - 1)
                    .distinct()
                    .map(symptom.cures()::get)
                    .toList();
    Map<Change, Effect> effects =
        effects(
            inquiry,
            symptoms.stream()
                .flatMap(symptom -> cures.apply(symptom).stream())
                .map(Remedy.Cure::change)
                .distinct()
                .toList());
    return symptoms.stream()
        .flatMap(
            symptom -> {
              List<Remedy.Cure> runnable =
                  cures.apply(symptom).stream()
                      .filter(cure -> effects.containsKey(cure.change()))
                      .toList();
              Function<Remedy.Cure, Effect> effect =
                  cure -> Objects.requireNonNull(effects.get(cure.change()));
              var split = new Lazy<>(() -> TriedCure.split(effect.apply(runnable.get(0))));
              List<TriedCure> trials =
                  runnable.stream()
                      .map(cure -> TriedCure.of(symptom, cure, effect.apply(cure), split.get()))
                      .toList();
              double most =
                  trials.stream()
                      .filter(TriedCure::isPromising)
                      .mapToDouble(trial -> trial.saved(trial.earlier()))
                      .max()
                      .orElse(0);

              return trials.stream()
                  .filter(
                      trial -> trial.isPromising() && trial.saved(trial.earlier()) >= NEARLY * most)
                  .findFirst()
                  .or(() -> trials.stream().findFirst())
                  .stream();
            })
        .sorted(Comparator.comparingDouble(trial -> -trial.worth()))
        .toList();
  }

  /** A cure that this site cannot take is left out. */
  private static Map<Change, Effect> effects(Inquiry inquiry, List<Change> changes) {
    try {
      return inquiry.compare(changes).stream()
          .collect(Collectors.toMap(Effect::change, effect -> effect));
    } catch (InputException noneRuns) {
      return Map.of();
    }
  }
}
