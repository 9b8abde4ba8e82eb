package org.schedwright.prediction.ui.internal;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.ToolBar;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.Failures;
import org.schedwright.model.table.DataTable;
import org.schedwright.prediction.internal.accuracy.Accuracy;
import org.schedwright.prediction.internal.accuracy.Forecasts;
import org.schedwright.simulator.Predictor;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.session.Contributions;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.tasks.LatestTask;
import org.schedwright.ui.internal.tasks.Tasks;
import org.schedwright.ui.internal.widgets.DataTableView;
import org.schedwright.ui.internal.widgets.Menus;
import org.schedwright.ui.internal.widgets.Ui;
import org.schedwright.ui.internal.widgets.WhenVisible;

/**
 * The predictors' accuracy, and what the prediction for the selected job rests on. With no job
 * selected, it takes the worst miss.
 */
public final class PredictorsPart {
  private record Cases(String summary, Optional<DataTable> table) {}

  private final StudyDocument document;
  private final Selection selection;
  private final ShownResults shownResults;
  private final Label caption;
  private final ToolBar tabs;
  private final List<DataTableView> tables;
  private final LatestTask task;
  private final LatestTask ahead;
  private final PredictorActions actions;

  @Inject
  public PredictorsPart(
      Composite parent,
      Tasks tasks,
      StudyDocument document,
      Selection selection,
      ShownResults shownResults,
      Exports exports,
      Contributions contributions) {
    this.document = document;
    this.selection = selection;
    this.shownResults = shownResults;
    task = new LatestTask(tasks);
    ahead = new LatestTask(tasks);
    actions = contributions.create(PredictorActions.class, parent);
    Composite page = Ui.page(parent);
    Composite bar = Ui.row(page, 4, 3);
    tabs = new ToolBar(bar, SWT.FLAT);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(tabs);
    Ui.named(Menus.menuButton(bar, "Add Predictor", this::fillMenu), "predictors.add");
    Ui.named(
        Ui.button(
            bar,
            "Worst Miss",
            () -> {
              selection.chooseJob(Optional.empty());
              Ui.selectTab(tabs, 1);
            }),
        "predictors.worst");
    Ui.button(
        bar,
        "Export…",
        () ->
            shown()
                .shown()
                .ifPresent(table -> exports.table(tabs.getItem(tab()).getText(), table)));
    caption = Ui.named(Ui.paragraph(Ui.row(page, 1, 6), "", Ui.INK), "predictors.caption");
    tables =
        Stream.of("predictors", "cases", "learnt")
            .map(id -> new DataTableView(page, id, tasks, row -> {}, row -> {}))
            .toList();
    Ui.tabs(
        tabs,
        List.of("Accuracy", "Cases", "Weights"),
        tables.stream().<Control>map(view -> view.table().getParent()).toList());
    var refresh = new WhenVisible(tabs, this::refresh).on(shownResults.changed);
    Stream.of(tabs.getItems())
        .forEach(tab -> tab.addListener(SWT.Selection, event -> refresh.run()));
    document.changed.listen(page, this::predictAhead);
    selection.jobChanged.listen(
        page,
        () -> {
          if (tabs.isVisible() && selection.job().isPresent()) {
            Ui.selectTab(tabs, 1);
          } else {
            refresh.run();
          }
        });
  }

  /**
   * Fills the engine's cache while the selected scenario simulates. The scenario reports any fault.
   */
  private void predictAhead() {
    Engine engine = document.engine();
    try {
      selection
          .scenario()
          .filter(selected -> tabs.isVisible())
          .map(selected -> new ScenarioSettings(document.plugins(), selected).spec())
          .filter(spec -> spec.run().policy().isPresent())
          .ifPresent(
              spec ->
                  ahead.run(
                      "",
                      progress -> Forecasts.runTimes(engine.origin(spec), progress),
                      done -> {},
                      failure -> {}));
    } catch (InputException invalid) {
      ahead.cancel();
    }
  }

  private int tab() {
    return IntStream.range(0, tabs.getItemCount())
        .filter(i -> tabs.getItem(i).getSelection())
        .findFirst()
        .orElse(0);
  }

  private DataTableView shown() {
    return tables.get(tab());
  }

  private void fillMenu(Menu menu) {
    List<Predictor> all = document.plugins().all(Predictor.class);
    all.forEach(
        predictor ->
            Menus.item(menu, Ui.literal(predictor.id()), () -> actions.add(List.of(predictor.id())))
                .setToolTipText(predictor.help()));
    Menus.separator(menu);
    Menus.item(
        menu,
        "&All of Them, in Place of the Ticked Scenarios",
        () -> actions.compare(all.stream().map(Predictor::id).toList()));
  }

  private void refresh() {
    Optional<FilteredResults> results = shownResults.current();
    Optional<Selection.ChosenJob> job = selection.job();
    int tab = tab();
    task.cancel();
    shown().table().setForeground(Ui.FADED);
    if (results.isEmpty() && !shownResults.isStale()) {
      show(new Cases(shownResults.whyEmpty(), Optional.empty()));
    }
    results.ifPresent(
        current ->
            task.<Cases>run(
                "Predicting",
                progress -> content(tab, current, job, progress),
                this::show,
                failure -> show(new Cases(Failures.explain(failure), Optional.empty()))));
  }

  private static Cases content(
      int tab, FilteredResults results, Optional<Selection.ChosenJob> chosen, Progress progress) {
    var accuracy = new Accuracy(results, progress);
    ScenarioResult lead = results.get(accuracy.lead());
    if (tab == 0) {
      return new Cases("", Optional.of(accuracy.summary()));
    }
    if (tab == 2) {
      Optional<DataTable> weights =
          accuracy.predictions(accuracy.lead()).tables().stream().findFirst();
      return new Cases(
          weights.isPresent()
              ? "Of " + lead.name() + ". Edit them, or have them learnt, in the What-if view."
              : "The predictor of " + lead.name() + " has no weights to show.",
          weights);
    }
    int job =
        chosen
            .map(one -> lead.index().find(one.key()))
            .orElseGet(() -> accuracy.worstMiss(accuracy.lead()))
            .orElseThrow(() -> new InputException("There is no such job in " + lead.name() + "."));
    Optional<DataTable> cases = Forecasts.cases(lead.origin(), job, progress);
    return new Cases(
        (chosen.isEmpty() ? "The worst miss: " : "")
            + accuracy.describe(accuracy.lead(), job)
            + (cases.isEmpty() ? " It names no cases." : ""),
        cases);
  }

  private void show(Cases content) {
    if (!caption.isDisposed()) {
      Ui.setText(caption, content.summary);
      Ui.show(caption.getParent(), !content.summary.isEmpty());
      shown().table().setForeground(Ui.INK);
      content.table.ifPresentOrElse(shown()::show, shown()::clear);
    }
  }

  @Focus
  void focus() {
    shown().table().setFocus();
  }
}
