package org.schedwright.ui.internal.widgets;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Widget;
import org.schedwright.charts.Palette;

/** A scenario's colour as a small box, ticked if the scenario is shown. */
public final class Swatches {
  private static final int SIZE = 16;

  private final Map<List<Object>, Image> images = new HashMap<>();
  private final Display display;

  /** The images live as long as the owner. */
  public Swatches(Widget owner) {
    display = owner.getDisplay();
    owner.addListener(SWT.Dispose, event -> images.values().forEach(Image::dispose));
  }

  public Image plain(int colour) {
    return image(colour, "<rect x='2' y='3' width='12' height='10' rx='2' fill='COLOUR'/>");
  }

  public Image checkBox(int colour, boolean ticked) {
    return image(
        colour,
        "<rect x='1.5' y='1.5' width='13' height='13' rx='2.5' stroke='COLOUR' stroke-width='1.6'"
            + " fill='"
            + (ticked
                ? "COLOUR'/><path d='M4.3 8.2l2.6 2.6 4.8-5.4' fill='none' stroke='white'"
                    + " stroke-width='2'/>"
                : "white'/>"));
  }

  private Image image(int colour, String shapes) {
    return images.computeIfAbsent(
        List.of(colour, shapes),
        unseen -> {
          String svg =
              "<svg xmlns='http://www.w3.org/2000/svg' width='"
                  + SIZE
                  + "' height='"
                  + SIZE
                  + "'>"
                  + shapes.replace("COLOUR", String.format("#%06x", Palette.rgb(colour)))
                  + "</svg>";
          return new Image(
              display,
              new ByteArrayInputStream(
                  ("<?xml version='1.0'?>" + svg).getBytes(StandardCharsets.UTF_8)));
        });
  }
}
