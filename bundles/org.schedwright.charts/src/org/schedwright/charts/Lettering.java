package org.schedwright.charts;

import java.awt.Font;

/** The fonts of all charts, and the room that text gets. Sizes are in pixels at 100%. */
public final class Lettering {
  public static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 13);
  public static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 11);
  public static final Font SMALL = new Font(Font.SANS_SERIF, Font.PLAIN, 10);
  static final int RIGHT_MARGIN = 18;

  private Lettering() {}

  public static String shorten(String text, int most) {
    return text.length() <= most ? text : text.substring(0, most - 1) + "…";
  }
}
