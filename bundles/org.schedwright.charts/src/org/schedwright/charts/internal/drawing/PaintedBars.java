package org.schedwright.charts.internal.drawing;

import java.awt.Color;
import java.awt.Paint;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;

/** Flat bars, each in a colour of its own. */
@NonNullByDefault({})
public final class PaintedBars extends XYBarRenderer {
  private static final long serialVersionUID = 1L;

  private transient IntFunction<Color> colours;

  public PaintedBars(IntFunction<Color> colours) {
    this.colours = colours;
    setBarPainter(new StandardXYBarPainter());
    setShadowVisible(false);
  }

  void recolour(UnaryOperator<Color> change) {
    IntFunction<Color> before = colours;
    colours = item -> change.apply(before.apply(item));
  }

  @Override
  public Paint getItemPaint(int series, int item) {
    return colours.apply(item);
  }
}
