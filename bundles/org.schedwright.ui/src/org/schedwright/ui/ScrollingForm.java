package org.schedwright.ui;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Widget;

/** A column of controls that scrolls, and is rebuilt only when its shape changes. */
public final class ScrollingForm {
  private final ScrolledComposite scroller;
  private final Composite body;
  private final List<Runnable> updates = new ArrayList<>();
  private Object shape = new Object();

  public ScrollingForm(Composite parent) {
    scroller = Ui.fill(new ScrolledComposite(parent, SWT.V_SCROLL));
    body = new Composite(scroller, SWT.NONE);
    body.setBackground(Ui.WHITE);
    body.setBackgroundMode(SWT.INHERIT_DEFAULT);
    GridLayoutFactory.fillDefaults().extendedMargins(8, 14, 6, 6).spacing(0, 3).applyTo(body);
    scroller.setContent(body);
    scroller.setExpandHorizontal(true);
    scroller.setExpandVertical(true);
    scroller.setShowFocusedControl(true);
    scroller.addListener(SWT.Resize, event -> fit());
    // A field that complains needs more room.
    body.addListener(SWT.Modify, event -> fit());
  }

  public Composite body() {
    return body;
  }

  /**
   * Builds anew if the shape differs from the last, so that a field in use keeps its focus. Then
   * runs the updates.
   */
  public void show(Object newShape, Consumer<Composite> builder) {
    boolean rebuild = !newShape.equals(shape);
    if (rebuild) {
      shape = newShape;
      updates.clear();
      Arrays.stream(body.getChildren()).forEach(Widget::dispose);
      builder.accept(body);
    }
    List.copyOf(updates).forEach(Runnable::run);
    if (rebuild) {
      body.layout(true, true);
    }
    fit();
  }

  /** Called by a builder: brings one control up to date, now and on each later {@link #show}. */
  public void onUpdate(Runnable update) {
    updates.add(update);
  }

  /** Brings what was added at the end into sight. */
  public void scrollToEnd() {
    scroller.setOrigin(0, body.getSize().y);
  }

  private void fit() {
    scroller.setMinHeight(body.computeSize(scroller.getClientArea().width, SWT.DEFAULT, false).y);
  }
}
