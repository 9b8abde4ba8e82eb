package org.schedwright.ui.internal.editor;

import jakarta.inject.Inject;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Widget;
import org.schedwright.model.Entries;
import org.schedwright.model.study.Entry;
import org.schedwright.model.study.Sweep;
import org.schedwright.study.SettingValue;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.study.internal.sweep.SweepValues;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.SettingFinder;
import org.schedwright.ui.internal.session.StudyDocument;

/** The settings that a sweep varies, a line each. */
final class SweepAxes {
  private final Tasks tasks;
  private final StudyDocument document;
  private final Composite grid;
  private final SettingFinder finder;
  private Object shape = "";

  @Inject
  SweepAxes(Composite parent, Tasks tasks, StudyDocument document, SettingFinder finder) {
    this.finder = finder;
    this.tasks = tasks;
    this.document = document;
    grid = Ui.row(parent, 4, 6);
  }

  void show(Optional<Sweep> sweep) {
    List<SettingValue> slots =
        sweep
            .map(shown -> new ScenarioSettings(document.plugins(), shown.getScenario()).slots())
            .orElse(List.of());
    Object wanted =
        sweep
            .map(
                shown ->
                    List.of(
                        shown,
                        List.copyOf(shown.getAxes()),
                        shown.getAxes().stream().map(Entry::getKey).toList(),
                        slots.stream().map(SettingValue::path).toList()))
            .orElse(List.of());
    if (!wanted.equals(shape)) {
      shape = wanted;
      Arrays.stream(grid.getChildren()).forEach(Widget::dispose);
      sweep.ifPresent(shown -> List.copyOf(shown.getAxes()).forEach(axis -> line(shown, axis)));
      sweep
          .filter(shown -> shown.getAxes().isEmpty())
          .ifPresent(shown -> adder(shown, "Choose What to Vary…"));
      grid.getParent().getParent().layout(true, true);
    }
    for (Control control : grid.getChildren()) {
      if (control instanceof Text text
          && text.getData() instanceof Entry axis
          && !axis.getValue().equals(text.getData("shown"))) {
        text.setText(axis.getValue());
        text.setData("shown", axis.getValue());
      }
    }
  }

  private void line(Sweep sweep, Entry axis) {
    int place = sweep.getAxes().indexOf(axis);
    Ui.label(grid, place == 0 ? "Vary" : "and");
    Button setting =
        Ui.button(
            grid,
            Ui.literal(axis.getKey().replaceAll(":[^:]*\\.", " : ")),
            () ->
                choose(
                    sweep,
                    slot -> {
                      axis.setKey(slot.path());
                      axis.setValue(SweepValues.suggest(slot));
                    }));
    GridDataFactory.fillDefaults().applyTo(setting);
    Text values = Ui.named(new Text(grid, SWT.BORDER), "sweep.values." + place);
    values.setData(axis);
    Ui.help(
        values, "A list such as 1, 2, 4 or a range such as 100..140 step 10. Enter applies it.");
    GridDataFactory.fillDefaults().grab(true, false).hint(60, SWT.DEFAULT).applyTo(values);
    Ui.onCommit(
        values,
        () -> {
          if (!values.getText().equals(axis.getValue())) {
            document.edit("Change the sweep", () -> axis.setValue(values.getText()));
          }
        });
    Button last =
        place == 0
            ? adder(sweep, "Add…")
            : Ui.button(grid, "Remove", () -> edit(() -> sweep.getAxes().remove(axis)));
    GridDataFactory.fillDefaults().applyTo(last);
  }

  private Button adder(Sweep sweep, String label) {
    return Ui.named(
        Ui.button(
            grid,
            label,
            () ->
                choose(
                    sweep,
                    slot -> Entries.put(sweep.getAxes(), slot.path(), SweepValues.suggest(slot)))),
        "sweep.add");
  }

  private void choose(Sweep sweep, Consumer<SettingValue> chosen) {
    finder
        .choose(sweep.getScenario())
        .filter(slot -> !Entries.toMap(sweep.getAxes()).containsKey(slot.path()))
        .ifPresent(slot -> edit(() -> chosen.accept(slot)));
  }

  /** Later, as the edit disposes the control that made it. */
  private void edit(Runnable change) {
    tasks.post(() -> document.edit("Change the sweep", change));
  }
}
