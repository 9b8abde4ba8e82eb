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

  private final transient ScenarioResult result;
  private final transient Attempts attempts;
  private final transient Lanes lanes;
  private final transient Span visible;

  /** The pieces that are in view and pass the filter. */
  private final int[] pieces;

  private final int selected;

  /** Where core 0 lies on the range axis. */
  private final double floor;

  GanttBand(Viewport view, int scenario, double floor) {
    this.floor = floor;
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
              return attempts.start()[row] < visible.to()
                  && attempts.end()[row] > visible.from()
                  && passes.get(row);
            });
    selected =
        view.selected().isPresent()
            ? result.index().find(view.selected().getAsLong()).orElse(-1)
            : -1;
  }

  Stream<Scale.Mark> marks(int most) {
    return Scale.linear(Unit.COUNT).marks(0, lanes.height(), most).stream()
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
    if (pieces.length <= MOST_BOXES) {
      drawBoxes(graphics, band);
    } else {
      drawDensity(graphics, band);
    }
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
    drawSelected(graphics, band);
  }

  private double x(long time, Rectangle2D band) {
    return band.getX()
        + band.getWidth()
            * Math.max(0, Math.min(1, (double) (time - visible.from()) / visible.length()));
  }

  private Rectangle2D box(int piece, Rectangle2D band) {
    double left = x(attempts.start()[lanes.row(piece)], band);
    double core = band.getHeight() / lanes.height();
    return new Rectangle2D.Double(
        left,
        band.getMaxY() - core * lanes.high(piece),
        x(attempts.end()[lanes.row(piece)], band) - left,
        core * (lanes.high(piece) - lanes.low(piece)));
  }

  private void drawBoxes(Graphics2D graphics, Rectangle2D band) {
    Color dark = Palette.of(result);
    Color light = Palette.tint(dark, IN_TURN);
    for (int piece : pieces) {
      Rectangle2D box = box(piece, band);
      // A hairline of white parts neighbours, where there is room for one.
      double width = box.getWidth() > 3 ? box.getWidth() - 0.7 : Math.max(0.4, box.getWidth());
      double height = box.getHeight() > 3 ? box.getHeight() - 0.7 : box.getHeight();
      graphics.setPaint(attempts.backfilled().get(lanes.row(piece)) ? dark : light);
      graphics.fill(new Rectangle2D.Double(box.getX(), box.getY(), width, height));
    }
  }

  private void drawDensity(Graphics2D graphics, Rectangle2D band) {
    var grid = new DensityGrid(band);
    for (int piece : pieces) {
      grid.add(box(piece, band), attempts.backfilled().get(lanes.row(piece)) ? 1 : IN_TURN);
    }
    grid.draw(graphics, Palette.of(result));
  }

  /** Outlines the selected job, and draws its wait as a line up to it. */
  private void drawSelected(Graphics2D graphics, Rectangle2D band) {
    graphics.setPaint(Color.BLACK);
    graphics.setStroke(Style.LINE);
    int[] own = Rows.where(pieces, piece -> lanes.row(piece) == selected);
    for (int piece : own) {
      graphics.draw(box(piece, band));
    }
    if (own.length > 0) {
      Rectangle2D first = box(own[0], band);
      graphics.draw(
          new Line2D.Double(
              x(attempts.arrival()[selected], band),
              first.getCenterY(),
              first.getX(),
              first.getCenterY()));
    }
  }
}
