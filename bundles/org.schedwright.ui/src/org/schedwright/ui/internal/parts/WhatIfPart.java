package org.schedwright.ui.internal.parts;

import jakarta.inject.Inject;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Metrics;
import org.schedwright.model.Entries;
import org.schedwright.model.study.AskedQuestion;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.SettingValue;
import org.schedwright.study.Wording;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.ui.Menus;
import org.schedwright.ui.ScrollingForm;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.QuestionActions;
import org.schedwright.ui.internal.actions.SettingFinder;
import org.schedwright.ui.internal.actions.StudyActions;
import org.schedwright.ui.internal.session.Asking;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.Simulations;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.Views;
import org.schedwright.ui.internal.widgets.SettingField;
import org.schedwright.ui.internal.widgets.Swatches;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** Sliders and fields for the selected scenario, and how it differs from the baseline. */
public final class WhatIfPart {
  private static final List<String> ALWAYS =
      List.of(SettingPaths.CORES, SettingPaths.LOAD, SettingPaths.POLICY);

  private final SettingFinder finder;
  private final Views views;
  private final QuestionForm questionForm;
  private final StudyDocument document;
  private final Selection selection;
  private final Simulations simulations;
  private final ShownResults shownResults;
  private final StudyActions edits;
  private final ScrollingForm form;
  private final Swatches swatches;
  private Optional<ScenarioSettings> settings = Optional.empty();

  @Inject
  public WhatIfPart(
      Composite parent,
      StudyDocument document,
      Selection selection,
      Simulations simulations,
      ShownResults shownResults,
      StudyActions edits,
      SettingFinder finder,
      Asking asking,
      QuestionActions questions,
      Views views) {
    this.views = views;
    this.finder = finder;
    questionForm = new QuestionForm(document, selection, asking, questions);
    this.document = document;
    this.selection = selection;
    this.simulations = simulations;
    this.shownResults = shownResults;
    this.edits = edits;
    form = new ScrollingForm(Ui.page(parent));
    swatches = new Swatches(form.body());
    new WhenVisible(form.body(), this::refresh)
        .on(selection.partChanged, shownResults.changed, asking.changed);
  }

  private void refresh() {
    if (selection.part().orElse(document.study()) instanceof AskedQuestion asked) {
      questionForm.show(form, asked);
      return;
    }
    showScenario();
  }

  private void showScenario() {
    Optional<Scenario> selected = selection.scenario();
    settings = selected.map(scenario -> new ScenarioSettings(document.plugins(), scenario));
    if (selected.isEmpty()) {
      form.show(
          "",
          body ->
              Ui.paragraph(
                  body,
                  "The study has no scenario. Add one from the Study view's context menu.",
                  Ui.MUTED));
      return;
    }
    Scenario scenario = selected.get();
    List<SettingValue> slots = paths(scenario).flatMap(path -> slot(path).stream()).toList();
    List<Object> shape =
        List.of(
            scenario,
            slots.stream()
                .map(slot -> List.of(slot.path(), slot.base(), slot.setting().choices()))
                .toList());
    form.show(
        shape,
        body -> {
          header(body, scenario);
          IntStream.range(0, slots.size())
              .forEach(
                  i ->
                      field(
                          body,
                          scenario,
                          slots.get(i),
                          i == 0 || !slots.get(i - 1).owner().equals(slots.get(i).owner())));
          if (settings.orElseThrow().isRecorded()) {
            Ui.paragraph(
                body,
                "This is what happened, so it cannot change. Select another scenario, or choose a"
                    + " policy to replay the log under.",
                Ui.MUTED);
          }
          Composite buttons = Ui.row(body, 2, 0);
          Ui.named(Ui.button(buttons, "Find a Setting…", () -> finder.pin(scenario)), "whatif.pin")
              .setToolTipText("Add any setting to this view (Ctrl+T)");
          Button reset =
              Ui.named(
                  Ui.button(
                      buttons,
                      "Reset",
                      () ->
                          document.edit(
                              "Reset " + scenario.getName(),
                              () -> scenario.getOverrides().clear())),
                  "whatif.reset");
          reset.setToolTipText("Remove every change made to this scenario");
          form.onUpdate(() -> reset.setEnabled(!scenario.getOverrides().isEmpty()));
          differences(body, scenario);
        });
  }

  private Stream<String> paths(Scenario scenario) {
    Study study = document.study();
    return Stream.of(
            ALWAYS,
            study.getWorkloads().size() > 1 ? List.of(SettingPaths.WORKLOAD) : List.<String>of(),
            study.getPlatforms().size() > 1 ? List.of(SettingPaths.PLATFORM) : List.<String>of(),
            predictorPaths(scenario),
            settings.map(ScenarioSettings::offered).orElse(List.of()),
            study.getPinned(),
            Entries.toMap(scenario.getOverrides()).keySet())
        .<String>flatMap(Collection::stream)
        .distinct();
  }

  /** A scenario that chooses its own predictor is about that, so all of its settings show. */
  private List<String> predictorPaths(Scenario scenario) {
    boolean chosen =
        Entries.toMap(scenario.getOverrides()).keySet().stream()
            .anyMatch(path -> path.startsWith(SettingPaths.PREDICTOR));
    return settings.stream()
        .flatMap(current -> current.slots().stream())
        .map(SettingValue::path)
        .filter(path -> chosen && path.startsWith(SettingPaths.PREDICTOR))
        .toList();
  }

  private Optional<SettingValue> slot(String path) {
    return settings.flatMap(current -> current.find(path));
  }

  private void header(Composite body, Scenario scenario) {
    Composite row = Ui.row(body, 3, 0);
    new Label(row, SWT.NONE).setImage(swatches.plain(scenario.getColour()));
    Label name = Ui.named(Ui.heading(row, ""), "whatif.name");
    Ui.named(
            Ui.button(
                row,
                "Duplicate",
                () -> {
                  edits.duplicate(scenario);
                  views.showTables(true);
                }),
            "whatif.duplicate")
        .setToolTipText("Copy this scenario, to change the copy and compare the two (Ctrl+D)");
    Label headline = Ui.named(Ui.heading(body, ""), "whatif.headline");
    Label result = Ui.named(Ui.paragraph(body, "", Ui.INK), "whatif.result");
    form.onUpdate(
        () -> {
          Ui.setText(name, scenario.getName());
          Ui.setText(result, outcome(scenario));
          // The last headline stays, faded, while the slider moves, so that nothing below it jumps.
          Optional<FilteredResults> latest =
              shownResults
                  .latest()
                  .filter(results -> results.indexOf(scenario.getName()) == results.lead());
          latest.ifPresent(
              results -> Ui.setText(headline, Wording.headline(results, results.lead())));
          headline.setForeground(shownResults.isStale() || latest.isEmpty() ? Ui.FADED : Ui.INK);
          Ui.show(headline, !headline.getText().isEmpty());
          result.setForeground(simulations.problem(scenario).isPresent() ? Ui.WORSE : Ui.INK);
        });
  }

  private String outcome(Scenario scenario) {
    if (!scenario.isShown()) {
      return "Not ticked, so not simulated.";
    }
    Optional<FilteredResults> shown =
        shownResults.current().filter(results -> results.indexOf(scenario.getName()) >= 0);
    return simulations
        .problem(scenario)
        .or(() -> shown.map(results -> outcome(results, results.indexOf(scenario.getName()))))
        .orElse("Simulating…");
  }

  private static String outcome(FilteredResults results, int place) {
    String difference = Comparison.of(results).difference(place, Metrics.MEAN_WAIT);

    String wait =
        Comparison.of(results).format(place, Metrics.MEAN_WAIT)
            + (difference.isEmpty() ? "" : " (" + difference + ")");
    return "Mean wait " + wait + (results.describeFocus().isEmpty() ? "" : " in view");
  }

  private void field(Composite body, Scenario scenario, SettingValue first, boolean newOwner) {
    String path = first.path();
    if (newOwner
        && !ALWAYS.contains(path)
        && path.contains(".")
        && !path.startsWith(SettingPaths.PREDICTOR)) {
      Ui.paragraph(body, first.owner(), Ui.MUTED);
    }
    var field =
        new SettingField(
            body,
            path,
            first.setting(),
            (value, gesture) -> {
              edits.set(scenario, first, value, gesture);
              views.showTables(true);
            });
    field.setMenu(
        menu -> {
          Menus.item(
              menu,
              "&Reset to " + Ui.literal(first.base()),
              () -> edits.set(scenario, first, first.base(), menu.getItems()));
          if (document.study().getPinned().contains(path)) {
            Menus.item(menu, "&Unpin", () -> togglePin(path));
          }
        });
    form.onUpdate(
        () ->
            slot(path)
                .ifPresent(slot -> field.show(slot.value(), !slot.value().equals(slot.base()))));
  }

  private void togglePin(String path) {
    List<String> pinned = document.study().getPinned();
    document.edit(
        (pinned.contains(path) ? "Unpin " : "Pin ") + path,
        () -> {
          if (!pinned.remove(path)) {
            pinned.add(path);
          }
        });
  }

  private void differences(Composite body, Scenario scenario) {
    Label heading = Ui.heading(body, "");
    ((GridData) heading.getLayoutData()).verticalIndent = 6;
    Label list = Ui.named(Ui.paragraph(body, "", Ui.INK), "whatif.differences");
    form.onUpdate(
        () -> {
          Optional<Scenario> baseline =
              Studies.baseline(document.study()).filter(other -> other != scenario);
          List<String> lines =
              baseline
                  .flatMap(
                      other ->
                          settings.map(
                              own ->
                                  own.differencesFrom(
                                      new ScenarioSettings(document.plugins(), other))))
                  .orElse(List.of());
          Ui.setText(
              heading,
              baseline
                  .map(other -> "Differs from “" + other.getName() + "”")
                  .orElse("This is the baseline"));
          String nothing =
              baseline.isPresent() ? "In no setting yet." : "Duplicate it, and change the copy.";
          Ui.setText(list, lines.isEmpty() ? nothing : String.join("\n", lines));
        });
  }

  @Focus
  void focus() {
    form.body().setFocus();
  }
}
