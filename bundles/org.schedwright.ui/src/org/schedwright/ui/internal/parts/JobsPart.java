package org.schedwright.ui.internal.parts;

import jakarta.inject.Inject;
import java.util.Optional;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.schedwright.analysis.internal.JobColumns;
import org.schedwright.analysis.internal.Pick;
import org.schedwright.analysis.internal.ScenarioResult;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.model.internal.Failures;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Unit;
import org.schedwright.ui.internal.session.Attention;
import org.schedwright.ui.internal.session.LatestTask;
import org.schedwright.ui.internal.session.Session;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.widgets.DataTableView;
import org.schedwright.ui.internal.widgets.FilterField;
import org.schedwright.ui.internal.widgets.Menus;
import org.schedwright.ui.internal.widgets.Ui;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** The jobs of one scenario: those in the filter and window, or those behind a clicked bar. */
public final class JobsPart {
  private record Listing(ScenarioResult result, DataTable table, int[] rows, String caption) {}

  private final Session session;
  private final LatestTask task;
  private final Label caption;
  private final Button showAll;
  private final DataTableView view;
  private Optional<Listing> listing = Optional.empty();
  private boolean choosing;

  @Inject
  public JobsPart(Composite parent, Session session) {
    this.session = session;
    task = new LatestTask(session.tasks);
    Composite page = Ui.page(parent);
    Composite bar = Ui.row(page, 4, 6);
    FilterField.create(bar, session, "jobs.filter");
    caption = Ui.named(Ui.paragraph(bar, "", Ui.MUTED), "jobs.caption");
    showAll =
        Ui.named(
            Ui.button(bar, "Show All", () -> session.attention.setPick(Optional.empty())),
            "jobs.all");
    Ui.button(bar, "Export…", this::export);
    view =
        new DataTableView(
            page, "jobs", session.tasks, this::choose, row -> session.reveal(View.DETAILS));
    Menus.menu(
        view.table(),
        menu -> {
          Menus.item(menu, "&Why Did It Wait?", () -> session.reveal(View.WHY));
          view.fillSortMenu(menu);
          Menus.item(menu, "&Export These Jobs…", this::export);
        });
    var refresh =
        new WhenVisible(view.table(), this::refresh)
            .on(session.scenes.changed, session.attention.pickChanged);
    session.attention.jobChanged.listen(
        page,
        () -> {
          if (!choosing) {
            refresh.run();
          }
        });
  }

  private void export() {
    session
        .scenes
        .current()
        .flatMap(scene -> view.shown())
        .ifPresent(table -> session.exports.table("jobs", table));
  }

  private void choose(int row) {
    choosing = true;
    session.attention.chooseJob(
        listing.map(
            shown -> new Attention.ChosenJob(shown.result.name(), shown.result.index().key(row))));
    choosing = false;
  }

  private void refresh() {
    Optional<Scene> scene = session.scenes.current();
    Optional<Pick> pick =
        session
            .attention
            .pick()
            .filter(
                picked -> scene.filter(shown -> shown.indexOf(picked.scenario()) >= 0).isPresent());
    if (scene.isEmpty()) {
      task.cancel();
      showNothing(session.scenes.isStale() ? "Updating…" : session.scenes.whyEmpty());
      return;
    }
    Ui.show(showAll, pick.isPresent());
    task.run(
        "",
        progress -> list(scene.get(), pick),
        this::show,
        failure -> showNothing(Failures.explain(failure)));
  }

  private static Listing list(Scene scene, Optional<Pick> pick) {
    ScenarioResult result =
        scene.get(pick.map(picked -> scene.indexOf(picked.scenario())).orElse(scene.lead()));
    int[] rows =
        pick.map(picked -> picked.rows(scene))
            .orElseGet(() -> scene.rows(scene.lead(), Scene.Scope.SUBMITTED));
    String advice = rows.length == 0 ? ". Widen the time window or clear the filter" : "";
    return new Listing(
        result,
        JobColumns.forReading(result.index().table()),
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
      Optional<Attention.ChosenJob> job = session.attention.job();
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
