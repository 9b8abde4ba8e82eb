package org.schedwright.ui.editor.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Scale;
import org.eclipse.swt.widgets.Text;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.analysis.internal.Span;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.Failures;
import org.schedwright.model.internal.study.Policy;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Unit;
import org.schedwright.study.internal.Engine;
import org.schedwright.study.internal.RunSpec;
import org.schedwright.study.internal.ScenarioSettings;
import org.schedwright.ui.internal.session.LatestTask;
import org.schedwright.ui.internal.session.Session;
import org.schedwright.ui.internal.widgets.DataTableView;
import org.schedwright.ui.internal.widgets.Ui;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** The queue at a chosen moment under a policy, in its order. */
final class QueuePreview {
  private static final int SLIDER_STEPS = 2000;

  private final Session session;
  private final LatestTask task;
  private final Text time;
  private final Scale slider;
  private final Label caption;
  private final DataTableView queue;
  private Optional<Policy> policy = Optional.empty();
  private OptionalLong moment = OptionalLong.empty();
  private Object shown = "";

  QueuePreview(Composite parent, Session session) {
    this.session = session;
    task = new LatestTask(session.tasks);
    Composite page = Ui.column(parent);
    GridDataFactory.fillDefaults().applyTo(new Label(page, SWT.SEPARATOR | SWT.HORIZONTAL));
    Composite bar = Ui.row(page, 5, 8);
    Ui.label(bar, "Queue at").setFont(Ui.bold());
    time = Ui.named(new Text(bar, SWT.BORDER), "preview.time");
    GridDataFactory.swtDefaults().hint(140, SWT.DEFAULT).applyTo(time);
    Ui.onCommit(time, this::parseTime);
    slider = new Scale(bar, SWT.HORIZONTAL);
    slider.setMaximum(SLIDER_STEPS);
    GridDataFactory.fillDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .grab(true, false)
        .hint(60, SWT.DEFAULT)
        .applyTo(slider);
    slider.addListener(
        SWT.Selection,
        event ->
            session
                .scenes
                .scene()
                .map(Scene::extent)
                .ifPresent(
                    all ->
                        choose(
                            all.from()
                                + all.length()
                                    / Durations.SECOND
                                    * slider.getSelection()
                                    / SLIDER_STEPS
                                    * Durations.SECOND)));
    caption = Ui.named(Ui.paragraph(bar, "", Ui.MUTED), "preview.caption");
    Ui.button(
            bar,
            "Longest",
            () -> {
              moment = OptionalLong.empty();
              refresh();
            })
        .setToolTipText("Go to the moment at which the selected scenario's queue is longest");
    queue = new DataTableView(page, "preview", session.tasks, row -> {}, row -> {});
    new WhenVisible(caption, this::refresh).on(session.scenes.changed);
  }

  void show(Policy edited) {
    policy = Optional.of(edited);
    refresh();
  }

  private void parseTime() {
    try {
      session.scenes.scene().ifPresent(scene -> choose(scene.clock().parse(time.getText())));
    } catch (InputException e) {
      say(Failures.explain(e));
    }
  }

  private void choose(long instant) {
    moment = OptionalLong.of(instant);
    refresh();
  }

  private void refresh() {
    Optional<Scene> scene = session.scenes.scene();
    if (policy.filter(session.document::contains).isEmpty() || scene.isEmpty()) {
      say(session.scenes.whyEmpty());
      return;
    }
    Span all = scene.get().extent();
    if (moment.isEmpty() || !time.isFocusControl() && !all.contains(moment.getAsLong())) {
      moment =
          OptionalLong.of(
              scene
                  .get()
                  .get(scene.get().lead())
                  .index()
                  .timelines()
                  .waiting()
                  .firstPeak()
                  .orElse(all.from()));
    }
    try {
      start(spec(policy.orElseThrow()), moment.getAsLong(), scene.get());
    } catch (InputException invalid) {
      say("The scenario is not valid.");
      caption.setToolTipText(Ui.literal(Failures.explain(invalid)));
    }
  }

  /** On the jobs and the machine of a scenario under this policy, or else of the selected one. */
  private RunSpec spec(Policy edited) {
    Scenario scenario =
        Stream.concat(
                session.attention.scenario().stream(),
                session.document.study().getScenarios().stream())
            .filter(one -> one.getPolicy() == edited)
            .findFirst()
            .or(session.attention::scenario)
            .orElseThrow();
    return new ScenarioSettings(
            session.plugins(), scenario, Map.of(ScenarioSettings.POLICY, edited.getName()))
        .spec()
        .run();
  }

  private void start(RunSpec spec, long at, Scene scene) {
    Engine engine = session.engine();
    if (shown.equals(List.of(spec, at, engine))) {
      return;
    }
    say("Simulating…");
    shown = List.of(spec, at, engine);
    time.setText(scene.clock().format(at));
    slider.setSelection(
        (int)
            Math.round(
                (double) SLIDER_STEPS * (at - scene.extent().from()) / scene.extent().length()));
    task.<Optional<DataTable>>run(
        "",
        progress -> engine.queue(spec, at, progress),
        table -> {
          if (!caption.isDisposed()) {
            Ui.setText(
                caption, Unit.count(table.map(DataTable::size).orElse(0), "job") + " waiting");
            table.ifPresent(queue::show);
          }
        },
        failure -> say(Failures.explain(failure)));
  }

  private void say(String text) {
    task.cancel();
    shown = "";
    if (!caption.isDisposed()) {
      Ui.setText(caption, text);
      caption.setToolTipText("");
      queue.clear();
    }
  }
}
