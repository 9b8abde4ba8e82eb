package org.schedwright.ui.internal;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.commands.MCommand;
import org.eclipse.jface.text.IUndoManager;
import org.eclipse.swt.widgets.Control;
import org.schedwright.model.Span;
import org.schedwright.simulator.Preset;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.sweep.SweepTemplates;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.actions.FileActions;
import org.schedwright.ui.internal.actions.Imports;
import org.schedwright.ui.internal.actions.NameEdits;
import org.schedwright.ui.internal.actions.PreferencesDialog;
import org.schedwright.ui.internal.actions.QuestionActions;
import org.schedwright.ui.internal.actions.SettingFinder;
import org.schedwright.ui.internal.actions.SiteImports;
import org.schedwright.ui.internal.actions.StudyActions;
import org.schedwright.ui.internal.parts.FocusBar;
import org.schedwright.ui.internal.session.Handlers;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.Views;
import org.schedwright.ui.internal.widgets.CodeField;

/** Gives the core's commands their actions. */
final class Commands {
  private final Handlers handlers;
  private final Tasks tasks;
  private final Prompts prompts;
  private final StudyDocument document;
  private final Selection selection;
  private final ShownResults shownResults;
  private final FileActions fileActions;
  private final Imports imports;
  private final SiteImports siteImports;
  private final StudyActions edits;
  private final NameEdits nameEdits;
  private final Exports exports;
  private final Views views;
  private final QuestionActions questions;
  private final SettingFinder finder;

  @Inject
  Commands(
      Handlers handlers,
      Tasks tasks,
      Prompts prompts,
      StudyDocument document,
      Selection selection,
      ShownResults shownResults,
      FileActions fileActions,
      Imports imports,
      SiteImports siteImports,
      StudyActions edits,
      NameEdits nameEdits,
      Exports exports,
      Views views,
      QuestionActions questions,
      SettingFinder finder) {
    this.questions = questions;
    this.finder = finder;
    this.handlers = handlers;
    this.tasks = tasks;
    this.prompts = prompts;
    this.document = document;
    this.selection = selection;
    this.shownResults = shownResults;
    this.fileActions = fileActions;
    this.imports = imports;
    this.siteImports = siteImports;
    this.edits = edits;
    this.nameEdits = nameEdits;
    this.exports = exports;
    this.views = views;
  }

  void bind(MApplication application, Layouts layouts, Runnable quit) {
    handlers.bind("quit", () -> true, quit);
    handlers.bind("about", () -> true, () -> About.show(prompts));
    handlers.bind("preferences", () -> true, () -> new PreferencesDialog(prompts.shell()).open());
    handlers.whenOpen("resetLayout", layouts::reset);
    bindFiles();
    bindEdits();
    bindExports();
    bindViews(application);
  }

  private void bindFiles() {
    handlers.bind("open", () -> true, fileActions::open);
    handlers.bind("import", () -> true, fileActions::importFiles);
    handlers.bind("importFolder", () -> true, fileActions::importFolder);
    handlers.whenOpen("addLog", imports::addLog);
    handlers.whenOpen("importSite", siteImports::choose);
    handlers.whenOpen("reload", document::reload);
    handlers.whenOpen("save", () -> fileActions.save(() -> {}));
    handlers.whenOpen("saveAs", fileActions::saveAs);
    handlers.whenOpen("close", fileActions::close);
  }

  /** In a formula or a policy's text it is for typing, as long as there is any. */
  private void bindUndo(
      String command,
      Predicate<IUndoManager> possible,
      Consumer<IUndoManager> ofTyping,
      Supplier<Optional<String>> label,
      Consumer<String> ofStudy) {
    handlers.with(
        command,
        () ->
            CodeField.typing()
                .filter(possible)
                .<Runnable>map(typing -> () -> ofTyping.accept(typing))
                .or(() -> label.get().<Runnable>map(text -> () -> ofStudy.accept(text))),
        Runnable::run);
  }

  /** The baseline and the selected scenario, or else the first two that are simulated. */
  private Optional<List<String>> pair() {
    List<String> names =
        Stream.of(
                Studies.baseline(document.study()).stream(),
                selection.scenario().stream(),
                Studies.shown(document.study()).stream())
            .flatMap(some -> some)
            .filter(scenario -> scenario.getPolicy() != null)
            .map(scenario -> scenario.getName())
            .distinct()
            .toList();
    return Optional.of(names).filter(some -> some.size() > 1);
  }

  private void bindEdits() {
    bindUndo(
        "undo",
        IUndoManager::undoable,
        IUndoManager::undo,
        document::undoLabel,
        label -> {
          document.undo();
          prompts.tell("Undone: " + label);
        });
    bindUndo(
        "redo",
        IUndoManager::redoable,
        IUndoManager::redo,
        document::redoLabel,
        label -> {
          document.redo();
          prompts.tell("Redone: " + label);
        });
    handlers.whenOpen("ask", questions::choose);
    handlers.whenOpen(
        "addPolicy",
        () ->
            prompts.chooser().open("Add a Policy from Its Text", false).forEach(edits::addPolicy));
    handlers.with("difference", this::pair, pair -> questions.differ(pair.get(0), pair.get(1)));
    handlers.with("findSetting", selection::scenario, finder::pin);
    handlers.with("duplicate", selection::part, edits::duplicate);
    handlers.with("rename", selection::part, nameEdits::rename);
    handlers.with("delete", selection::part, nameEdits::delete);
    handlers.with("baseline", selection::scenario, edits::makeBaseline);
    handlers.with("newSweep", selection::scenario, scenario -> edits.addSweep());

    handlers.whenOpen("fewestCores", () -> edits.ask(SweepTemplates::fewestCores));
    handlers.whenOpen("highestLoad", () -> edits.ask(SweepTemplates::highestLoad));
    handlers.whenOpen("tune", () -> edits.ask(scenario -> SweepTemplates.tuning(scenario, false)));
    handlers.whenOpen(
        "calibrate", () -> edits.ask(scenario -> SweepTemplates.tuning(scenario, true)));

    handlers.whenOpen(
        "newScenario",
        () ->
            choosePreset("Add a Scenario", "Under which policy?")
                .ifPresent(preset -> edits.addScenario(preset.id())));
    handlers.whenOpen(
        "newPolicy",
        () ->
            choosePreset("New Policy", "Which policy do you want to start from?")
                .ifPresent(edits::addPolicy));
  }

  private Optional<Preset> choosePreset(String title, String question) {
    List<Preset> presets = Studies.presets(document.plugins());
    return prompts
        .choose(
            title,
            question,
            presets.stream().map(preset -> preset.id() + ": " + preset.help()).toList())
        .stream()
        .mapToObj(presets::get)
        .findFirst();
  }

  private void bindExports() {

    handlers.with("exportChart", exports::activeChart, exports::chart);
    handlers.with("exportChartData", exports::activeChart, exports::chartData);
    handlers.with("copyChart", exports::activeChart, exports::copy);
    handlers.with("exportComparison", shownResults::current, results -> exports.comparison());
    handlers.with("exportJobs", shownResults::current, results -> exports.jobs());
    handlers.with("exportWorkload", exports::selectedResult, result -> exports.workload());
    handlers.with("exportSchedule", exports::selectedResult, result -> exports.schedule());
    handlers.with("exportPolicy", selection::scenario, exports::changes);
    handlers.with("exportBrief", shownResults::latest, results -> exports.brief());
    handlers.with("exportReport", shownResults::latest, results -> exports.report());
    handlers.whenOpen("exportArchive", exports::archive);
    handlers.with("exportAll", shownResults::latest, results -> exports.everything());
  }

  private void bindViews(MApplication application) {
    String show = Handlers.PREFIX + "show.";
    application.getCommands().stream()
        .map(MCommand::getElementId)
        .filter(id -> id.startsWith(show))
        .map(id -> id.substring(show.length()))
        .forEach(view -> handlers.whenOpen("show." + view, () -> views.reveal(view)));
    handlers.with(
        "worstWeek",
        shownResults::latest,
        results -> FocusBar.zoomToWorstWeek(tasks, prompts, selection, shownResults));
    handlers.whenOpen("wholeLog", () -> selection.setWindow(Span.ALWAYS));
    handlers.whenOpen(
        "filter", () -> Ui.find(prompts.shell(), "filter").ifPresent(Control::setFocus));
  }
}
