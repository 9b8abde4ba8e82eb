package org.schedwright.ui.internal.parts;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.ToolBar;
import org.schedwright.analysis.ResultTable;
import org.schedwright.analysis.internal.ResultTables;
import org.schedwright.model.InputException;
import org.schedwright.ui.DataTableView;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Menus;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.session.Views;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** A view with the tables that analyses place in it, each made in the background. */
public final class TablesPart {
  private final Selection selection;
  private final ShownResults shownResults;
  private final Exports exports;
  private final LatestTask task;
  private final Label caption;
  private final DataTableView view;
  private ResultTable page;
  private Optional<ResultTable.Content> content = Optional.empty();
  private String scenario = "";

  @Inject
  public TablesPart(
      Composite parent,
      MPart part,
      Tasks tasks,
      StudyDocument document,
      Selection selection,
      ShownResults shownResults,
      Exports exports,
      Views views) {
    this.selection = selection;
    this.shownResults = shownResults;
    this.exports = exports;
    String id = part.getLabel().toLowerCase(Locale.ROOT);
    List<Page<ResultTable>> pages =
        Page.of(part.getLabel(), ResultTables.all(document.plugins()), ResultTable::place);
    page = pages.get(0).content().get(0);
    task = new LatestTask(tasks);
    Composite area = Ui.page(parent);
    Composite bar = Ui.row(area, 3, 3);
    var tabs = new ToolBar(bar, SWT.FLAT);
    caption = Ui.named(Ui.paragraph(bar, "", Ui.MUTED), id + ".caption");
    Ui.button(bar, "Export…", this::export);
    view =
        new DataTableView(
            area,
            id,
            tasks,
            this::choose,
            row -> {
              if (choose(row)) {
                views.reveal(View.WHY);
              }
            });
    Menus.menu(view.table(), view::fillSortMenu);
    var refresh = new WhenVisible(view.table(), this::refresh).on(shownResults.changed);
    Page.tabs(
        tabs,
        pages,
        each -> {
          page = each.content().get(0);
          refresh.run();
        });
  }

  private void export() {
    content
        .flatMap(shown -> view.shown())
        .ifPresent(table -> exports.table(page.place().page(), table));
  }

  private boolean choose(int row) {
    Optional<Selection.ChosenJob> job =
        content.stream()
            .flatMapToLong(shown -> shown.jobs().apply(row).stream())
            .mapToObj(key -> new Selection.ChosenJob(scenario, key))
            .findFirst();
    job.ifPresent(chosen -> selection.chooseJob(job));
    return job.isPresent();
  }

  private void refresh() {
    ResultTable shown = page;
    task.cancel();
    content = Optional.empty();
    view.table().setForeground(Ui.FADED);
    shownResults
        .current()
        .ifPresent(
            results ->
                task.<ResultTable.Content>run(
                    "",
                    progress -> shown.maker().make(results, progress),
                    made -> show(made, results.get(results.lead()).name()),
                    failure -> say(InputException.explain(failure))));
    if (shownResults.latest().isEmpty()) {
      say(shownResults.whyEmpty());
    }
  }

  private void show(ResultTable.Content made, String lead) {
    if (!caption.isDisposed()) {
      scenario = lead;
      content = Optional.of(made);
      Ui.setText(caption, made.caption());
      view.table().setForeground(Ui.INK);
      view.show(made.table());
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
