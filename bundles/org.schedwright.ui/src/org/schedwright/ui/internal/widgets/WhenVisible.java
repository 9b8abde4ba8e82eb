package org.schedwright.ui.internal.widgets;

import java.util.Arrays;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;
import org.schedwright.ui.internal.session.Signal;

/** Puts off a view's refresh until it can be seen, so that hidden tabs cost nothing. */
public final class WhenVisible implements Runnable {
  private final Control control;
  private final Runnable refresh;
  private boolean due = true;

  public WhenVisible(Control control, Runnable refresh) {
    this.control = control;
    this.refresh = refresh;
    // A control is painted when its tab comes to the front.
    control.addListener(
        SWT.Paint,
        event -> {
          if (due) {
            control.getDisplay().asyncExec(this::catchUp);
          }
        });
    control.getDisplay().asyncExec(this::catchUp);
  }

  /** Refreshes on each of the signals. */
  public WhenVisible on(Signal... signals) {
    Arrays.stream(signals).forEach(signal -> signal.listen(control, this));
    return this;
  }

  @Override
  public void run() {
    due = true;
    catchUp();
  }

  private void catchUp() {
    if (due && !control.isDisposed() && control.isVisible()) {
      due = false;
      refresh.run();
    }
  }
}
