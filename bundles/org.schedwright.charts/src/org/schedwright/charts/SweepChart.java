package org.schedwright.charts;

import java.util.List;
import java.util.function.Supplier;
import org.schedwright.analysis.SweepTable;
import org.schedwright.model.plugin.Plugin;

/** Draws a kind of sweep better than one metric's lines do. */
public interface SweepChart extends Plugin {
  /** The two charts that say most about it, or none for a sweep of another kind. */
  List<Supplier<Figure>> of(SweepTable sweep);
}
