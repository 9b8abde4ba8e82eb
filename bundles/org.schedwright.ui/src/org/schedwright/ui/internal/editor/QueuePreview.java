package org.schedwright.ui.internal.editor;

import jakarta.inject.Inject;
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
import org.schedwright.analysis.FilteredResults;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
import org.schedwright.model.study.Policy;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Unit;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.engine.RunSpec;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.ui.DataTableView;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** The queue at a chosen moment under a policy, in its order. */
final class QueuePreview {
  private static final int SLIDER_STEPS = 2000;

  private final StudyDocument document;
  private final Selection selection;
  private final ShownResults shownResults;
  private final LatestTask task;
  private final Text time;
  private final Scale slider;
  private final Label caption;
  private final DataTableView queue;
  private Optional<Policy> policy = Optional.empty();
  private OptionalLong moment = OptionalLong.empty();
  private Object shown = "";

  @Inject
  QueuePreview(
      Composite parent,
      Tasks tasks,
      StudyDocument document,
      Selection selection,
      ShownResults shownResults) {
    this.document = document;
    this.selection = selection;
    this.shownResults = shownResults;
    task = new LatestTask(tasks);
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
            shownResults
                .latest()
                .map(FilteredResults::extent)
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
    queue = new DataTableView(page, "preview", tasks, row -> {}, row -> {});
    new WhenVisible(caption, this::refresh).on(shownResults.changed);
  }

  void show(Policy edited) {
    policy = Optional.of(edited);
    refresh();
  }

  private void parseTime() {
    try {
      shownResults.latest().ifPresent(results -> choose(results.clock().parse(time.getText())));
    } catch (InputException e) {
      say(InputException.explain(e));
    }
  }

  private void choose(long instant) {
    moment = OptionalLong.of(instant);
    refresh();
  }

  private void refresh() {
    Optional<FilteredResults> results = shownResults.latest();
    if (policy.filter(document::contains).isEmpty() || results.isEmpty()) {
      say(shownResults.whyEmpty());
      return;
    }
    Span all = results.get().extent();
    if (moment.isEmpty() || !time.isFocusControl() && !all.contains(moment.getAsLong())) {
      moment =
          OptionalLong.of(
              results
                  .get()
                  .get(results.get().lead())
                  .index()
                  .timelines()
                  .waiting()
                  .firstPeak()
                  .orElse(all.from()));
    }
    try {
      start(spec(policy.orElseThrow()), moment.getAsLong(), results.get());
    } catch (InputException invalid) {
      say("The scenario is not valid.");
      caption.setToolTipText(Ui.literal(InputException.explain(invalid)));
    }
  }

  /** On the jobs and the machine of a scenario under this policy, or else of the selected one. */
  private RunSpec spec(Policy edited) {
    Scenario scenario =
        Stream.concat(selection.scenario().stream(), document.study().getScenarios().stream())
            .filter(one -> one.getPolicy() == edited)
            .findFirst()
            .or(selection::scenario)
            .orElseThrow();
    return new ScenarioSettings(
            document.plugins(), scenario, Map.of(SettingPaths.POLICY, edited.getName()))
        .spec()
        .run();
  }

  private void start(RunSpec spec, long at, FilteredResults results) {
    Engine engine = document.engine();
    if (shown.equals(List.of(spec, at, engine))) {
      return;
    }
    say("Simulating…");
    shown = List.of(spec, at, engine);
    time.setText(results.clock().format(at));
    slider.setSelection(
        (int)
            Math.round(
                (double) SLIDER_STEPS
                    * (at - results.extent().from())
                    / results.extent().length()));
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
        failure -> say(InputException.explain(failure)));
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
