package org.schedwright.ui.internal.session;

import java.util.Arrays;
import java.util.concurrent.CancellationException;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.schedwright.model.internal.Failures;
import org.schedwright.ui.internal.widgets.Ui;

/** Questions, errors and the status line. */
public final class Prompts {
  public final Signal statusChanged = new Signal();

  private final Display display;
  private FileChooser chooser = new SystemFileChooser(this);
  private String status = "";

  Prompts(Display display) {
    this.display = display;
  }

  /** The main window. */
  public Shell shell() {
    return Arrays.stream(display.getShells())
        .filter(shell -> shell.getMenuBar() != null)
        .findFirst()
        .orElse(display.getActiveShell());
  }

  public FileChooser chooser() {
    return chooser;
  }

  /** System dialogs cannot be driven from inside the program, so a driver brings its own. */
  public void setChooser(FileChooser replacement) {
    chooser = replacement;
  }

  /** The index of the button pressed, or -1 if the dialog was closed. The first is the default. */
  public int ask(String title, String message, String... buttons) {
    return new MessageDialog(
            shell(), title, null, Ui.literal(message), MessageDialog.QUESTION, 0, buttons)
        .open();
  }

  /** Says nothing of work that the user cancelled. */
  public void fail(String title, Throwable failure) {
    tell("");
    if (!(failure instanceof CancellationException)) {
      MessageDialog.openError(shell(), title, Ui.literal(Failures.explain(failure)));
    }
  }

  public void tell(String text) {
    status = text;
    statusChanged.fire();
  }

  public String status() {
    return status;
  }
}
