package org.schedwright.analysis;

import org.schedwright.model.plugin.Metric;

/**
 * What the {@link Judge} finds of one metric.
 *
 * @param doubt what keeps the trust from being full
 */
public record Ruling(KeyFigure figure, Verdict verdict, Trust trust, Doubt doubt) {
  /** Why a result is not trusted in full. */
  public enum Doubt {
    NONE,
    /** Too few jobs were compared, or were touched by the change. */
    FEW_JOBS,
    /** Its range is wide, or takes in no change at all. */
    RANGE,
    /** The model misses the record by an amount that no range covers. */
    MODEL
  }

  /** True if the change can be recommended for this metric. */
  public boolean helps() {
    return verdict == Verdict.BETTER && trust != Trust.NONE;
  }

  /** The same under another name, as for one group's jobs. */
  public Ruling as(Metric other) {
    return new Ruling(figure.as(other), verdict, trust, doubt);
  }
}
