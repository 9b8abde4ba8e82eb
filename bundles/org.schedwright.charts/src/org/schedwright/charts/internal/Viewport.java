package org.schedwright.charts.internal;

import java.util.OptionalLong;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.analysis.internal.TimeBins;

/**
 * What a chart is made for: a scene, and the size that decides how finely to bin.
 *
 * @param selected the key of the selected job
 */
public record Viewport(Scene scene, int width, int height, OptionalLong selected) {
  TimeBins bins(int pixelsPerBin) {
    return TimeBins.of(scene.visible(), scene.clock(), Math.max(1, width - 90) / pixelsPerBin);
  }

  /** How many labelled rows fit in a chart that lies on its side. */
  int rows() {
    return Math.max(4, Math.min(20, (height - 110) / 17));
  }
}
