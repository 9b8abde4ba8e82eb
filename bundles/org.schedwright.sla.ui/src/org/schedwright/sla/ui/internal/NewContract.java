package org.schedwright.sla.ui.internal;

import org.eclipse.e4.core.di.annotations.CanExecute;
import org.eclipse.e4.core.di.annotations.Execute;
import org.schedwright.sla.internal.contract.ClassTemplate;
import org.schedwright.study.internal.edit.Contracts;
import org.schedwright.ui.internal.actions.StudyActions;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.session.Views;

/** Adds a contract that is in force in every scenario, and opens it in the editor. */
public final class NewContract {
  @CanExecute
  boolean canExecute(StudyDocument document) {
    return document.isOpen();
  }

  @Execute
  void execute(StudyDocument document, StudyActions edits, Views views) {
    edits.add(
        "Add a contract",
        () ->
            Contracts.add(
                document.study(),
                ClassTemplate.offer(ClassTemplate.PRIORITISED, ClassTemplate.BEST_EFFORT)));
    views.reveal(View.EDITOR);
  }
}
