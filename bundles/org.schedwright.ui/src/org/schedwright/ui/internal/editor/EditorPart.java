package org.schedwright.ui.internal.editor;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.schedwright.model.study.Entry;
import org.schedwright.model.study.Named;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Workload;
import org.schedwright.ui.Editor;
import org.schedwright.ui.PluginForms;
import org.schedwright.ui.ScrollingForm;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.Imports;
import org.schedwright.ui.internal.session.Contributions;
import org.schedwright.ui.internal.session.Logs;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** Edits the workload, platform, policy or contract that is selected in the study tree. */
public final class EditorPart {
  private final Tasks tasks;
  private final Prompts prompts;
  private final StudyDocument document;
  private final Selection selection;
  private final Logs logs;
  private final Imports imports;
  private final Composite workloads;
  private final ScrollingForm form;
  private final List<Editor> editors = new ArrayList<>();

  @Inject
  public EditorPart(
      Composite parent,
      Tasks tasks,
      Prompts prompts,
      StudyDocument document,
      Selection selection,
      Logs logs,
      Imports imports,
      Contributions contributions) {
    this.tasks = tasks;
    this.prompts = prompts;
    this.document = document;
    this.selection = selection;
    this.logs = logs;
    this.imports = imports;
    Composite page = Ui.page(parent);
    workloads = Ui.column(page);
    form = new ScrollingForm(workloads);
    editors.add(contributions.create(PolicyEditor.class, page));
    editors.add(contributions.create(PlatformEditor.class, page));
    contributions.createAll(Editor.TAG, page).forEach(added -> editors.add((Editor) added));
    editors.forEach(editor -> Ui.show(editor.page(), false));
    // Only a control that is in sight gets painted, and so learns that its tab is in front.
    var edge = new Label(page, SWT.NONE);
    GridDataFactory.fillDefaults().hint(1, 1).applyTo(edge);
    new WhenVisible(edge, this::refresh).on(logs.changed, selection.partChanged);
  }

  private void refresh() {
    Named part = selection.part().map(EditorPart::subject).orElse(document.study());
    editors.forEach(editor -> offer(editor, part));
    boolean edited = editors.stream().anyMatch(editor -> editor.edits(part));
    Ui.show(workloads, !edited);
    if (part instanceof Workload workload) {
      show(workload);
    } else if (!edited) {
      form.show(
          "",
          body ->
              Ui.paragraph(
                  body,
                  "Select a workload, platform, policy or contract in the Study view to edit it. A sweep is edited in the Sweep view.",
                  Ui.MUTED));
    }
  }

  private static void offer(Editor editor, Named part) {
    Ui.show(editor.page(), editor.edits(part));
    if (editor.edits(part)) {
      editor.show(part);
    }
  }

  private void show(Workload workload) {
    List<Object> shape =
        new ArrayList<>(
            List.of(
                workload,
                workload.getName(),
                document.study().getWorkloads().stream().map(Workload::getName).toList()));
    workload.eAllContents().forEachRemaining(shape::add);
    shape.removeIf(Entry.class::isInstance);
    form.show(
        shape,
        body ->
            new WorkloadForm(
                    tasks,
                    prompts,
                    document,
                    logs,
                    imports,
                    new PluginForms(tasks, document, form),
                    workload)
                .create(body));
  }

  /** A scenario is edited in the What-if view, so here it stands for its workload. */
  private static Named subject(Named part) {
    return part instanceof Scenario scenario ? scenario.getWorkload() : part;
  }

  @Focus
  void focus() {
    editors.stream()
        .filter(editor -> editor.page().isVisible())
        .findFirst()
        .ifPresentOrElse(Editor::setFocus, form.body()::setFocus);
  }
}
