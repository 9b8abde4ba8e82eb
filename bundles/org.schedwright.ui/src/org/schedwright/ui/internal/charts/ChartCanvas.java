package org.schedwright.ui.internal.charts;

import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Menu;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Hit;
import org.schedwright.charts.internal.drawing.Picture;
import org.schedwright.model.InputException;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Menus;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** Shows a chart that is made and painted off the UI thread. */
public final class ChartCanvas implements Exports.ChartOnShow {
  /** What a canvas is to draw. */
  public interface Source {
    /**
     * Empty if there is nothing to draw. It stays the same object until the picture must change.
     */
    Optional<Exports.FigureMaker> maker();

    /** True while the maker's data is out of date. */
    boolean isStale();

    /** Why there is no maker. */
    String whyEmpty();

    /** The user has clicked something. */
    void open(Hit hit);
  }

  /** Whether a canvas shows its source's current data. It is stored under this key, for drivers. */
  public static final String UP_TO_DATE = "org.schedwright.upToDate";

  private record Request(Exports.FigureMaker maker, Point size, int zoom) {}

  private record Painted(Picture picture, ImageData pixels) {}

  private final Exports exports;
  private final String label;
  private final Source source;
  private final Canvas canvas;
  private final LatestTask task;
  private final ChartPainter painter;
  private final WhenVisible refresh;
  private Optional<Request> requested = Optional.empty();
  private boolean answered;

  /** True from an edit until a picture of its results has arrived. */
  private boolean outdated;

  public ChartCanvas(
      Composite parent,
      Tasks tasks,
      Selection selection,
      ShownResults shownResults,
      Exports exports,
      String label,
      Source source) {
    this.exports = exports;
    this.label = label;
    this.source = source;
    task = new LatestTask(tasks);
    canvas =
        Ui.named(
            Ui.fill(new Canvas(parent, SWT.DOUBLE_BUFFERED | SWT.NO_BACKGROUND)), "chart." + label);
    canvas
        .getAccessible()
        .addAccessibleListener(AccessibleListener.getNameAdapter(event -> event.result = label));
    painter = new ChartPainter(canvas);
    var navigator = new TimeNavigator(canvas, selection, shownResults, painter);
    new ChartPointer(
        canvas,
        painter,
        navigator,
        hit -> {
          if (!outdated) {
            source.open(hit);
          }
        });
    refresh = new WhenVisible(canvas, this::render);
    canvas.addListener(SWT.Resize, event -> refresh.run());
    canvas.addListener(
        SWT.Paint,
        event -> {
          painter.paint(event.gc, navigator.target(), outdated);
          canvas.setData(UP_TO_DATE, answered && !outdated);
        });
    canvas.addListener(SWT.Dispose, event -> task.cancel());
    selection.focusChanged.listen(canvas, canvas::redraw);
    exports.register(canvas, this);
    Menus.menu(canvas, this::fillMenu);
  }

  public Control control() {
    return canvas;
  }

  public void fillMenu(Menu menu) {
    Stream.of(
            Menus.item(menu, "Export &Chart…", () -> exports.chart(this)),
            Menus.item(menu, "Export &Data…", () -> exports.chartData(this)),
            Menus.item(menu, "C&opy", () -> exports.copy(this)))
        .forEach(item -> item.setEnabled(maker().isPresent()));
  }

  /** Call when the source may have changed. */
  public void sourceChanged() {
    // A hidden canvas must not flash its old picture when it comes back.
    outdated |= source.isStale() || !canvas.isVisible();
    canvas.setData(UP_TO_DATE, false);
    canvas.redraw();
    refresh.run();
  }

  private void render() {
    Point size = canvas.getSize();
    Optional<Request> wanted =
        source.maker().map(maker -> new Request(maker, size, canvas.getMonitor().getZoom()));
    if (wanted.isEmpty() || size.x < 120 || size.y < 80) {
      task.cancel();
      requested = Optional.empty();
      finish(() -> painter.showMessage(wanted.isEmpty() ? source.whyEmpty() : ""));
    } else if (source.isStale() || wanted.equals(requested)) {
      outdated = source.isStale() || outdated && !answered;
      canvas.redraw();
    } else {
      start(wanted.get());
    }
  }

  private void start(Request request) {
    requested = Optional.of(request);
    answered = false;
    if (painter.picture().isEmpty()) {
      painter.showMessage(label + "\n\nWorking…");
      canvas.redraw();
    }
    task.<Painted>run(
        "",
        progress -> {
          Figure figure = request.maker.make(request.size.x, request.size.y, progress);
          progress.report(0.5);
          Picture picture =
              Picture.of(figure, request.size.x, request.size.y, request.zoom / 100.0);
          return new Painted(picture, Ui.imageData(picture.image()));
        },
        painted -> finish(() -> painter.show(painted.picture, painted.pixels, request.zoom)),
        failure ->
            finish(() -> painter.showMessage(label + "\n\n" + InputException.explain(failure))));
  }

  private void finish(Runnable show) {
    if (!canvas.isDisposed()) {
      show.run();
      answered = true;
      outdated = source.isStale();
      canvas.redraw();
    }
  }

  @Override
  public String label() {
    return label;
  }

  @Override
  public boolean isVisible() {
    return canvas.isVisible();
  }

  @Override
  public Optional<Exports.FigureMaker> maker() {
    return source.maker().filter(maker -> !source.isStale() && painter.picture().isPresent());
  }
}
