package org.schedwright.ui.internal.session;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Widget;

/** Tells listeners that something has changed. */
public final class Signal {
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

  public void listen(Runnable listener) {
    listeners.add(listener);
  }

  /** Listens for as long as the widget lives. */
  public void listen(Widget owner, Runnable listener) {
    Runnable whileAlive =
        () -> {
          if (!owner.isDisposed()) {
            listener.run();
          }
        };
    listeners.add(whileAlive);
    owner.addListener(SWT.Dispose, event -> listeners.remove(whileAlive));
  }

  public void fire() {
    listeners.forEach(Runnable::run);
  }
}
