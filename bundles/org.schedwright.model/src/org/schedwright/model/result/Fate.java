package org.schedwright.model.result;

/** An outcome with its reason. */
public record Fate(Outcome outcome, String reason) {
  public static final Fate COMPLETED = new Fate(Outcome.COMPLETED, "ran to its end");

  /** The reason that a step gives when it stops a job to make room for another. */
  public static final String PREEMPTED = "preempted";

  public static Fate notReplayed(String reason) {
    return new Fate(Outcome.NOT_REPLAYED, reason);
  }
}
