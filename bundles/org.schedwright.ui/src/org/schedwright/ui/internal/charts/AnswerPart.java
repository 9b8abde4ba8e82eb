package org.schedwright.ui.internal.charts;

import jakarta.inject.Inject;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.schedwright.model.study.Named;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.Asking;
import org.schedwright.ui.internal.session.Contributions;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.widgets.WorkBar;

/** The selected question's answer or, with none, the site's first page. */
public final class AnswerPart {
  private final Selection selection;
  private final Composite bar;
  private final Label title;
  private final SitePage site;
  private final QuestionPage question;

  @Inject
  public AnswerPart(
      Composite parent,
      Tasks tasks,
      Selection selection,
      Asking asking,
      Contributions contributions) {
    this.selection = selection;
    Composite page = Ui.page(parent);
    bar = Ui.row(page, 3, 14);
    Ui.named(Ui.link(bar, "‹ First page", selection::leaveQuestion), "answer.back");
    title = Ui.named(Ui.paragraph(bar, "", Ui.MUTED), "answer.title");
    ((GridData) title.getLayoutData()).horizontalIndent = 12;
    new WorkBar(bar, tasks, "answer.work");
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

  @Focus
  void focus() {
    bar.getParent().setFocus();
  }
}
