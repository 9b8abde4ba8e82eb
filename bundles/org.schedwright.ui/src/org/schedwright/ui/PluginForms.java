package org.schedwright.ui;

import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.emf.common.util.EList;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.ToolBar;
import org.schedwright.model.Entries;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.PluginUse;
import org.schedwright.ui.internal.widgets.SettingField;

/** Forms made from the settings that plug-ins declare. */
public record PluginForms(Tasks tasks, Edits document, ScrollingForm form) {
  /**
   * A field for each setting. They edit the study's part itself, and so every scenario that uses
   * it.
   */
  public void settings(
      Composite parent, String prefix, PluginUse use, Optional<? extends Plugin> installed) {
    if (installed.isEmpty()) {
      Ui.paragraph(
          parent,
          "The plug-in \""
              + use.getPlugin()
              + "\" is not installed. Its settings are kept: "
              + Entries.toMap(use.getSettings()),
          Ui.WORSE);
      return;
    }
    Ui.paragraph(parent, installed.get().help(), Ui.MUTED);
    Composite grid = columns(parent);
    for (Setting<?> setting : installed.get().settings()) {
      field(
          grid,
          prefix + "." + setting.key(),
          setting,
          () -> Entries.toMap(use.getSettings()).getOrDefault(setting.key(), setting.defaultText()),
          value -> {
            if (value.equals(setting.defaultText())) {
              Entries.remove(use.getSettings(), setting.key());
            } else {
              Entries.put(use.getSettings(), setting.key(), value);
            }
          });
    }
  }

  /** Two fields to a line. */
  public static Composite columns(Composite parent) {
    Composite grid = Ui.row(parent, 2, 0);
    GridLayoutFactory.fillDefaults().numColumns(2).equalWidth(true).spacing(28, 2).applyTo(grid);
    return grid;
  }

  public void field(
      Composite parent,
      String path,
      Setting<?> setting,
      Supplier<String> read,
      Consumer<String> write) {
    var field =
        new SettingField(
            parent,
            "editor:" + path,
            setting,
            (value, gesture) ->
                document.edit(
                    "Change " + setting.label().toLowerCase(Locale.ROOT),
                    gesture,
                    () -> write.accept(value)));
    form.onUpdate(() -> field.show(read.get(), false));
  }

  /** Up, Down and Remove for one layer of a stack. */
  public <T> void stackTools(Composite row, EList<T> stack, T layer, String what) {
    int place = stack.indexOf(layer);
    var tools = new ToolBar(row, SWT.FLAT);
    Ui.tool(
            tools,
            "Up",
            "Apply it earlier",
            later("Move a " + what, () -> stack.move(place - 1, layer)))
        .setEnabled(place > 0);
    Ui.tool(
            tools,
            "Down",
            "Apply it later",
            later("Move a " + what, () -> stack.move(place + 1, layer)))
        .setEnabled(place < stack.size() - 1);
    Ui.tool(tools, "Remove", "Take it out", later("Remove a " + what, () -> stack.remove(layer)));
  }

  /** An edit that disposes the control which made it waits until that control's event is over. */
  public Runnable later(String label, Runnable change) {
    return () -> tasks.post(() -> document.edit(label, change));
  }

  /**
   * A rule, then a check box that switches the step or transform on. The row has room for one more
   * control.
   */
  public Composite switchRow(
      Composite parent, PluginUse use, Optional<? extends Plugin> installed) {
    GridDataFactory.fillDefaults()
        .indent(0, 6)
        .applyTo(new Label(parent, SWT.SEPARATOR | SWT.HORIZONTAL));
    Composite row = Ui.row(parent, 2, 0);
    Button enabled = Ui.named(new Button(row, SWT.CHECK), "editor:" + use.getPlugin() + ".enabled");
    String label = installed.map(Plugin::label).orElse(use.getPlugin());
    enabled.setText(Ui.literal(label));
    enabled.setFont(Ui.bold());
    GridDataFactory.fillDefaults().grab(true, false).applyTo(enabled);
    enabled.addListener(
        SWT.Selection,
        event -> document.edit("Switch " + label, () -> use.setEnabled(enabled.getSelection())));
    form.onUpdate(() -> enabled.setSelection(use.isEnabled()));
    return row;
  }
}
