package org.schedwright.charts;

import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.schedwright.charts.internal.drawing.CalendarScale;
import org.schedwright.model.LogClock;
import org.schedwright.model.Span;

/** An axis with as many of its scale's ticks as fit without touching. */
@NonNullByDefault({})
public final class ScaleAxis extends NumberAxis {
  private static final long serialVersionUID = 1L;
  private static final double GAP = 7;

  private transient Scale scale;

  /** True once a linear axis has been told to draw its values logarithmically. */
  private boolean stretched;

  /** The least room per tick, in pixels. */
  private final int pitch;

  private ScaleAxis(String label, Scale scale, double from, double to, int pitch) {
    super(label);
    this.scale = scale;
    this.pitch = pitch;
    setRange(from, to > from ? to : from + 1);
    setLabelFont(Lettering.TEXT);
    setLabelPaint(Palette.INK);
    setLabelInsets(new RectangleInsets(2, 2, 2, 2));
    setTickLabelFont(Lettering.SMALL);
    setTickLabelPaint(Palette.INK);
    setAxisLinePaint(Palette.MUTED);
    setTickMarkPaint(Palette.MUTED);
  }

  /** From one value to another. */
  public static ScaleAxis of(String label, Scale scale, double from, double to) {
    return new ScaleAxis(label, scale, scale.position(from), scale.position(to), 22);
  }

  public static ScaleAxis categories(String label, List<String> labels) {
    return new ScaleAxis(label, Scale.categories(labels), -0.5, labels.size() - 0.5, 1);
  }

  /** For the rows of a chart on its side, where a name has more room than under a bar. */
  static ScaleAxis rows(String label, List<String> labels) {
    return new ScaleAxis(label, Scale.categories(labels, 28), -0.5, labels.size() - 0.5, 1);
  }

  /** For the rows of a chart on its side, whose names may be phrases. */
  static ScaleAxis phrases(List<String> labels) {
    return new ScaleAxis("", Scale.categories(labels, 44), -0.5, labels.size() - 0.5, 1);
  }

  public static ScaleAxis time(Span span, LogClock clock) {
    var scale = new CalendarScale(clock);
    return of(scale.axisLabel(span), scale, span.from(), span.to());
  }

  public double position(double value) {
    return scale.position(value);
  }

  /**
   * Draws a linear axis logarithmically, from a little below a least value that is above zero. Any
   * other stays as it is.
   */
  public void makeLogarithmic(double least) {
    if (scale instanceof Scale.Linear linear && least > 0 && least < getUpperBound()) {
      stretched = true;
      scale = linear::sparseMarks;
      setRange(least / 1.3, getUpperBound() * 1.2);
      setLabel(getLabel() + " (log)");
    }
  }

  @Override
  public double valueToJava2D(double value, Rectangle2D area, RectangleEdge edge) {
    double low = getLowerBound();
    return super.valueToJava2D(
        stretched
            ? low
                + getRange().getLength()
                    * Math.log(Math.max(low, value) / low)
                    / Math.log(getUpperBound() / low)
            : value,
        area,
        edge);
  }

  @Override
  public List<NumberTick> refreshTicks(
      Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
    boolean across = RectangleEdge.isTopOrBottom(edge);
    FontMetrics metrics = graphics.getFontMetrics(getTickLabelFont());
    ToDoubleFunction<Scale.Mark> extent =
        mark -> across ? metrics.stringWidth(mark.label()) + GAP : metrics.getHeight() - 2;
    int most =
        (int)
            Math.min(
                60,
                Math.max(2, across ? area.getWidth() / (2.5 * pitch) : area.getHeight() / pitch));
    List<Scale.Mark> marks = scale.marks(getLowerBound(), getUpperBound(), most);
    while (most > 1 && !fit(marks, extent, area, edge)) {
      marks = scale.marks(getLowerBound(), getUpperBound(), --most);
    }
    TextAnchor anchor =
        across
            ? TextAnchor.TOP_CENTER
            : edge == RectangleEdge.LEFT ? TextAnchor.CENTER_RIGHT : TextAnchor.CENTER_LEFT;
    return marks.stream()
        .filter(
            mark ->
                !across
                    || valueToJava2D(mark.position(), area, edge) + extent.applyAsDouble(mark) / 2
                        <= area.getMaxX() + Lettering.RIGHT_MARGIN)
        .map(mark -> new NumberTick(mark.position(), mark.label(), anchor, TextAnchor.CENTER, 0))
        .toList();
  }

  private boolean fit(
      List<Scale.Mark> marks,
      ToDoubleFunction<Scale.Mark> extent,
      Rectangle2D area,
      RectangleEdge edge) {
    return IntStream.range(1, marks.size())
        .allMatch(
            i ->
                Math.abs(
                        valueToJava2D(marks.get(i).position(), area, edge)
                            - valueToJava2D(marks.get(i - 1).position(), area, edge))
                    >= (extent.applyAsDouble(marks.get(i)) + extent.applyAsDouble(marks.get(i - 1)))
                        / 2);
  }

  /** A label longer than an upright axis would run into the title, so its end is cut off. */
  @Override
  protected AxisState drawLabel(
      String label,
      Graphics2D graphics,
      Rectangle2D plotArea,
      Rectangle2D dataArea,
      RectangleEdge edge,
      AxisState state) {
    FontMetrics metrics = graphics.getFontMetrics(getLabelFont());
    String fitted = label;
    while (RectangleEdge.isLeftOrRight(edge)
        && fitted.length() > 2
        && metrics.stringWidth(fitted) > dataArea.getHeight() + GAP) {
      fitted = fitted.substring(0, fitted.length() - 2) + "…";
    }
    return super.drawLabel(fitted, graphics, plotArea, dataArea, edge, state);
  }
}
