package org.schedwright.ui.internal.widgets;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.Text;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Setting;
import org.schedwright.ui.Menus;
import org.schedwright.ui.Ui;

/** The control for any declared setting: a field with a slider, a check box or a list. */
public final class SettingField {
  /** Hears of valid new values. Those with an equal gesture belong to one drag. */
  @FunctionalInterface
  public interface Edit {
    void apply(String value, Object gesture);
  }

  private static final int WIDTH = 96;

  private final Setting<?> setting;
  private final Edit edit;
  private final Composite row;
  private final Label label;
  private final Consumer<String> display;
  private final Label error;
  private final Optional<SettingSlider> slider;
  private Optional<String> value = Optional.empty();
  private Optional<Text> typed = Optional.empty();

  /** The id names the control, and with ".slider" its slider. */
  public SettingField(Composite parent, String id, Setting<?> setting, Edit edit) {
    this.setting = setting;
    this.edit = edit;
    row = Ui.row(parent, 2, 0);
    label = Ui.paragraph(row, setting.labelWithUnit(), Ui.INK);
    display =
        switch (setting.kind()) {
          case FLAG -> checkBox(id);
          case CHOICE -> list(id);
          case FORMULA -> formula(id);
          default -> text(id);
        };
    String help =
        setting.help()
            + (setting.isNumeric() ? "\nFrom " + setting.accepted() + "." : "")
            + (id.matches("(editor:|(import|question|figure|preference)\\.).*") ? "" : "\n" + id);
    Arrays.stream(row.getChildren()).forEach(control -> control.setToolTipText(Ui.literal(help)));
    slider =
        setting.isNumeric()
            ? Optional.of(new SettingSlider(row, id + ".slider", setting, this::offer))
            : Optional.empty();
    error = Ui.named(Ui.paragraph(row, "", Ui.WORSE), id + ".error");
    ((GridData) error.getLayoutData()).horizontalSpan = 2;
    Ui.show(error, false);
  }

  private Consumer<String> checkBox(String id) {
    Button box = Ui.named(new Button(row, SWT.CHECK), id);
    box.addListener(SWT.Selection, event -> offer(Boolean.toString(box.getSelection()), event));
    return text -> box.setSelection(Boolean.parseBoolean(text));
  }

  private Consumer<String> list(String id) {
    Combo combo = Ui.named(new Combo(row, SWT.READ_ONLY), id);
    combo.setItems(setting.choices().toArray(String[]::new));
    GridDataFactory.swtDefaults().hint(WIDTH + 44, SWT.DEFAULT).applyTo(combo);
    if (id.startsWith("question.")
        && setting.choices().stream().anyMatch(one -> one.length() > 12)) {
      ((GridData) label.getLayoutData()).horizontalSpan = 2;
      GridDataFactory.fillDefaults()
          .span(2, 1)
          .grab(true, false)
          .hint(WIDTH, SWT.DEFAULT)
          .applyTo(combo);
    }
    combo.addListener(SWT.Selection, event -> offer(combo.getText(), event));
    return combo::setText;
  }

  private Consumer<String> formula(String id) {
    Consumer<String> field =
        new FormulaLanguage(setting.variables(), this::complain)
            .field(row, id, text -> offer(text, new Object()));
    ((GridData) row.getLayoutData()).horizontalSpan =
        ((GridLayout) row.getParent().getLayout()).numColumns;
    return field;
  }

  /** Nothing clears the complaint. */
  private void complain(String message) {
    Ui.setText(error, message);
    Ui.show(error, !message.isEmpty());
    Stream.iterate(row, Objects::nonNull, Composite::getParent)
        .forEach(above -> above.notifyListeners(SWT.Modify, new Event()));
  }

  private Consumer<String> text(String id) {
    // A question's texts are lists, which need the whole width.
    boolean wide = id.startsWith("question.") && !setting.isNumeric() || setting.takesFile();
    Composite line = setting.takesFile() ? Ui.row(row, 2, 0) : row;
    Text text =
        Ui.named(new Text(line, SWT.BORDER | (setting.isNumeric() ? SWT.RIGHT : SWT.NONE)), id);
    GridDataFactory.swtDefaults()
        .hint(setting.isNumeric() ? WIDTH - 24 : WIDTH + 24, SWT.DEFAULT)
        .applyTo(text);
    if (wide) {
      ((GridData) label.getLayoutData()).horizontalSpan = 2;
      GridDataFactory.fillDefaults()
          .span(2, 1)
          .grab(true, false)
          .hint(WIDTH, SWT.DEFAULT)
          .applyTo(text);
    }
    if (setting.takesFile()) {
      ((GridData) line.getLayoutData()).horizontalSpan = 2;
      ((GridData) text.getLayoutData()).horizontalSpan = 1;
      Ui.button(
          line,
          "File…",
          () ->
              Optional.ofNullable(new FileDialog(row.getShell(), SWT.OPEN).open())
                  .ifPresent(path -> offer(path, new Object())));
    }
    typed = Optional.of(text);
    Ui.onCommit(text, this::commit);
    return text::setText;
  }

  /** Offers what has been typed, as Enter does. */
  public void commit() {
    typed.ifPresent(text -> offer(text.getText(), new Object()));
  }

  public boolean isValid() {
    return !error.getVisible();
  }

  private void offer(String text, Object gesture) {
    try {
      String chosen = setting.normalise(text);
      Ui.show(error, false);
      if (value.filter(chosen::equals).isEmpty()) {
        edit.apply(chosen, gesture);
      }
    } catch (InputException e) {
      complain(InputException.explain(e));
    }
  }

  /**
   * Shows a value, in bold if it overrides another. Text that is being typed stays unless the value
   * has changed.
   */
  public void show(String current, boolean overridden) {
    if (value.filter(current::equals).isEmpty()) {
      value = Optional.of(current);
      display.accept(current);
      slider.ifPresent(scale -> scale.show(current));
      Ui.show(error, false);
      label.setFont(overridden ? Ui.bold() : null);
    }
  }

  /** Gives the label and the controls a context menu. */
  public void setMenu(Consumer<Menu> filler) {
    Stream.of(row, label).forEach(control -> Menus.menu(control, filler));
  }
}
