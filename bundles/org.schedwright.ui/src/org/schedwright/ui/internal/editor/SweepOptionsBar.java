package org.schedwright.ui.internal.editor;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.RowData;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Widget;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.internal.trust.Fidelity;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.Sweep;
import org.schedwright.study.internal.sweep.SweepOptions;
import org.schedwright.study.internal.sweep.Variation;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.StudyDocument;

/** A sweep's method and its options, in a line. */
final class SweepOptionsBar {
  private static final List<String> OBJECTIVES =
      Stream.of(
              Metrics.SLOWDOWN,
              Metrics.MEAN_WAIT,
              Metrics.P95_WAIT,
              Metrics.MAX_WAIT,
              Metrics.UTILISATION,
              Fidelity.DISTANCE,
              Fidelity.ERROR_PER_JOB)
          .map(Metric::id)
          .toList();

  private final Tasks tasks;
  private final Prompts prompts;
  private final StudyDocument document;
  private final Composite bar;
  private Object shape = "";

  @Inject
  SweepOptionsBar(Composite parent, Tasks tasks, Prompts prompts, StudyDocument document) {
    this.tasks = tasks;
    this.prompts = prompts;
    this.document = document;
    bar = Ui.row(parent, 1, 0);
    bar.setLayout(
        RowLayoutFactory.fillDefaults()
            .center(true)
            .spacing(6)
            .extendedMargins(6, 6, 0, 2)
            .create());
    ((GridData) bar.getLayoutData()).widthHint = 60;
  }

  void show(Optional<Sweep> sweep) {
    Map<String, String> texts =
        sweep.map(shown -> Entries.toMap(shown.getOptions())).orElse(Map.of());
    if (!shape.equals(List.of(sweep, texts))) {
      shape = List.of(sweep, texts);
      String focused =
          Stream.of(bar.getChildren())
              .filter(Control::isFocusControl)
              .map(Ui::nameOf)
              .findFirst()
              .orElse("none");
      Stream.of(bar.getChildren()).forEach(Widget::dispose);
      sweep.ifPresent(
          shown ->
              settings(texts)
                  .forEach(
                      setting ->
                          field(
                              shown,
                              setting,
                              texts.getOrDefault(setting.key(), setting.defaultText()))));
      Ui.find(bar, focused).ifPresent(Control::setFocus);
      Ui.show(bar, sweep.isPresent());
      bar.getParent().getParent().layout(true, true);
    }
  }

  private static List<Setting<?>> settings(Map<String, String> texts) {
    try {
      return SweepOptions.of(texts);
    } catch (InputException invalid) {
      return List.of(SweepOptions.METHOD, Variation.COUNT, Variation.BY);
    }
  }

  private void field(Sweep sweep, Setting<?> setting, String value) {
    boolean goal =
        setting == SweepOptions.REQUIRE
            && !settings(Entries.toMap(sweep.getOptions())).contains(SweepOptions.OBJECTIVE);
    if (!goal && !setting.label().isEmpty()) {
      Ui.label(bar, setting.label());
    }
    Consumer<String> commit = text -> commit(sweep, setting, value, text);
    Control control;
    if (setting.kind() == Setting.Kind.CHOICE) {
      var list = new Combo(bar, SWT.READ_ONLY);
      list.setItems(
          (setting == SweepOptions.METHOD
                  ? Stream.of(SweepOptions.Method.values()).map(SweepOptions.Method::label)
                  : setting.choices().stream())
              .toArray(String[]::new));
      list.select(setting.choices().indexOf(value));
      list.addListener(
          SWT.Selection, event -> commit.accept(setting.choices().get(list.getSelectionIndex())));
      control = list;
    } else if (setting == SweepOptions.OBJECTIVE || setting == SweepOptions.SECOND) {
      control = metricList(value, commit);
    } else {
      var text = new Text(bar, SWT.BORDER);
      text.setText(value);
      text.setLayoutData(new RowData(setting.isNumeric() ? 34 : 130, SWT.DEFAULT));
      Ui.onCommit(text, () -> commit.accept(text.getText()));
      control = text;
    }
    Ui.help(Ui.named(control, "sweep." + setting.key()), setting.help());
  }

  /** The key of any other metric can be typed. */
  private Combo metricList(String value, Consumer<String> commit) {
    var list = new Combo(bar, SWT.DROP_DOWN);
    list.setItems(OBJECTIVES.toArray(String[]::new));
    list.setText(value);
    IntStream.of(SWT.Selection, SWT.DefaultSelection)
        .forEach(type -> list.addListener(type, event -> commit.accept(list.getText())));
    return list;
  }

  /** Later, as the edit disposes the control that made it. */
  private void commit(Sweep sweep, Setting<?> setting, String before, String text) {
    try {
      String value = setting.normalise(text);
      if (!value.equals(before)) {
        tasks.post(
            () ->
                document.edit(
                    "Change the sweep",
                    () -> Entries.put(sweep.getOptions(), setting.key(), value)));
      }
    } catch (InputException e) {
      prompts.tell(InputException.explain(e));
    }
  }
}
