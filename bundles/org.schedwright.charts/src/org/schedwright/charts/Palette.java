package org.schedwright.charts;

import java.awt.Color;
import java.util.List;
import java.util.stream.IntStream;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.ScenarioResult;

/** Okabe and Ito's colours, which colour-blind readers can tell apart, and two darker ones. */
public final class Palette {
  public static final Color INK = new Color(0x222222);
  public static final Color MUTED = new Color(0x666666);
  public static final Color GRID = new Color(0xE8E8E8);
  public static final Color OTHERS = new Color(0xC8C8C8);
  public static final Color BLUE = new Color(0x0072B2);
  public static final Color VERMILION = new Color(0xD55E00);

  /** The record of a log takes the first, which is grey. */
  private static final int[] SERIES = {
    0x555555, 0xE69F00, 0x0072B2, 0x009E73, 0xD55E00, 0xCC79A7, 0x56B4E9, 0x882255, 0x999933,
    0x332288
  };

  private Palette() {}

  /** The colour at a place in the palette, as 0xRRGGBB. Places past the end reuse colours. */
  public static int rgb(int place) {
    return SERIES[Math.floorMod(place, SERIES.length)];
  }

  public static Color series(int place) {
    return new Color(rgb(place));
  }

  public static Color of(ScenarioResult scenario) {
    return series(scenario.colour());
  }

  /** For series that are no scenarios, and so must not be taken for them. */
  public static List<Color> classes(int count) {
    int[] muted = {
      0xCC6677, 0x332288, 0x44AA99, 0x999933, 0x88CCEE, 0xAA4499, 0x117733, 0xDDCC77, 0x888888
    };
    return IntStream.range(0, count).mapToObj(i -> new Color(muted[i % muted.length])).toList();
  }

  public static List<Color> of(FilteredResults results) {
    return results.all().stream().map(Palette::of).toList();
  }

  /** From white at 0 to the colour at 1. */
  public static Color tint(Color colour, double strength) {
    return blend(Color.WHITE, colour, strength);
  }

  static Color blend(Color from, Color to, double share) {
    float[] a = from.getRGBColorComponents(null);
    float[] b = to.getRGBColorComponents(null);
    float part = (float) Math.max(0, Math.min(1, share));
    return new Color(
        a[0] + part * (b[0] - a[0]), a[1] + part * (b[1] - a[1]), a[2] + part * (b[2] - a[2]));
  }

  /** From pale yellow at 0 to dark blue at 1, always darkening, so that it also reads in grey. */
  static Color heat(double level) {
    int[] stops = {0xFFFFD9, 0xC7E9B4, 0x41B6C4, 0x225EA8, 0x081D58};
    double position = Math.max(0, Math.min(1, level)) * (stops.length - 1);
    int below = Math.min((int) position, stops.length - 2);
    return blend(new Color(stops[below]), new Color(stops[below + 1]), position - below);
  }

  /** True if text on it should be white. */
  public static boolean isDark(Color colour) {
    return 0.3 * colour.getRed() + 0.59 * colour.getGreen() + 0.11 * colour.getBlue() < 135;
  }
}
