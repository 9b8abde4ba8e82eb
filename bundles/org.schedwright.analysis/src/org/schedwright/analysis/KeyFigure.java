package org.schedwright.analysis;

import org.schedwright.model.plugin.Metric;

/**
 * A metric before and after a change, in its own unit. {@code low} and {@code high} bound {@code
 * after}. What is not known is NaN.
 */
public record KeyFigure(Metric metric, double before, double after, double low, double high) {
  /** One that follows from a log or from the inputs, with no chance in it. */
  public static KeyFigure exact(Metric metric, double before, double after) {
    return new KeyFigure(metric, before, after, after, after);
  }

  /** A fact with nothing before it. */
  public static KeyFigure of(Metric metric, double value) {
    return exact(metric, Double.NaN, value);
  }

  /** The same values under another name. */
  public KeyFigure as(Metric other) {
    return new KeyFigure(other, before, after, low, high);
  }
}
