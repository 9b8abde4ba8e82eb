package org.schedwright.ui.internal.session;

import jakarta.inject.Inject;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.schedwright.model.InputException;
import org.schedwright.ui.Ui;

/** Questions, errors and the status line. */
public final class Prompts {
  public final Signal statusChanged = new Signal();

  private final Display display;
  private FileChooser chooser = new SystemFileChooser(this);
  private String status = "";

  @Inject
  public Prompts(Display display, StudyDocument document) {
    this.display = display;
    document.closing.listen(() -> tell(""));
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

  /** The place of the chosen line, or none if the user cancelled. */
  public OptionalInt choose(String title, String message, List<String> lines) {
    int[] chosen = {0};
    int answer =
        new MessageDialog(
            shell(), title, null, Ui.literal(message), MessageDialog.NONE, 0, "OK", "Cancel") {
          @Override
          @NonNullByDefault({})
          protected Control createCustomArea(Composite parent) {
            var list =
                new org.eclipse.swt.widgets.List(parent, SWT.SINGLE | SWT.BORDER | SWT.V_SCROLL);
            list.setItems(lines.toArray(String[]::new));
            list.select(0);
            list.addListener(
                SWT.Selection, event -> chosen[0] = Math.max(0, list.getSelectionIndex()));
            list.addListener(SWT.DefaultSelection, event -> buttonPressed(0));
            GridDataFactory.fillDefaults().grab(true, true).applyTo(list);
            return list;
          }
        }.open();
    return answer == 0 ? OptionalInt.of(chosen[0]) : OptionalInt.empty();
  }

  /** A message, with a list below it that can be scrolled and copied. */
  public void report(String title, String message, List<String> lines) {
    showText(
        title, message, lines.stream().map(line -> "• " + line).collect(Collectors.joining("\n")));
  }

  /** The same with any text. */
  public void showText(String title, String message, String text) {
    new MessageDialog(
        shell(), title, null, Ui.literal(message), MessageDialog.INFORMATION, 0, "OK") {
      @Override
      @NonNullByDefault({})
      protected Control createCustomArea(Composite parent) {
        Text list =
            Ui.named(
                new Text(parent, SWT.MULTI | SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL | SWT.BORDER),
                "report");
        list.setText(text);
        GridDataFactory.fillDefaults()
            .grab(true, true)
            .hint(520, text.length() > 2000 ? 380 : 170)
            .applyTo(list);
        Ui.show(list, !text.isEmpty());
        return list;
      }
    }.open();
  }

  /** Says nothing of work that the user cancelled. */
  public void fail(String title, Throwable failure) {
    tell("");
    if (!(failure instanceof CancellationException)) {
      MessageDialog.openError(shell(), title, Ui.literal(InputException.explain(failure)));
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
