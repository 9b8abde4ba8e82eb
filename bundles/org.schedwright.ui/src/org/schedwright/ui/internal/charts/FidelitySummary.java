package org.schedwright.ui.internal.charts;

import jakarta.inject.Inject;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.schedwright.analysis.internal.trust.Fidelity;
import org.schedwright.model.InputException;
import org.schedwright.model.table.DataTable;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Menus;
import org.schedwright.ui.Tables;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** How far to trust the selected scenario, and its figures beside the record's. */
final class FidelitySummary {
  private record Summary(String statement, DataTable table) {}

  private final ShownResults shownResults;
  private final LatestTask task;
  private final Label statement;
  private final Table table;

  @Inject
  FidelitySummary(Composite page, Tasks tasks, ShownResults shownResults, Exports exports) {
    this.shownResults = shownResults;
    task = new LatestTask(tasks);
    statement = Ui.named(Ui.paragraph(Ui.row(page, 1, 9), "", Ui.INK), "fidelity.statement");
    table = Tables.create(page, "fidelity", SWT.NO_SCROLL);
    Ui.show(table, false);
    Menus.menu(
        table,
        menu ->
            Menus.item(
                menu,
                "&Export…",
                () ->
                    shownResults
                        .current()
                        .ifPresent(
                            results ->
                                exports.table("fidelity", () -> Fidelity.overall(results)))));
    new WhenVisible(statement, this::refresh).on(shownResults.changed);
  }

  private void refresh() {
    task.cancel();
    statement.setForeground(Ui.FADED);
    table.setForeground(Ui.FADED);
    shownResults
        .current()
        .ifPresentOrElse(
            results ->
                task.<Summary>run(
                    "",
                    progress -> {
                      Fidelity fidelity = Fidelity.of(results);
                      return new Summary(fidelity.statement(), fidelity.overall());
                    },
                    this::show,
                    failure -> say(InputException.explain(failure))),
            () -> {
              if (!shownResults.isStale()) {
                say(shownResults.whyEmpty());
              }
            });
  }

  private void say(String text) {
    if (!statement.isDisposed()) {
      Ui.setText(statement, text);
      statement.setForeground(Ui.MUTED);
      Ui.show(table, false);
    }
  }

  private void show(Summary summary) {
    if (statement.isDisposed()) {
      return;
    }
    Ui.setText(statement, summary.statement);
    statement.setForeground(Ui.INK);
    Tables.showWhole(table, summary.table);
  }
}
