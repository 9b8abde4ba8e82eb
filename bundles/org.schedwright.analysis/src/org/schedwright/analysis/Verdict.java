package org.schedwright.analysis;

/** What a change does to a metric, as the {@link Judge} finds. */
public enum Verdict {
  BETTER("better"),
  WORSE("worse"),
  /** Any difference is too small to matter. */
  SAME("no difference"),
  /** Chance or the model's error could put it on either side, or there is no figure. */
  UNCLEAR("cannot tell"),
  /** It looks better, but more jobs are rejected or killed. */
  DROPS_JOBS("drops jobs"),
  /** Neither way is better, or nothing is compared. */
  UNJUDGED("");

  private final String label;

  Verdict(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }
}
