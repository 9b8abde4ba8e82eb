package org.schedwright.ui.internal.actions;

import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.schedwright.study.internal.edit.ChangeText;
import org.schedwright.ui.Ui;

/**
 * Shows what would be written for Slurm, as commands or as lines of slurm.conf, before it is saved.
 */
final class ChangesDialog extends MessageDialog {
  private static final int COPY = 1;

  private final ChangeText changes;
  private boolean asScript;

  ChangesDialog(Shell parent, String scenario, ChangeText changes) {
    super(
        parent,
        "Changes for Slurm",
        null,
        Ui.literal(
            "This is what “"
                + scenario
                + "” changes of the site. Its comments say how to undo it."),
        NONE,
        0,
        "Save…",
        "Copy",
        "Close");
    this.changes = changes;
    asScript = changes.hasCommands();
    setShellStyle(getShellStyle() | SWT.RESIZE);
  }

  String text() {
    return asScript ? changes.script() : changes.configuration();
  }

  String extension() {
    return asScript ? "sh" : "conf";
  }

  @Override
  @NonNullByDefault({})
  protected Control createCustomArea(Composite parent) {
    var forms = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(2).applyTo(forms);
    Text text =
        Ui.named(
            new Text(parent, SWT.MULTI | SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL | SWT.BORDER),
            "changes.text");
    text.setFont(JFaceResources.getTextFont());
    text.setText(text());
    GridDataFactory.fillDefaults().grab(true, true).hint(820, 300).applyTo(text);
    for (boolean script : new boolean[] {true, false}) {
      var form = new Button(forms, SWT.RADIO);
      form.setText(script ? "As &commands" : "As &lines of slurm.conf");
      form.setSelection(script == asScript);
      form.setEnabled(
          script ? changes.hasCommands() : changes.hasLines() || !changes.hasCommands());
      form.addListener(
          SWT.Selection,
          event -> {
            asScript = form.getSelection() ? script : asScript;
            text.setText(text());
          });
    }
    return text;
  }

  @Override
  protected void buttonPressed(int button) {
    if (button == COPY) {
      Ui.copy(text());
    }
    super.buttonPressed(button);
  }
}
