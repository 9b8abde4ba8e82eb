package org.schedwright.ui.internal.actions;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.schedwright.model.InputException;
import org.schedwright.model.Preferences;
import org.schedwright.model.plugin.Setting;
import org.schedwright.study.NodeOffer;
import org.schedwright.traces.LogSource;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.widgets.SettingField;

/** Edits what a user prefers in every study. */
public final class PreferencesDialog extends Dialog {
  private final Map<String, String> values = new HashMap<>();
  private final Map<Setting<?>, SettingField> fields = new HashMap<>();

  public PreferencesDialog(Shell parent) {
    super(parent);
  }

  @Override
  @NonNullByDefault({})
  protected Control createDialogArea(Composite parent) {
    getShell().setText("Preferences");
    Composite area = Ui.row(parent, 1, 18);
    GridDataFactory.fillDefaults().grab(true, true).hint(480, SWT.DEFAULT).applyTo(area);
    section(area, "In the window and on the command line", "", Preferences.CURRENCY);
    section(
        area,
        "For a log that you open from now on",
        "These prices and this zone are saved in its study. Studies that you already have do not change.",
        NodeOffer.PER_CORE,
        NodeOffer.PER_GPU,
        Preferences.ZONE,
        Preferences.FINDINGS);
    section(area, "From the next start", "", Preferences.THREADS, Preferences.MEMORY);
    // A complaint about a value needs a line of its own.
    area.addListener(SWT.Modify, event -> getShell().pack(true));
    return area;
  }

  private void section(Composite area, String heading, String remark, Setting<?>... settings) {
    ((GridData) Ui.heading(area, heading).getLayoutData()).verticalIndent = 12;
    if (!remark.isEmpty()) {
      Ui.paragraph(area, remark, Ui.MUTED);
    }
    for (Setting<?> setting : settings) {
      var field =
          new SettingField(
              area,
              "preference." + setting.key(),
              setting,
              (value, gesture) -> take(setting, value));
      field.show(Preferences.given(setting).orElse(setting.defaultText()), false);
      fields.put(setting, field);
    }
  }

  private void take(Setting<?> setting, String value) {
    if (setting == Preferences.ZONE) {
      LogSource.of(List.of()).in(value).chosenZone();
    }
    values.put(setting.key(), value);
    Optional.ofNullable(fields.get(setting)).ifPresent(field -> field.show(value, false));
  }

  @Override
  protected void okPressed() {
    fields.values().forEach(SettingField::commit);
    if (fields.values().stream().allMatch(SettingField::isValid)) {
      try {
        Preferences.set(values);
        super.okPressed();
      } catch (InputException e) {
        MessageDialog.openError(getShell(), "Preferences", Ui.literal(InputException.explain(e)));
      }
    }
  }
}
