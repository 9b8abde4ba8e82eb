package org.schedwright.prediction.ui.internal;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import org.schedwright.model.internal.Entries;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Study;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.settings.SettingPaths;
import org.schedwright.ui.internal.actions.StudyActions;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.StudyDocument;

/** Adds scenarios that differ only in their predictor. */
final class PredictorActions {
  private final StudyDocument document;
  private final Selection selection;
  private final StudyActions edits;

  @Inject
  PredictorActions(StudyDocument document, Selection selection, StudyActions edits) {
    this.document = document;
    this.selection = selection;
    this.edits = edits;
  }

  /**
   * Each gets a scenario: the selected one with that predictor, or else shortest-first backfilling.
   */
  void add(List<String> ids) {
    edits.add("Add a predictor", () -> scenarios(ids));
  }

  /** The same, and the other scenarios are unticked. */
  void compare(List<String> ids) {
    Study study = document.study();
    edits.add(
        "Compare predictors",
        () -> {
          List<Scenario> others = Studies.shown(study);
          Scenario last = scenarios(ids);
          others.forEach(other -> other.setShown(false));
          study.setBaseline(Studies.shown(study).get(0));
          return Studies.shown(study).stream()
              .filter(scenario -> scenario.getName().startsWith("cbr"))
              .findFirst()
              .orElse(last);
        });
  }

  private Scenario scenarios(List<String> ids) {
    Study study = document.study();
    Optional<Scenario> model =
        selection.scenario().filter(selected -> selected.getPolicy() != null);
    return ids.stream()
        .map(
            id -> {
              Scenario scenario =
                  model
                      .map(selected -> Studies.duplicate(selected, id))
                      .orElseGet(() -> Studies.addScenario(document.plugins(), study, "sjbf"));
              scenario.setName("");
              scenario.setName(Studies.freeName(id, study.getScenarios()));
              scenario
                  .getOverrides()
                  .removeIf(entry -> entry.getKey().startsWith(SettingPaths.PREDICTOR));
              Entries.put(scenario.getOverrides(), SettingPaths.PREDICTOR, id);
              return scenario;
            })
        .toList()
        .get(ids.size() - 1);
  }
}
