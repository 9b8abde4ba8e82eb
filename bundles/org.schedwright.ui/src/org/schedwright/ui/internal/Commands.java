package org.schedwright.ui.internal;

import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.e4.core.commands.EHandlerService;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.e4.core.di.annotations.CanExecute;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.swt.widgets.Control;
import org.schedwright.analysis.internal.Span;
import org.schedwright.simulator.Preset;
import org.schedwright.study.internal.Studies;
import org.schedwright.study.internal.sweep.Questions;
import org.schedwright.ui.internal.parts.FocusBar;
import org.schedwright.ui.internal.session.Exports;
import org.schedwright.ui.internal.session.Session;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.widgets.Ui;

/** Gives each command of the application model its action. */
final class Commands {
  /** What e4 calls. */
  private record Handler(BooleanSupplier enabled, Runnable action) {
    @CanExecute
    boolean canExecute() {
      return enabled.getAsBoolean();
    }

    @Execute
    void execute() {
      action.run();
    }
  }

  private final EHandlerService handlers;
  private final Session session;

  private Commands(EHandlerService handlers, Session session) {
    this.handlers = handlers;
    this.session = session;
  }

  static void bind(IEclipseContext context, Session session, Layouts layouts, Runnable quit) {
    var commands = new Commands(context.get(EHandlerService.class), session);
    commands.bind("quit", () -> true, quit);
    commands.bind("about", () -> true, () -> About.show(session.prompts));
    commands.whenOpen("resetLayout", layouts::reset);
    commands.bindFiles();
    commands.bindEdits();
    commands.bindExports();
    commands.bindViews();
  }

  private void bind(String name, BooleanSupplier enabled, Runnable action) {
    handlers.activateHandler("org.schedwright.ui.command." + name, new Handler(enabled, action));
  }

  private void whenOpen(String name, Runnable action) {
    bind(name, session.document::isOpen, action);
  }

  /** Enabled while there is a subject. */
  private <T> void with(String name, Supplier<Optional<T>> subject, Consumer<T> action) {
    bind(name, () -> subject.get().isPresent(), () -> subject.get().ifPresent(action));
  }

  private void bindFiles() {
    bind("open", () -> true, session.files::open);
    bind("import", () -> true, session.imports::importFiles);
    bind("importFolder", () -> true, session.imports::importFolder);
    whenOpen("addLog", session.imports::addLog);
    whenOpen("importSite", session.sites::choose);
    whenOpen("reload", session::reload);
    whenOpen("save", () -> session.files.save(() -> {}));
    whenOpen("saveAs", session.files::saveAs);
    whenOpen("close", session.files::close);
  }

  private void bindEdits() {
    with(
        "undo",
        session.document::undoLabel,
        label -> {
          session.document.undo();
          session.prompts.tell("Undone: " + label);
        });
    with(
        "redo",
        session.document::redoLabel,
        label -> {
          session.document.redo();
          session.prompts.tell("Redone: " + label);
        });
    with("duplicate", session.attention::part, session.edits::duplicate);
    with("rename", session.attention::part, session.names::rename);
    with("delete", session.attention::part, session.names::delete);
    with("baseline", session.attention::scenario, session.edits::makeBaseline);
    with("newSweep", session.attention::scenario, scenario -> session.edits.addSweep());
    with("compareBrokers", session.grids::log, session.grids::compareBrokers);
    with("sweepWeights", session.attention::scenario, session.grids::sweepWeights);
    with("fitWms", session.grids::log, session.grids::fit);
    whenOpen("fewestCores", () -> session.edits.ask(Questions::fewestCores));
    whenOpen("highestLoad", () -> session.edits.ask(Questions::highestLoad));
    whenOpen("tune", () -> session.edits.ask(scenario -> Questions.tuning(scenario, false)));
    whenOpen("calibrate", () -> session.edits.ask(scenario -> Questions.tuning(scenario, true)));
    whenOpen("newContract", session.contracts::add);
    whenOpen(
        "newScenario",
        () -> {
          List<Preset> presets = Studies.presets(session.plugins());
          session
              .prompts
              .choose(
                  "Add a Scenario",
                  "Under which policy?",
                  presets.stream().map(preset -> preset.id() + ": " + preset.help()).toList())
              .ifPresent(answer -> session.edits.addScenario(presets.get(answer).id()));
        });
  }

  private void bindExports() {
    Exports exports = session.exports;
    with("exportChart", exports::activeChart, exports::chart);
    with("exportChartData", exports::activeChart, exports::chartData);
    with("copyChart", exports::activeChart, exports::copy);
    with("exportComparison", session.scenes::current, scene -> exports.comparison());
    with("exportJobs", session.scenes::current, scene -> exports.jobs());
    with("exportWorkload", exports::selectedResult, result -> exports.workload());
    with("exportSchedule", exports::selectedResult, result -> exports.schedule());
    with("exportPolicy", session.attention::scenario, scenario -> exports.selectedPolicy());
    with("exportReport", session.scenes::scene, scene -> exports.report());
    with("exportAll", session.scenes::scene, scene -> exports.everything());
  }

  private void bindViews() {
    for (View view : View.values()) {
      whenOpen("show." + view.id(), () -> session.reveal(view));
    }
    with("worstWeek", session.scenes::scene, scene -> FocusBar.zoomToWorstWeek(session));
    whenOpen("wholeLog", () -> session.attention.setWindow(Span.ALWAYS));
    whenOpen(
        "filter", () -> Ui.find(session.prompts.shell(), "filter").ifPresent(Control::setFocus));
  }
}
