package org.schedwright.ui.charts.internal;

import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.schedwright.analysis.internal.Fidelity;
import org.schedwright.model.internal.Failures;
import org.schedwright.model.table.DataTable;
import org.schedwright.ui.internal.session.LatestTask;
import org.schedwright.ui.internal.session.Session;
import org.schedwright.ui.internal.widgets.Menus;
import org.schedwright.ui.internal.widgets.Tables;
import org.schedwright.ui.internal.widgets.Ui;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** How far to trust the selected scenario, and its figures beside the record's. */
final class FidelitySummary {
  private record Summary(String statement, DataTable table) {}

  private final Session session;
  private final LatestTask task;
  private final Label statement;
  private final Table table;

  private FidelitySummary(Composite page, Session session) {
    this.session = session;
    task = new LatestTask(session.tasks);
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
                    session
                        .scenes
                        .current()
                        .ifPresent(
                            scene ->
                                session.exports.table("fidelity", () -> Fidelity.overall(scene)))));
  }

  static void create(Composite page, Session session) {
    var summary = new FidelitySummary(page, session);
    new WhenVisible(summary.statement, summary::refresh).on(session.scenes.changed);
  }

  private void refresh() {
    task.cancel();
    statement.setForeground(Ui.FADED);
    table.setForeground(Ui.FADED);
    session
        .scenes
        .current()
        .ifPresentOrElse(
            scene ->
                task.<Summary>run(
                    "",
                    progress -> {
                      Fidelity fidelity = Fidelity.of(scene);
                      return new Summary(fidelity.statement(), fidelity.overall());
                    },
                    this::show,
                    failure -> say(Failures.explain(failure))),
            () -> {
              if (!session.scenes.isStale()) {
                say(session.scenes.whyEmpty());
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
