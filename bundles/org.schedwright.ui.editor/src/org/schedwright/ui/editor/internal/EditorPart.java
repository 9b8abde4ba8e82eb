package org.schedwright.ui.editor.internal;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.schedwright.model.internal.study.Entry;
import org.schedwright.model.internal.study.Named;
import org.schedwright.model.internal.study.Platform;
import org.schedwright.model.internal.study.Policy;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Sweep;
import org.schedwright.model.internal.study.Workload;
import org.schedwright.ui.internal.session.Session;
import org.schedwright.ui.internal.widgets.ScrollingForm;
import org.schedwright.ui.internal.widgets.Ui;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** Edits the workload, platform or policy that is selected in the study tree. */
public final class EditorPart {
  private final Session session;
  private final Composite workloads;
  private final ScrollingForm form;
  private final PolicyEditor policies;
  private final PlatformEditor platforms;

  @Inject
  public EditorPart(Composite parent, Session session) {
    this.session = session;
    Composite page = Ui.page(parent);
    workloads = Ui.column(page);
    form = new ScrollingForm(workloads);
    policies = new PolicyEditor(page, session);
    platforms = new PlatformEditor(page, session);
    Ui.show(policies.page, false);
    Ui.show(platforms.page, false);
    // Only a control that is in sight gets painted, and so learns that its tab is in front.
    var edge = new Label(page, SWT.NONE);
    GridDataFactory.fillDefaults().hint(1, 1).applyTo(edge);
    new WhenVisible(edge, this::refresh).on(session.logs.changed, session.attention.partChanged);
  }

  private void refresh() {
    Named part = session.attention.part().map(EditorPart::subject).orElse(session.document.study());
    Ui.show(policies.page, part instanceof Policy);
    Ui.show(platforms.page, part instanceof Platform);
    Ui.show(workloads, !(part instanceof Policy || part instanceof Platform));
    if (part instanceof Policy policy) {
      policies.show(policy);
    } else if (part instanceof Platform platform) {
      platforms.show(platform);
    } else if (part instanceof Workload workload) {
      show(workload);
    } else {
      form.show(
          "",
          body ->
              Ui.paragraph(
                  body,
                  "Select a workload, platform or policy in the Study view to edit it.",
                  Ui.MUTED));
    }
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
    if (part instanceof Sweep sweep) {
      return sweep.getScenario().getWorkload();
    }
    return part instanceof Scenario scenario ? scenario.getWorkload() : part;
  }

  @Focus
  void focus() {
    if (policies.page.isVisible()) {
      policies.setFocus();
    } else if (platforms.page.isVisible()) {
      platforms.setFocus();
    } else {
      form.body().setFocus();
    }
  }
}
