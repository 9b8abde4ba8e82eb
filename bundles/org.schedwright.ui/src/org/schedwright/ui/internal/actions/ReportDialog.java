package org.schedwright.ui.internal.actions;

import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.schedwright.model.study.Study;
import org.schedwright.study.internal.edit.StudySummary;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.StudyDocument;

/** Asks for a report's title and notes, and whether to disguise names. */
final class ReportDialog extends MessageDialog {
  private String heading;
  private String notes;
  private boolean disguised;

  ReportDialog(Shell parent, String title, Study study) {
    super(
        parent,
        title,
        null,
        "The report begins with this title and these notes, which are kept in the study.",
        NONE,
        0,
        "OK",
        "Cancel");
    heading = StudySummary.title(study);
    notes = study.getNotes();
  }

  @Override
  @NonNullByDefault({})
  protected Control createCustomArea(Composite parent) {
    Text name = Ui.named(new Text(parent, SWT.BORDER), "report.title");
    name.setText(heading);
    name.selectAll();
    name.addListener(SWT.Modify, event -> heading = name.getText());
    GridDataFactory.fillDefaults().grab(true, false).applyTo(name);
    Ui.label(parent, "Notes for the reader");
    Text text =
        Ui.named(
            new Text(parent, SWT.BORDER | SWT.MULTI | SWT.WRAP | SWT.V_SCROLL), "report.notes");
    text.setText(notes);
    text.addListener(SWT.Modify, event -> notes = text.getText());
    text.addListener(SWT.Traverse, event -> event.doit |= event.detail == SWT.TRAVERSE_TAB_NEXT);
    GridDataFactory.fillDefaults().grab(true, true).hint(520, 110).applyTo(text);
    Button hide = Ui.named(new Button(parent, SWT.CHECK), "report.disguise");
    hide.setText("&Disguise names, and leave out the title and notes");
    hide.addListener(SWT.Selection, event -> disguised = hide.getSelection());
    return name;
  }

  boolean isDisguised() {
    return disguised;
  }

  /** As one edit, if anything was changed. */
  void keepIn(StudyDocument document) {
    Study study = document.study();
    String name =
        heading.isBlank() || heading.equals(StudySummary.title(study))
            ? study.getName()
            : heading.strip();
    if (!name.equals(study.getName()) || !notes.equals(study.getNotes())) {
      document.edit(
          "Change the report's title and notes",
          () -> {
            study.setName(name);
            study.setNotes(notes);
          });
    }
  }
}
