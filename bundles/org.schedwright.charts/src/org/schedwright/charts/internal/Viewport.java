package org.schedwright.charts.internal;

import java.util.OptionalLong;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.analysis.internal.TimeBins;
import org.schedwright.model.Progress;

/**
 * What a chart is made for: a scene, and the size that decides how finely to bin.
 *
 * @param selected the key of the selected job
 * @param progress hears from a chart that must run a scenario again
 */
public record Viewport(
    Scene scene, int width, int height, OptionalLong selected, Progress progress) {
  public Viewport(Scene scene, int width, int height, OptionalLong selected) {
    this(scene, width, height, selected, Progress.NONE);
  }

  TimeBins bins(int pixelsPerBin) {
    return TimeBins.of(scene.visible(), scene.clock(), Math.max(1, width - 90) / pixelsPerBin);
  }

  /** How many labelled rows fit in a chart that lies on its side. */
  int rows() {
    return Math.max(4, Math.min(20, (height - 110) / 17));
  }
}
