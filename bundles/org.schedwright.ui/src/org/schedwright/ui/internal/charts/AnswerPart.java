package org.schedwright.ui.internal.charts;

import jakarta.inject.Inject;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Menu;
import org.schedwright.model.study.Named;
import org.schedwright.model.table.DataTable;
import org.schedwright.study.Answer;
import org.schedwright.ui.Menus;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.session.Asking;
import org.schedwright.ui.internal.session.Contributions;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.Selection;

/** The selected question's answer or, with none, the site's first page. */
public final class AnswerPart {
  private final Selection selection;
  private final Exports exports;
  private final Prompts prompts;
  private final Composite bar;
  private final Label title;
  private final SitePage site;
  private final QuestionPage question;

  @Inject
  public AnswerPart(
      Composite parent,
      Selection selection,
      Asking asking,
      Exports exports,
      Prompts prompts,
      Contributions contributions) {
    this.selection = selection;
    this.exports = exports;
    this.prompts = prompts;
    Composite page = Ui.page(parent);
    bar = Ui.row(page, 5, 3);
    Ui.named(Ui.button(bar, "‹ Questions", selection::leaveQuestion), "answer.back")
        .setToolTipText("Back to the site, and the questions that fit it");
    title = Ui.named(Ui.heading(bar, ""), "answer.title");
    Ui.named(Menus.menuButton(bar, "Show", this::fillViews), "answer.show");
    Ui.named(Ui.button(bar, "Copy", this::copy), "answer.copy")
        .setToolTipText("Copy the answer's text");
    Ui.named(Menus.menuButton(bar, "Export", this::fillExports), "answer.export");
    site = contributions.create(SitePage.class, page);
    question = contributions.create(QuestionPage.class, page);
    asking.changed.listen(page, this::refresh);
    refresh();
  }

  private void refresh() {
    boolean asked = selection.question().isPresent();
    Ui.setText(title, selection.question().map(Named::getName).orElse(""));
    Ui.show(bar, asked);
    Ui.show(question.control(), asked);
    Ui.show(site.control(), !asked);
  }

  private void fillViews(Menu menu) {
    Menus.item(menu, "&Charts", () -> question.showTable(-1));
    List<DataTable> tables = question.answer().map(Answer::tables).orElse(List.of());
    IntStream.range(0, tables.size())
        .forEach(
            place ->
                Menus.item(
                    menu,
                    "Table: " + Ui.literal(tables.get(place).title()),
                    () -> question.showTable(place)));
  }

  private void copy() {
    question
        .answer()
        .ifPresent(
            answer -> {
              var clipboard = new Clipboard(bar.getDisplay());
              clipboard.setContents(
                  new Object[] {answer.statement()}, new Transfer[] {TextTransfer.getInstance()});
              clipboard.dispose();
              prompts.tell("Copied the answer.");
            });
  }

  private void fillExports(Menu menu) {
    Menus.item(menu, "&Report…\tCtrl+R", exports::report);
    question
        .answer()
        .ifPresent(
            answer -> {
              answer
                  .downloads()
                  .forEach(
                      file ->
                          Menus.item(
                              menu,
                              Ui.literal(file.label()) + "…",
                              () -> exports.text(file.label(), file.extension(), file.text())));
              answer
                  .tables()
                  .forEach(
                      table ->
                          Menus.item(
                              menu,
                              "Table: " + Ui.literal(table.title()) + "…",
                              () -> exports.table(table.title(), () -> table)));
              question.canvases().stream()
                  .filter(ChartCanvas::isVisible)
                  .forEach(canvas -> canvas.fillMenu(Menus.submenu(menu, canvas.label())));
            });
  }

  @Focus
  void focus() {
    bar.getParent().setFocus();
  }
}
