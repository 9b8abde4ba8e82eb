package org.schedwright.ui.internal.actions;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.swt.widgets.Control;
import org.schedwright.model.study.Scenario;
import org.schedwright.study.SettingValue;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.session.Views;
import org.schedwright.ui.internal.widgets.SearchDialog;

/** Finds a setting by a few letters of its name. */
public final class SettingFinder {
  private final Prompts prompts;
  private final StudyDocument document;
  private final Selection selection;
  private final Views views;

  @Inject
  public SettingFinder(Prompts prompts, StudyDocument document, Selection selection, Views views) {
    this.prompts = prompts;
    this.document = document;
    this.selection = selection;
    this.views = views;
  }

  /** Puts the chosen one in the What-if view. */
  public void pin(Scenario scenario) {
    choose(scenario).ifPresent(slot -> pin(scenario, slot));
  }

  void pin(Scenario scenario, SettingValue slot) {
    document.edit("Pin " + slot.path(), () -> document.study().getPinned().add(slot.path()));
    selection.select(scenario);
    views.reveal(View.WHAT_IF);
    Ui.find(prompts.shell(), slot.path()).ifPresent(Control::setFocus);
  }

  private static String line(SettingValue slot) {
    return slot.owner() + " › " + slot.setting().label() + ": " + slot.display();
  }

  /** The scenario's settings, each as what the function makes of it. */
  <T> List<SearchDialog.Item<T>> items(Scenario scenario, Function<SettingValue, T> value) {
    return new ScenarioSettings(document.plugins(), scenario)
        .slots().stream()
            .map(
                slot ->
                    new SearchDialog.Item<>(
                        value.apply(slot), line(slot), slot.path(), slot.setting().help()))
            .toList();
  }

  /** Empty if the user cancelled. */
  public Optional<SettingValue> choose(Scenario scenario) {
    return new SearchDialog<>(
            prompts.shell(),
            "Find a Setting",
            "Type a few letters of its name, such as “gpu nodes”.",
            items(scenario, slot -> slot))
        .choose();
  }
}
