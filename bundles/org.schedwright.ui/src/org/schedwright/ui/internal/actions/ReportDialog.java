package org.schedwright.ui.internal.actions;

import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.schedwright.export.internal.ReportChoices;
import org.schedwright.model.Entries;
import org.schedwright.model.study.Study;
import org.schedwright.study.Question;
import org.schedwright.study.internal.ask.Questions;
import org.schedwright.study.internal.edit.StudySummary;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.StudyDocument;

/**
 * Asks what the brief covers and, for a report, what that holds. The study remembers the answers.
 */
final class ReportDialog extends MessageDialog {
  private final StudyDocument document;
  private final boolean whole;
  private final Map<String, String> choices;
  private String heading;
  private String notes;
  private boolean disguised;

  /**
   * @param whole false for the brief alone
   */
  ReportDialog(Shell parent, String title, StudyDocument document, boolean whole) {
    super(
        parent,
        title,
        null,
        whole
            ? "The report opens with the one-page brief. These choices are kept in the study."
            : "One page for a director, with the main figures of a period and what to do. It names no user.",
        NONE,
        0,
        "OK",
        "Cancel");
    this.document = document;
    this.whole = whole;
    choices = Entries.toMap(document.study().getExports());
    heading = StudySummary.title(document.study());
    notes = document.study().getNotes();
  }

  @Override
  @NonNullByDefault({})
  protected Control createCustomArea(Composite parent) {
    Ui.label(parent, "Title");
    Text name = field(parent, "report.title", heading, SWT.NONE, text -> heading = text);
    name.selectAll();
    Ui.label(parent, ReportChoices.PERIOD.label());
    Text period =
        field(
            parent,
            "report.period",
            ReportChoices.PERIOD.read(choices),
            SWT.NONE,
            text -> choices.put(ReportChoices.PERIOD.key(), text.strip()));
    period.setMessage("The last 30 days, or 2025-08, 2025-Q3, 14 d");
    period.setToolTipText(ReportChoices.PERIOD.help());
    if (whole) {
      Ui.label(parent, "Notes for the reader");
      Text text =
          field(
              parent,
              "report.notes",
              notes,
              SWT.MULTI | SWT.WRAP | SWT.V_SCROLL,
              typed -> notes = typed);
      text.addListener(SWT.Traverse, event -> event.doit |= event.detail == SWT.TRAVERSE_TAB_NEXT);
      ((GridData) text.getLayoutData()).heightHint = 60;
      sections(parent);
      box(
          parent,
          "report.disguise",
          "&Disguise names, and leave out the title and notes",
          false,
          ticked -> disguised = ticked);
    }
    return name;
  }

  private static Text field(
      Composite parent, String id, String value, int style, Consumer<String> changed) {
    Text text = Ui.named(new Text(parent, SWT.BORDER | style), id);
    text.setText(value);
    text.addListener(SWT.Modify, event -> changed.accept(text.getText()));
    GridDataFactory.fillDefaults().grab(true, false).hint(560, SWT.DEFAULT).applyTo(text);
    return text;
  }

  private static void box(
      Composite parent, String id, String label, boolean ticked, Consumer<Boolean> changed) {
    Button box = Ui.named(new Button(parent, SWT.CHECK), id);
    box.setText(label);
    box.setSelection(ticked);
    box.addListener(SWT.Selection, event -> changed.accept(box.getSelection()));
  }

  private void sections(Composite parent) {
    Ui.label(parent, "Sections");
    Composite grid = Ui.row(parent, 2, 8);
    var known = new ReportChoices(choices);
    Stream.concat(
            document.study().getQuestions().stream(),
            Questions.standing(document.plugins()).stream())
        .flatMap(asked -> document.plugins().find(Question.class, asked.getPlugin()).stream())
        .distinct()
        .forEach(question -> section(grid, question.id(), question.label(), known.has(question)));
    ReportChoices.SECTIONS.forEach(
        section ->
            section(grid, section.getKey(), section.getValue(), known.has(section.getKey())));
  }

  private void section(Composite grid, String id, String label, boolean ticked) {
    box(
        grid,
        "report." + id,
        Ui.literal(label),
        ticked,
        now -> choices.put(ReportChoices.SECTION + id, now.toString()));
  }

  boolean isDisguised() {
    return disguised;
  }

  /** As one edit, if anything was changed. */
  void keep() {
    Study study = document.study();
    String name =
        heading.isBlank() || heading.equals(StudySummary.title(study))
            ? study.getName()
            : heading.strip();
    if (!name.equals(study.getName())
        || !notes.equals(study.getNotes())
        || !choices.equals(Entries.toMap(study.getExports()))) {
      document.edit(
          "Change what the report holds",
          () -> {
            study.setName(name);
            study.setNotes(notes);
            choices.forEach((key, value) -> Entries.put(study.getExports(), key, value));
          });
    }
  }
}
