package org.schedwright.ui.internal.widgets;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.schedwright.model.plugin.Metric;
import org.schedwright.study.internal.ask.Tile;
import org.schedwright.ui.Ui;

/** Figures side by side, each on a card. */
public final class TileRow {
  private final Composite row;

  private final Font font;

  /** All values get the size of type at which the longest fits. */
  public TileRow(Composite parent, List<Tile> tiles) {
    int count = tiles.size();
    font =
        Ui.large(
            tiles.stream().anyMatch(tile -> tile.value().length() > 11) && count > 3 ? 1.15 : 1.4);
    row = Ui.row(parent, 1, 0);
    GridLayoutFactory.fillDefaults()
        .numColumns(Math.max(4, count))
        .equalWidth(true)
        .spacing(8, 0)
        .margins(0, 4)
        .applyTo(row);
  }

  /** A shaded column. */
  public static Composite card(Composite parent) {
    var card = new Composite(parent, SWT.NONE);
    card.setBackground(Ui.CARD);
    card.setBackgroundMode(SWT.INHERIT_FORCE);
    GridLayoutFactory.fillDefaults().margins(10, 6).spacing(0, 1).applyTo(card);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(card);
    return card;
  }

  /** Returns its card. */
  public Composite add(Tile tile, Metric metric, Color ink) {
    Composite card = card(row);
    Ui.paragraph(card, tile.label(), Ui.MUTED).setToolTipText(Ui.literal(metric.field().help()));
    Ui.named(Ui.paragraph(card, unbroken(tile.value()), ink), "tile." + metric.id()).setFont(font);
    Ui.paragraph(card, unbroken(tile.detail()), Ui.MUTED);
    return card;
  }

  /** A small curve of values, from zero up. */
  public static void sparkline(Composite card, double[] values) {
    var canvas = new Canvas(card, SWT.NONE);
    GridDataFactory.fillDefaults().grab(true, false).hint(60, 24).applyTo(canvas);
    canvas.addListener(
        SWT.Paint,
        event ->
            draw(
                event.gc,
                canvas.getSize(),
                Arrays.stream(values).map(value -> Double.isFinite(value) ? value : 0).toArray()));
  }

  private static void draw(GC gc, Point size, double[] values) {
    // One peak must not press the rest flat, so it is drawn at most three times as high as the
    // next.
    double[] sorted = Arrays.stream(values).filter(value -> value > 0).sorted().toArray();
    int last = sorted.length - 1;
    double top = last < 0 ? 1 : Math.min(sorted[last], 3 * sorted[Math.max(0, last - 1)]);
    int[] line =
        IntStream.range(0, values.length)
            .flatMap(
                i ->
                    IntStream.of(
                        i * (size.x - 1) / Math.max(1, values.length - 1),
                        (int) (size.y - 1 - Math.min(1, values[i] / top) * (size.y - 3))))
            .toArray();
    gc.setAntialias(SWT.ON);
    gc.setBackground(Ui.BETTER);
    gc.setAlpha(40);
    gc.fillPolygon(
        IntStream.concat(Arrays.stream(line), IntStream.of(size.x - 1, size.y, 0, size.y))
            .toArray());
    gc.setAlpha(255);
    gc.setForeground(Ui.BETTER);
    gc.drawPolyline(line);
  }

  /** A line may break between two durations, but not within one. */
  private static String unbroken(String text) {
    return text.replaceAll("(?<=\\d) (?=(d|h|min|s)\\b)|(?<=\\d (d|h|min)) (?=\\d)", "\u00a0");
  }
}
