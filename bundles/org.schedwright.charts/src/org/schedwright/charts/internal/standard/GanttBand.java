package org.schedwright.charts.internal.standard;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.jfree.chart.annotations.AbstractXYAnnotation;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.ui.RectangleEdge;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.internal.time.Lanes;
import org.schedwright.charts.Hit;
import org.schedwright.charts.Lettering;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Scale;
import org.schedwright.charts.Style;
import org.schedwright.charts.Viewport;
import org.schedwright.model.Durations;
import org.schedwright.model.Span;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Pass;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;

/**
 * One scenario's jobs in a Gantt chart: boxes if there are few enough to see, or else their
 * density.
 */
@NonNullByDefault({})
final class GanttBand extends AbstractXYAnnotation {
  private static final long serialVersionUID = 1L;
  private static final int MOST_BOXES = 6000;
  private static final double IN_TURN = 0.42;

  /** The pixels of the strip for the queue, below the jobs. */
  static final int QUEUE = 24;

  private final transient ScenarioResult result;
  private final transient Attempts attempts;
  private final transient Lanes lanes;
  private final transient Span visible;
  private final transient GanttBackdrop backdrop;

  /** The moment at which a debugger stands. */
  private final transient Optional<Pass> pass;

  /** The pieces that are in view and pass the filter. */
  private final int[] pieces;

  private final int selected;

  /** Where core 0 lies on the range axis. */
  private final double floor;

  /** Maps times and cores to pixels. */
  record Frame(Rectangle2D band, Span visible, int cores) {
    double x(long time) {
      return band.getX()
          + band.getWidth()
              * Math.max(0, Math.min(1, (double) (time - visible.from()) / visible.length()));
    }

    Rectangle2D box(Span span, int low, int high) {
      double core = band.getHeight() / cores;
      return new Rectangle2D.Double(
          x(span.from()),
          band.getMaxY() - core * high,
          x(span.to()) - x(span.from()),
          core * (high - low));
    }
  }

  GanttBand(Viewport view, int scenario, double floor, Optional<Pass> pass) {
    this.floor = floor;
    this.pass = pass;
    backdrop = new GanttBackdrop(view.results(), scenario);
    result = view.results().get(scenario);
    attempts = result.attempts();
    lanes = Lanes.of(result.index());
    visible = view.results().visible();
    var passes = new BitSet();
    Arrays.stream(view.results().rows(scenario, FilteredResults.Scope.FILTERED))
        .forEach(passes::set);
    pieces =
        Rows.where(
            Rows.all(lanes.size()),
            piece -> {
              int row = lanes.row(piece);
              return attempts.start()[row] < pass.map(now -> now.time() + 1).orElse(visible.to())
                  && attempts.end()[row] > visible.from()
                  && passes.get(row);
            });
    selected =
        view.selected().isPresent()
            ? result.index().find(view.selected().getAsLong()).orElse(-1)
            : -1;
  }

  Stream<Scale.Mark> marks(int most) {
    return backdrop.marks(most).stream()
        .map(mark -> new Scale.Mark(floor + mark.position(), mark.label()));
  }

  Optional<Hit> at(long time, double position) {
    double core = position - floor;
    return Arrays.stream(pieces)
        .filter(piece -> core >= lanes.low(piece) && core < lanes.high(piece))
        .map(lanes::row)
        .filter(row -> time >= attempts.start()[row] && time < attempts.end()[row])
        .<Hit>mapToObj(row -> new Hit.OfJob(tooltip(row), result.name(), result.index().key(row)))
        .findFirst();
  }

  /** For a position in the strip below the jobs, which is so many cores deep. */
  Optional<Hit> queueAt(long time, double position, double depth) {
    return position < floor && position >= floor - depth
        ? Optional.of(new Hit.OfValue(Unit.count(backdrop.waitingAt(time), "job") + " waiting"))
        : Optional.empty();
  }

  private String tooltip(int row) {
    int job = attempts.job(row);
    String user = result.jobs().texts(JobFields.USER).get(job);
    return "Job "
        + result.jobs().id(job)
        + (user.isEmpty() ? "" : " of user " + user)
        + "\n"
        + Unit.count(attempts.cores()[row], "core")
        + " for "
        + Durations.format(attempts.ran(row))
        + "\nWaited "
        + Durations.format(attempts.waited(row))
        + (attempts.backfilled().get(row) ? "; backfilled" : "");
  }

  @Override
  public void draw(
      Graphics2D graphics,
      XYPlot plot,
      Rectangle2D area,
      ValueAxis timeAxis,
      ValueAxis coreAxis,
      int index,
      PlotRenderingInfo info) {
    double top = coreAxis.valueToJava2D(floor + lanes.height(), area, RectangleEdge.LEFT);
    var band =
        new Rectangle2D.Double(
            area.getX(),
            top,
            area.getWidth(),
            coreAxis.valueToJava2D(floor, area, RectangleEdge.LEFT) - top);
    var frame = new Frame(band, visible, lanes.height());
    backdrop.draw(graphics, frame);
    backdrop.drawQueue(
        graphics,
        new Rectangle2D.Double(band.getX(), band.getMaxY() + 4, band.getWidth(), QUEUE - 4));
    if (pieces.length <= MOST_BOXES) {
      drawBoxes(graphics, frame);
    } else {
      drawDensity(graphics, frame);
    }
    pass.ifPresent(now -> drawReservations(graphics, frame, now));
    graphics.setPaint(Palette.INK);
    graphics.setStroke(Style.DASHED);
    double capacity =
        band.getMaxY() - band.getHeight() * result.schedule().capacity() / lanes.height();
    graphics.draw(new Line2D.Double(band.getX(), capacity, band.getMaxX(), capacity));
    graphics.setFont(Lettering.TEXT);
    graphics.drawString(
        result.name()
            + " ("
            + Unit.count(result.schedule().capacity(), "core")
            + (result.schedule().recorded() ? "; the log does not mark backfilled jobs)" : ")"),
        (float) band.getX() + 4,
        (float) top - 5);
    drawSelected(graphics, frame);
  }

  private Rectangle2D box(int piece, Frame frame) {
    int row = lanes.row(piece);
    return frame.box(
        new Span(attempts.start()[row], attempts.end()[row]), lanes.low(piece), lanes.high(piece));
  }

  /** Only where it fits. */
  static void label(Graphics2D graphics, Rectangle2D box, String text, Color ink) {
    if (box.getHeight() >= Lettering.SMALL.getSize() + 1
        && box.getWidth() >= graphics.getFontMetrics(Lettering.SMALL).stringWidth(text) + 5) {
      graphics.setFont(Lettering.SMALL);
      graphics.setPaint(ink);
      graphics.drawString(text, (float) box.getX() + 3, (float) box.getCenterY() + 3.5f);
    }
  }

  /** A reservation is drawn on the cores that its job got in the end. */
  private void drawReservations(Graphics2D graphics, Frame frame, Pass now) {
    graphics.setPaint(Palette.VERMILION);
    graphics.setStroke(Style.LINE);
    graphics.draw(frame.box(new Span(now.time(), now.time()), 0, lanes.height()));
    graphics.setStroke(Style.DASHED);
    for (int piece :
        Rows.where(Rows.all(lanes.size()), one -> now.reservations().containsKey(lanes.row(one)))) {
      int row = lanes.row(piece);
      Span span = now.reservations().get(row);
      if (span != null && span.from() < visible.to()) {
        Rectangle2D box = frame.box(span, lanes.low(piece), lanes.high(piece));
        graphics.setPaint(Palette.INK);
        graphics.draw(box);
        label(graphics, box, result.jobs().id(attempts.job(row)), Palette.INK);
      }
    }
  }

  private void drawBoxes(Graphics2D graphics, Frame frame) {
    Color dark = Palette.of(result);
    Color light = Palette.tint(dark, IN_TURN);
    graphics.setStroke(Style.line(0.5f));
    for (int piece : pieces) {
      Rectangle2D box = box(piece, frame);
      boolean backfilled = attempts.backfilled().get(lanes.row(piece));
      graphics.setPaint(backfilled ? dark : light);
      graphics.fill(
          new Rectangle2D.Double(
              box.getX(), box.getY(), Math.max(0.4, box.getWidth()), box.getHeight()));
      if (Math.min(box.getWidth(), box.getHeight()) > 2.5) {
        graphics.setPaint(dark.darker());
        graphics.draw(box);
        label(
            graphics,
            box,
            result.jobs().id(attempts.job(lanes.row(piece))),
            backfilled && Palette.isDark(dark) ? Color.WHITE : Palette.INK);
      }
    }
  }

  private void drawDensity(Graphics2D graphics, Frame frame) {
    var grid = new DensityGrid(frame.band());
    for (int piece : pieces) {
      grid.add(box(piece, frame), attempts.backfilled().get(lanes.row(piece)) ? 1 : IN_TURN);
    }
    grid.draw(graphics, Palette.of(result));
  }

  /** Outlines the selected job, and draws its wait as a line up to it. */
  private void drawSelected(Graphics2D graphics, Frame frame) {
    graphics.setPaint(Color.BLACK);
    graphics.setStroke(Style.LINE);
    int[] own = Rows.where(pieces, piece -> lanes.row(piece) == selected);
    for (int piece : own) {
      graphics.draw(box(piece, frame));
    }
    if (own.length > 0) {
      Rectangle2D first = box(own[0], frame);
      graphics.draw(
          new Line2D.Double(
              frame.x(attempts.arrival()[selected]),
              first.getCenterY(),
              first.getX(),
              first.getCenterY()));
    }
  }
}
