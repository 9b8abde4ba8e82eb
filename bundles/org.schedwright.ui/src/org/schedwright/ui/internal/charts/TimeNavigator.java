package org.schedwright.ui.internal.charts;

import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Event;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.charts.internal.drawing.Picture;
import org.schedwright.model.Durations;
import org.schedwright.model.Span;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;

/** Zooms and pans the shared time window from a chart over time, by wheel and keys. */
final class TimeNavigator {
  private static final double ZOOM_STEP = 1.4;
  private static final double PAN_STEP = 0.2;
  private static final long SHORTEST = 20 * Durations.SECOND;

  private final Selection selection;
  private final ShownResults shownResults;
  private final ChartPainter painter;

  TimeNavigator(
      Canvas canvas, Selection selection, ShownResults shownResults, ChartPainter painter) {
    this.selection = selection;
    this.shownResults = shownResults;
    this.painter = painter;
    canvas.addListener(
        SWT.MouseVerticalWheel,
        event -> {
          if ((event.stateMask & SWT.SHIFT) != 0) {
            pan(-Integer.signum(event.count) * PAN_STEP);
          } else {
            zoom(Math.pow(ZOOM_STEP, -event.count / 3.0), share(event.x));
          }
        });
    canvas.addListener(
        SWT.MouseHorizontalWheel, event -> pan(-Integer.signum(event.count) * PAN_STEP));
    canvas.addListener(SWT.KeyDown, this::key);
    canvas.addListener(
        SWT.Traverse,
        event ->
            event.doit =
                event.detail == SWT.TRAVERSE_TAB_NEXT
                    || event.detail == SWT.TRAVERSE_TAB_PREVIOUS
                    || event.detail == SWT.TRAVERSE_PAGE_NEXT
                    || event.detail == SWT.TRAVERSE_PAGE_PREVIOUS);
  }

  /** The time that should be in view, if this is a chart over time. */
  Optional<Span> target() {
    Span window = selection.window();
    return painter
        .picture()
        .flatMap(Picture::time)
        .flatMap(
            drawn ->
                window.equals(Span.ALWAYS)
                    ? shownResults.latest().map(FilteredResults::extent)
                    : Optional.of(window));
  }

  /** How far across the plot a horizontal position lies: 0 at its left edge and 1 at its right. */
  double share(int x) {
    return painter
        .picture()
        .map(picture -> (x - picture.area().getX()) / picture.area().getWidth())
        .orElse(0.5);
  }

  private void key(Event event) {
    switch (event.keyCode) {
      case SWT.ARROW_LEFT, 'a' -> pan(-PAN_STEP);
      case SWT.ARROW_RIGHT, 'd' -> pan(PAN_STEP);
      case SWT.ARROW_UP, SWT.KEYPAD_ADD, 'w', '+', '=' -> zoom(1 / ZOOM_STEP, 0.5);
      case SWT.ARROW_DOWN, SWT.KEYPAD_SUBTRACT, 's', '-' -> zoom(ZOOM_STEP, 0.5);
      case SWT.HOME -> selection.setWindow(Span.ALWAYS);
      default -> {
        // Other keys belong to the window.
      }
    }
  }

  /** The instant at the given share stays where it is. */
  private void zoom(double factor, double about) {
    double fixed = Math.max(0, Math.min(1, about));
    target()
        .filter(span -> factor > 1 || span.length() > SHORTEST)
        .ifPresent(span -> show(span, fixed * (1 - factor), fixed + (1 - fixed) * factor));
  }

  private void pan(double share) {
    target().ifPresent(span -> show(span, share, 1 + share));
  }

  /** Shows the stretch between two shares of a span, kept within the scenarios' time. */
  void show(Span span, double from, double to) {
    shownResults
        .latest()
        .map(FilteredResults::extent)
        .ifPresent(
            extent -> {
              long length = Math.max(SHORTEST, Math.round((to - from) * span.length()));
              long start =
                  Math.max(
                      extent.from(),
                      Math.min(
                          extent.to() - length, span.from() + Math.round(from * span.length())));
              selection.setWindow(
                  length >= extent.length() ? Span.ALWAYS : new Span(start, start + length));
            });
  }
}
