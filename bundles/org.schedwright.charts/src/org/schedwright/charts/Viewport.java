package org.schedwright.charts;

import java.util.OptionalLong;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.TimeBins;
import org.schedwright.model.Progress;

/**
 * What a chart is made for: results, and the size that decides how finely to bin.
 *
 * @param selected the key of the selected job
 * @param progress hears from a chart that must run a scenario again
 */
public record Viewport(
    FilteredResults results, int width, int height, OptionalLong selected, Progress progress) {
  public Viewport(FilteredResults results, int width, int height, OptionalLong selected) {
    this(results, width, height, selected, Progress.NONE);
  }

  public TimeBins bins(int pixelsPerBin) {
    return TimeBins.of(results.visible(), results.clock(), Math.max(1, width - 90) / pixelsPerBin);
  }

  /** How many labelled rows fit in a chart that lies on its side. */
  public int rows() {
    return Math.max(4, Math.min(20, (height - 110) / 17));
  }
}
