package org.schedwright.prediction.internal.ui;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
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
import org.schedwright.model.table.DataTable;
import org.schedwright.prediction.internal.accuracy.Accuracy;
import org.schedwright.prediction.internal.accuracy.Forecasts;
import org.schedwright.simulator.Predictor;
import org.schedwright.study.Scenario;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.Study;
import org.schedwright.ui.DataTableView;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Menus;
import org.schedwright.ui.Ui;
import org.schedwright.ui.Workbench;

/**
 * The predictors' accuracy, and what the prediction for the selected job rests on. With no job
 * selected, it takes the worst miss.
 */
public final class PredictorsPart {
  private record Cases(String summary, Optional<DataTable> table) {}

  private final Workbench window;
  private final Label caption;
  private final ToolBar tabs;
  private final List<DataTableView> tables;
  private final LatestTask task;
  private OptionalLong job = OptionalLong.empty();

  @Inject
  public PredictorsPart(Composite parent, Workbench window) {
    this.window = window;
    task = new LatestTask(window.tasks());
    Composite page = Ui.page(parent);
    Composite bar = Ui.row(page, 4, 3);
    tabs = new ToolBar(bar, SWT.FLAT);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(tabs);
    Ui.named(Menus.menuButton(bar, "Add Predictor", this::fillMenu), "predictors.add");
    Ui.named(Ui.button(bar, "Worst Miss", this::showWorst), "predictors.worst");
    Ui.button(
        bar,
        "Export…",
        () ->
            shown()
                .shown()
                .ifPresent(table -> window.export(tabs.getItem(tab()).getText(), table)));
    caption = Ui.named(Ui.paragraph(Ui.row(page, 1, 6), "", Ui.INK), "predictors.caption");
    tables =
        Stream.of("predictors", "cases", "learnt")
            .map(id -> new DataTableView(page, id, window.tasks(), row -> {}, row -> {}))
            .toList();
    Ui.tabs(
        tabs,
        List.of("Accuracy", "Cases", "Weights"),
        tables.stream().<Control>map(view -> view.table().getParent()).toList());
    Runnable refresh = window.follow(tabs, this::refresh);
    Stream.of(tabs.getItems())
        .forEach(tab -> tab.addListener(SWT.Selection, event -> refresh.run()));
  }

  private void showWorst() {
    window.deselectJob();
    Ui.selectTab(tabs, 1);
  }

  /** The selected scenario with that predictor, or else shortest-first backfilling. */
  private static Scenario with(Study study, Optional<Scenario> selected, String id) {
    Scenario made =
        selected
            .filter(one -> one.value(SettingPaths.PREDICTOR).isPresent())
            .map(one -> one.copy(id))
            .orElseGet(() -> study.addScenario("sjbf"));
    return made.rename(id).set(SettingPaths.PREDICTOR, id);
  }

  /** The other scenarios are unticked. */
  private Scenario compare(Study study, List<Predictor> all) {
    List<Scenario> others = study.scenarios();
    Optional<Scenario> selected = window.scenario();
    List<Scenario> added =
        all.stream().map(predictor -> with(study, selected, predictor.id())).toList();
    others.forEach(other -> other.tick(false));
    study.setBaseline(added.get(0));
    return added.stream()
        .filter(one -> one.name().startsWith("cbr"))
        .findFirst()
        .orElse(added.get(0));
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
    List<Predictor> all = window.plugins().all(Predictor.class);
    for (Predictor predictor : all) {
      Runnable add =
          () ->
              window.add(
                  "Add a predictor", study -> with(study, window.scenario(), predictor.id()));
      Menus.item(menu, Ui.literal(predictor.id()), add).setToolTipText(predictor.help());
    }
    Menus.separator(menu);
    Menus.item(
        menu,
        "&All of Them, in Place of the Ticked Scenarios",
        () -> window.add("Compare predictors", study -> compare(study, all)));
  }

  private void refresh() {
    OptionalLong chosen = window.job();
    boolean isNew = chosen.isPresent() && !chosen.equals(job);
    job = chosen;
    if (isNew) {
      Ui.selectTab(tabs, 1);
    }
    Optional<FilteredResults> results = window.results();
    int tab = tab();
    task.cancel();
    shown().table().setForeground(Ui.FADED);
    if (results.isEmpty() && !window.whyNoResults().isEmpty()) {
      show(new Cases(window.whyNoResults(), Optional.empty()));
    }
    results.ifPresent(
        current ->
            task.<Cases>run(
                "Predicting",
                progress -> content(tab, current, chosen, progress),
                this::show,
                failure -> show(new Cases(InputException.explain(failure), Optional.empty()))));
  }

  private static Cases content(
      int tab, FilteredResults results, OptionalLong chosen, Progress progress) {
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
        (chosen.isPresent()
                ? lead.index().find(chosen.getAsLong())
                : accuracy.worstMiss(accuracy.lead()))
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
