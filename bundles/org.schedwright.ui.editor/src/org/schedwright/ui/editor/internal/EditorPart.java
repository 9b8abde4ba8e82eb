package org.schedwright.ui.editor.internal;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jdt.annotation.NonNull;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.schedwright.model.internal.study.Contract;
import org.schedwright.model.internal.study.Entry;
import org.schedwright.model.internal.study.Named;
import org.schedwright.model.internal.study.Platform;
import org.schedwright.model.internal.study.Policy;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Workload;
import org.schedwright.ui.internal.session.Session;
import org.schedwright.ui.internal.widgets.ScrollingForm;
import org.schedwright.ui.internal.widgets.Ui;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** Edits the workload, platform, policy or contract that is selected in the study tree. */
public final class EditorPart {
  private final Session session;
  private final Composite workloads;
  private final ScrollingForm form;
  private final PolicyEditor policies;
  private final PlatformEditor platforms;
  private final ContractEditor contracts;
  private final List<Editor<?>> editors;

  @Inject
  public EditorPart(Composite parent, Session session) {
    this.session = session;
    Composite page = Ui.page(parent);
    workloads = Ui.column(page);
    form = new ScrollingForm(workloads);
    policies = new PolicyEditor(page, session);
    platforms = new PlatformEditor(page, session);
    contracts = new ContractEditor(page, session);
    editors = List.of(policies, platforms, contracts);
    editors.forEach(editor -> Ui.show(editor.page(), false));
    // Only a control that is in sight gets painted, and so learns that its tab is in front.
    var edge = new Label(page, SWT.NONE);
    GridDataFactory.fillDefaults().hint(1, 1).applyTo(edge);
    new WhenVisible(edge, this::refresh).on(session.logs.changed, session.attention.partChanged);
  }

  private void refresh() {
    Named part = session.attention.part().map(EditorPart::subject).orElse(session.document.study());
    boolean edited =
        offer(policies, Policy.class, part)
            | offer(platforms, Platform.class, part)
            | offer(contracts, Contract.class, part);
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

  private static <@NonNull T> boolean offer(Editor<T> editor, Class<T> kind, Named part) {
    Ui.show(editor.page(), kind.isInstance(part));
    if (kind.isInstance(part)) {
      editor.show(kind.cast(part));
    }
    return kind.isInstance(part);
  }

  private void show(Workload workload) {
    List<Object> shape =
        new ArrayList<>(
            List.of(
                workload,
                workload.getName(),
                session.document.study().getWorkloads().stream().map(Workload::getName).toList()));
    workload.eAllContents().forEachRemaining(shape::add);
    shape.removeIf(Entry.class::isInstance);
    form.show(
        shape, body -> new WorkloadForm(new PluginForms(session, form), workload).create(body));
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
