package org.schedwright.ui.internal.parts;

import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.Failures;
import org.schedwright.model.table.DataTable;
import org.schedwright.ui.internal.session.Attention;
import org.schedwright.ui.internal.session.LatestTask;
import org.schedwright.ui.internal.session.Session;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.widgets.DataTableView;
import org.schedwright.ui.internal.widgets.Menus;
import org.schedwright.ui.internal.widgets.Ui;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** A view with pages of tables, each made from the scene in the background. */
public abstract class TablesPart {
  /**
   * What a page shows.
   *
   * @param jobs the job that a row stands for, if any
   */
  record Content(String caption, DataTable table, IntFunction<Optional<Attention.ChosenJob>> jobs) {
    Content(String caption, DataTable table) {
      this(caption, table, row -> Optional.empty());
    }
  }

  /** Its content is made on any thread. */
  record Page(String label, BiFunction<Scene, Progress, Content> maker) {}

  private final Session session;
  private final LatestTask task;
  private final Label caption;
  private final DataTableView view;
  private Page page;
  private Optional<Content> content = Optional.empty();

  TablesPart(Composite parent, Session session, String id, Page... pages) {
    this.session = session;
    page = pages[0];
    task = new LatestTask(session.tasks);
    Composite area = Ui.page(parent);
    Composite bar = Ui.row(area, 3, 3);
    var tabs = new ToolBar(bar, SWT.FLAT);
    caption = Ui.named(Ui.paragraph(bar, "", Ui.MUTED), id + ".caption");
    Ui.button(bar, "Export…", this::export);
    view =
        new DataTableView(
            area,
            id,
            session.tasks,
            this::choose,
            row -> {
              if (choose(row)) {
                session.reveal(View.WHY);
              }
            });
    Menus.menu(view.table(), view::fillSortMenu);
    var refresh = new WhenVisible(view.table(), this::refresh).on(session.scenes.changed);
    for (Page each : pages) {
      ToolItem tab = Ui.named(new ToolItem(tabs, SWT.RADIO), "page." + each.label);
      tab.setText(each.label);
      tab.setSelection(each == page);
      tab.addListener(
          SWT.Selection,
          event -> {
            if (tab.getSelection()) {
              page = each;
              refresh.run();
            }
          });
    }
  }

  private void export() {
    content
        .flatMap(shown -> view.shown())
        .ifPresent(table -> session.exports.table(page.label, table));
  }

  private boolean choose(int row) {
    Optional<Attention.ChosenJob> job = content.flatMap(shown -> shown.jobs.apply(row));
    job.ifPresent(chosen -> session.attention.chooseJob(job));
    return job.isPresent();
  }

  private void refresh() {
    Page shown = page;
    task.cancel();
    content = Optional.empty();
    view.table().setForeground(Ui.FADED);
    session
        .scenes
        .current()
        .ifPresent(
            scene ->
                task.<Content>run(
                    "",
                    progress -> shown.maker.apply(scene, progress),
                    this::show,
                    failure -> say(Failures.explain(failure))));
    if (session.scenes.scene().isEmpty()) {
      say(session.scenes.whyEmpty());
    }
  }

  private void show(Content made) {
    if (!caption.isDisposed()) {
      content = Optional.of(made);
      Ui.setText(caption, made.caption);
      view.table().setForeground(Ui.INK);
      view.show(made.table);
    }
  }

  private void say(String text) {
    if (!caption.isDisposed()) {
      Ui.setText(caption, text);
      view.clear();
    }
  }

  @Focus
  void focus() {
    view.table().setFocus();
  }
}
