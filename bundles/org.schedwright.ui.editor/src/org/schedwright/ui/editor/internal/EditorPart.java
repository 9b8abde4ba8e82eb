package org.schedwright.ui.editor.internal;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.schedwright.model.internal.study.Entry;
import org.schedwright.model.internal.study.Named;
import org.schedwright.model.internal.study.Platform;
import org.schedwright.model.internal.study.PluginUse;
import org.schedwright.model.internal.study.Policy;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Sweep;
import org.schedwright.model.internal.study.Workload;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.Step;
import org.schedwright.study.internal.ScenarioSettings;
import org.schedwright.study.internal.Studies;
import org.schedwright.ui.internal.session.Session;
import org.schedwright.ui.internal.widgets.ScrollingForm;
import org.schedwright.ui.internal.widgets.Ui;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** Edits the workload, platform or policy that is selected in the study tree. */
public final class EditorPart {
  private final Session session;
  private final ScrollingForm form;
  private final PluginForms forms;

  @Inject
  public EditorPart(Composite parent, Session session) {
    this.session = session;
    form = new ScrollingForm(Ui.page(parent));
    forms = new PluginForms(session, form);
    new WhenVisible(form.body(), this::refresh)
        .on(session.logs.changed, session.attention.partChanged);
  }

  private void refresh() {
    Named part = session.attention.part().map(EditorPart::subject).orElse(session.document.study());
    List<Object> shape =
        new ArrayList<>(
            List.of(
                part,
                part.getName(),
                session.document.study().getWorkloads().stream().map(Workload::getName).toList()));
    part.eAllContents().forEachRemaining(shape::add);
    shape.removeIf(Entry.class::isInstance);
    form.show(
        shape,
        body -> {
          if (part instanceof Workload workload) {
            new WorkloadForm(forms, workload).create(body);
          } else if (part instanceof Platform platform) {
            platform(body, platform);
          } else if (part instanceof Policy policy) {
            policy(body, policy);
          } else {
            Ui.paragraph(
                body,
                "Select a workload, platform or policy in the Study view to edit it.",
                Ui.MUTED);
          }
        });
  }

  /** A scenario is edited in the What-if view, so here it stands for its workload. */
  private static Named subject(Named part) {
    if (part instanceof Sweep sweep) {
      return sweep.getScenario().getWorkload();
    }
    return part instanceof Scenario scenario ? scenario.getWorkload() : part;
  }

  private void platform(Composite body, Platform platform) {
    Ui.heading(body, "Platform: " + platform.getName());
    Label remark = Ui.paragraph(body, "", Ui.MUTED);
    form.onUpdate(
        () ->
            Ui.setText(
                remark,
                platform.isGuessed()
                    ? "The log does not state the machine's size. This is its peak recorded use:"
                        + " correct it if you know better."
                    : "One pool of cores. A change here applies to every scenario that does not set"
                        + " its own."));
    forms.field(
        PluginForms.columns(body),
        ScenarioSettings.CORES,
        ScenarioSettings.coresSetting(platform.getCores()),
        () -> Integer.toString(platform.getCores()),
        value -> Studies.setSize(platform, Integer.parseInt(value)));
  }

  private void policy(Composite body, Policy policy) {
    Ui.heading(body, "Policy: " + policy.getName());
    Ui.paragraph(
        body,
        "Its steps act in this order. A change here applies to every scenario under this policy.",
        Ui.MUTED);
    for (PluginUse step : policy.getSteps()) {
      Optional<Step> installed = session.plugins().find(Step.class, step.getPlugin());
      forms.switchRow(body, step, installed);
      forms.settings(body, "policy." + step.getPlugin(), step, installed);
    }
    PluginUse predictor = policy.getPredictor();
    if (predictor != null) {
      Ui.heading(body, "Predictor: " + predictor.getPlugin());
      forms.settings(
          body,
          ScenarioSettings.PREDICTOR,
          predictor,
          session.plugins().find(Predictor.class, predictor.getPlugin()));
    }
  }

  @Focus
  void focus() {
    form.body().setFocus();
  }
}
