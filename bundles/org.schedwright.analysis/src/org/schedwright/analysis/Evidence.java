package org.schedwright.analysis;

import java.util.List;

/**
 * What is known of a comparison besides its one run.
 *
 * @param repeats the same comparison under other draws of chance
 * @param resampled true if those drew other weeks
 * @param rivals the same comparison in other models that fit the record about as well
 * @param error the part by which the model may miss the size of an effect on waiting, besides that
 * @param most the most trust that the model has earned
 */
public record Evidence(
    List<Comparison.Figures> repeats,
    boolean resampled,
    List<Comparison.Figures> rivals,
    double error,
    Trust most) {
  public static final Evidence NONE = new Evidence(List.of(), false, List.of(), 0, Trust.SIZE);

  int blocks() {
    return resampled ? Metrics.blocks(repeats.get(0).own()) : 0;
  }
}
