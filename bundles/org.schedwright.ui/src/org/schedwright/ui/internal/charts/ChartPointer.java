package org.schedwright.ui.internal.charts;

import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Event;
import org.schedwright.charts.Hit;
import org.schedwright.model.Span;

/**
 * The mouse on a chart: hover for a tooltip, click to open, drag to pan, and Shift-drag to zoom to
 * a stretch.
 */
final class ChartPointer {
  private static final int DRAG_PIXELS = 4;

  private record Press(int x, Optional<Span> view, boolean selects) {}

  private final Canvas canvas;
  private final ChartPainter painter;
  private final TimeNavigator navigator;
  private final Consumer<Hit> open;
  private Optional<Press> press = Optional.empty();
  private boolean dragged;

  ChartPointer(Canvas canvas, ChartPainter painter, TimeNavigator navigator, Consumer<Hit> open) {
    this.canvas = canvas;
    this.painter = painter;
    this.navigator = navigator;
    this.open = open;
    canvas.addListener(SWT.MouseDown, this::down);
    canvas.addListener(
        SWT.MouseMove,
        event -> press.ifPresentOrElse(held -> drag(held, event), () -> hover(event)));
    canvas.addListener(SWT.MouseUp, event -> press.ifPresent(held -> up(held, event)));
    canvas.addListener(SWT.MouseExit, event -> painter.setTooltip("", new Point(0, 0)));
    canvas.addListener(SWT.FocusIn, event -> canvas.redraw());
    canvas.addListener(SWT.FocusOut, event -> canvas.redraw());
  }

  private Optional<Hit> hit(Event event) {
    return painter.picture().flatMap(picture -> picture.at(event.x, event.y));
  }

  private void hover(Event event) {
    Optional<Hit> hit = hit(event);
    painter.setTooltip(hit.map(Hit::tooltip).orElse(""), new Point(event.x, event.y));
    canvas.setCursor(hit.isPresent() ? canvas.getDisplay().getSystemCursor(SWT.CURSOR_HAND) : null);
  }

  private void down(Event event) {
    canvas.setFocus();
    // The second click of a double click would open the same thing twice.
    press =
        event.button == 1 && event.count < 2
            ? Optional.of(
                new Press(event.x, navigator.target(), (event.stateMask & SWT.SHIFT) != 0))
            : Optional.empty();
    dragged = false;
  }

  private void drag(Press held, Event event) {
    dragged |= Math.abs(event.x - held.x) > DRAG_PIXELS;
    held.view
        .filter(view -> dragged)
        .ifPresent(
            view -> {
              painter.setTooltip("", new Point(0, 0));
              double moved = navigator.share(held.x) - navigator.share(event.x);
              if (held.selects) {
                painter.setBand(Optional.of(new Point(held.x, event.x)));
              } else {
                navigator.show(view, moved, 1 + moved);
              }
            });
  }

  private void up(Press held, Event event) {
    press = Optional.empty();
    painter.setBand(Optional.empty());
    if (!dragged) {
      hit(event).ifPresent(open);
    } else if (held.selects) {
      held.view.ifPresent(
          view ->
              navigator.show(
                  view,
                  navigator.share(Math.min(held.x, event.x)),
                  navigator.share(Math.max(held.x, event.x))));
    }
  }
}
