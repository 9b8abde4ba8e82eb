package org.schedwright.ui.internal.parts;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.ToolBar;
import org.schedwright.analysis.Explainer;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.internal.waits.WaitCauses;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.result.WaitStory;
import org.schedwright.model.table.DataTable;
import org.schedwright.ui.DataTableView;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Menus;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.widgets.WhenVisible;

/**
 * Why the selected job waited in the selected scenario. With no job selected, it takes the longest
 * wait.
 */
public final class WhyPart {
  private record Answer(
      String summary, ScenarioResult result, List<DataTable> tables, int[] blockers) {}

  private final Selection selection;
  private final ShownResults shownResults;
  private final LatestTask task;
  private final Label summary;

  private final List<DataTableView> tables;
  private Optional<Answer> answer = Optional.empty();

  @Inject
  public WhyPart(
      Composite parent,
      Tasks tasks,
      Selection selection,
      ShownResults shownResults,
      Exports exports) {
    this.selection = selection;
    this.shownResults = shownResults;
    task = new LatestTask(tasks);
    Composite page = Ui.page(parent);
    Composite bar = Ui.row(page, 1, 6);
    summary = Ui.named(Ui.paragraph(bar, "", Ui.INK), "why.summary");

    SashForm area = Ui.fill(new SashForm(page, SWT.HORIZONTAL));
    var causes = new DataTableView(area, "why.causes", tasks, row -> {}, row -> {});
    Composite right = Ui.column(area);
    Composite tools = Ui.row(right, 3, 0);
    var tabs = new ToolBar(tools, SWT.FLAT);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(tabs);
    Ui.named(
        Ui.button(tools, "Longest Wait", () -> selection.chooseJob(Optional.empty())),
        "why.longest");
    Menus.menuButton(
        tools,
        "Export",
        menu ->
            answer.stream()
                .flatMap(shown -> shown.tables.stream())
                .forEach(
                    table ->
                        Menus.item(
                            menu,
                            table.title() + "…",
                            () -> exports.table(table.title(), () -> table))));
    tables =
        List.of(
            causes,
            new DataTableView(right, "why.blockers", tasks, row -> {}, this::follow),
            new DataTableView(right, "why.episodes", tasks, row -> {}, row -> {}));
    Ui.tabs(
        tabs,
        List.of("In Its Way", "Timeline"),
        List.of(tables.get(1).table().getParent(), tables.get(2).table().getParent()));
    tables
        .get(1)
        .table()
        .setToolTipText("The jobs in its way. Open one to ask why that one waited.");
    area.setWeights(36, 64);
    area.setSashWidth(8);
    new WhenVisible(summary, this::refresh).on(shownResults.changed, selection.jobChanged);
  }

  private void follow(int row) {
    answer.ifPresent(
        shown ->
            selection.chooseJob(
                Optional.of(
                    new Selection.ChosenJob(
                        shown.result.name(), shown.result.index().key(shown.blockers[row])))));
  }

  private void refresh() {
    Optional<FilteredResults> results = shownResults.current();
    Optional<Selection.ChosenJob> job = selection.job();
    task.cancel();
    say(
        results.isPresent() || shownResults.isStale()
            ? "Running the scenario again, to watch this job…"
            : shownResults.whyEmpty());
    results.ifPresent(
        shown ->
            task.<Answer>run(
                "Explaining a wait",
                progress -> explain(shown, job, progress),
                this::show,
                failure -> say(InputException.explain(failure))));
  }

  private static Answer explain(
      FilteredResults results, Optional<Selection.ChosenJob> chosen, Progress progress) {
    ScenarioResult result = results.get(results.lead());
    int job =
        chosen
            .map(one -> result.index().find(one.key()))
            .orElseGet(() -> WaitCauses.longest(results, results.lead()))
            .orElseThrow(
                () ->
                    new InputException(
                        chosen.isPresent()
                            ? "The selected job is not in " + result.name() + "."
                            : "No job is left. Widen the time window or clear the filter."));
    WaitStory story = Explainer.of(result).story(job, progress);
    int[] blockers = WaitCauses.blockers(result, story);
    return new Answer(
        (chosen.isEmpty() ? "The longest wait: " : "") + WaitCauses.summary(result, story),
        result,
        List.of(
            WaitCauses.parts(result, story),
            WaitCauses.blockers(result, story, blockers),
            WaitCauses.episodes(result, story)),
        blockers);
  }

  private void show(Answer found) {
    if (!summary.isDisposed()) {
      answer = Optional.of(found);
      Ui.setText(summary, found.summary);
      for (int i = 0; i < tables.size(); i++) {
        tables.get(i).show(found.tables.get(i));
      }
    }
  }

  private void say(String text) {
    if (!summary.isDisposed()) {
      answer = Optional.empty();
      Ui.setText(summary, text);
      tables.forEach(DataTableView::clear);
    }
  }

  @Focus
  void focus() {
    tables.get(1).table().setFocus();
  }
}
