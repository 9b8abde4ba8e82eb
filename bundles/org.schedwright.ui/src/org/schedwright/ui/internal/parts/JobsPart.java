package org.schedwright.ui.internal.parts;

import jakarta.inject.Inject;
import java.util.Optional;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.JobColumns;
import org.schedwright.analysis.Pick;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.InputException;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Unit;
import org.schedwright.ui.DataTableView;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Menus;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.session.Views;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** The jobs of one scenario: those in the filter and window, or those behind a clicked bar. */
public final class JobsPart {
  private record Listing(ScenarioResult result, DataTable table, int[] rows, String caption) {}

  private final Selection selection;
  private final ShownResults shownResults;
  private final Exports exports;
  private final LatestTask task;
  private final Label caption;
  private final Button showAll;
  private final DataTableView view;
  private Optional<Listing> listing = Optional.empty();
  private boolean choosing;

  @Inject
  public JobsPart(
      Composite parent,
      Tasks tasks,
      Selection selection,
      ShownResults shownResults,
      Exports exports,
      Views views) {
    this.selection = selection;
    this.shownResults = shownResults;
    this.exports = exports;
    task = new LatestTask(tasks);
    Composite page = Ui.page(parent);
    Composite bar = Ui.row(page, 4, 6);
    FilterField.create(bar, selection, shownResults, "jobs.filter");
    caption = Ui.named(Ui.paragraph(bar, "", Ui.MUTED), "jobs.caption");
    showAll =
        Ui.named(Ui.button(bar, "Show All", () -> selection.setPick(Optional.empty())), "jobs.all");
    Ui.button(bar, "Export…", this::export);
    view = new DataTableView(page, "jobs", tasks, this::choose, row -> views.reveal(View.DETAILS));
    Menus.menu(
        view.table(),
        menu -> {
          Menus.item(menu, "&Why Did It Wait?", () -> views.reveal(View.WHY));
          view.fillSortMenu(menu);
          Menus.item(menu, "&Export These Jobs…", this::export);
        });
    var refresh =
        new WhenVisible(view.table(), this::refresh)
            .on(shownResults.changed, selection.pickChanged);
    selection.jobChanged.listen(
        page,
        () -> {
          if (!choosing) {
            refresh.run();
          }
        });
  }

  private void export() {
    shownResults
        .current()
        .flatMap(results -> view.shown())
        .ifPresent(table -> exports.table("jobs", table));
  }

  private void choose(int row) {
    choosing = true;
    selection.chooseJob(
        listing.map(
            shown -> new Selection.ChosenJob(shown.result.name(), shown.result.index().key(row))));
    choosing = false;
  }

  private void refresh() {
    Optional<FilteredResults> results = shownResults.current();
    Optional<Pick> pick =
        selection
            .pick()
            .filter(
                picked ->
                    results.filter(shown -> shown.indexOf(picked.scenario()) >= 0).isPresent());
    if (results.isEmpty()) {
      task.cancel();
      showNothing(shownResults.isStale() ? "Updating…" : shownResults.whyEmpty());
      return;
    }
    Ui.show(showAll, pick.isPresent());
    task.run(
        "",
        progress -> list(results.get(), pick),
        this::show,
        failure -> showNothing(InputException.explain(failure)));
  }

  private static Listing list(FilteredResults results, Optional<Pick> pick) {
    ScenarioResult result =
        results.get(pick.map(picked -> results.indexOf(picked.scenario())).orElse(results.lead()));
    int[] rows =
        pick.map(picked -> picked.rows(results))
            .orElseGet(() -> results.rows(results.lead(), FilteredResults.Scope.SUBMITTED));
    String advice = rows.length == 0 ? ". Widen the time window or clear the filter" : "";
    return new Listing(
        result,
        JobColumns.forReading(JobColumns.of(result.index())),
        rows,
        Unit.count(rows.length, "job")
            + " in "
            + result.name()
            + pick.map(picked -> ": " + picked.label()).orElse("")
            + advice);
  }

  private void show(Listing made) {
    if (!caption.isDisposed()) {
      listing = Optional.of(made);
      Ui.setText(caption, made.caption);
      Optional<Selection.ChosenJob> job = selection.job();
      view.show(
          made.table,
          made.rows,
          row -> job.isPresent() && made.result.index().key(row) == job.get().key());
    }
  }

  private void showNothing(String reason) {
    if (!caption.isDisposed()) {
      listing = Optional.empty();
      Ui.setText(caption, reason);
      view.clear();
    }
  }

  @Focus
  void focus() {
    view.table().setFocus();
  }
}
