package org.schedwright.ui.internal.widgets;

import java.math.BigDecimal;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Scale;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Setting;
import org.schedwright.study.internal.sweep.SweepValues;
import org.schedwright.ui.Ui;

/** A slider over a numeric setting's usual values, in round steps. */
final class SettingSlider {
  private static final int MOST_STEPS = 160;

  private final Setting<?> setting;
  private final Scale scale;
  private BigDecimal step = BigDecimal.ONE;
  private long firstStep;
  private boolean placed;
  private Object gesture = new Object();

  SettingSlider(Composite parent, String id, Setting<?> setting, SettingField.Edit edit) {
    this.setting = setting;
    scale = Ui.named(new Scale(parent, SWT.HORIZONTAL), id);
    cover(setting.usual());
    scale.setIncrement(1);
    scale.setPageIncrement(10);
    GridDataFactory.fillDefaults()
        .span(2, 1)
        .grab(true, false)
        .hint(60, SWT.DEFAULT)
        .applyTo(scale);
    scale.addListener(SWT.Selection, event -> edit.apply(chosen(), gesture));
    for (int end : new int[] {SWT.MouseDown, SWT.FocusOut}) {
      scale.addListener(end, event -> gesture = new Object());
    }
    // The wheel scrolls the form. It must not change a study in passing.
    scale.addListener(SWT.MouseWheel, event -> event.doit = false);
  }

  /**
   * The step nearest the default stands for the default itself, so that a drag can return to it.
   */
  private String chosen() {
    return scale.getSelection() == position(setting.defaultText())
        ? setting.defaultText()
        : setting.spell(
            step.multiply(BigDecimal.valueOf(firstStep + scale.getSelection())).doubleValue());
  }

  private void cover(Setting.Range range) {
    step =
        BigDecimal.valueOf(
            SweepValues.roundStep(setting, (range.max() - range.min()) / MOST_STEPS));
    firstStep = (long) Math.ceil(range.min() / step.doubleValue() - 1e-9);
    scale.setMaximum(
        Math.max(1, (int) (Math.floor(range.max() / step.doubleValue() + 1e-9) - firstStep)));
  }

  /** A value at the far left, or beyond the right, gets a range around it. */
  private void makeRoomFor(String value) {
    double number = ((Number) setting.parse(value)).doubleValue();
    long position = position(value);
    boolean first = !placed && setting.kind() != Setting.Kind.DURATION;
    boolean cramped =
        number > Math.max(1, setting.usual().min())
            && position <= (first ? scale.getMaximum() / 8 : 0);
    if (cramped || number > 0 && position >= scale.getMaximum() + (first ? 0 : 1)) {
      cover(
          new Setting.Range(
              Math.max(setting.range().min(), Math.min(0, setting.usual().min())),
              Math.min(setting.range().max(), 3 * number)));
    }
    placed = true;
  }

  private long position(String value) {
    return Math.round(((Number) setting.parse(value)).doubleValue() / step.doubleValue())
        - firstStep;
  }

  void show(String value) {
    try {
      makeRoomFor(value);
      int position = (int) Math.max(0, Math.min(scale.getMaximum(), position(value)));
      if (position != scale.getSelection()) {
        scale.setSelection(position);
      }
    } catch (InputException invalid) {
      // The scenario reports the fault; the slider has no place for the value.
      scale.setSelection(0);
    }
  }
}
