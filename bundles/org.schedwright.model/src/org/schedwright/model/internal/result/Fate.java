package org.schedwright.model.internal.result;

/** An outcome with its reason. */
public record Fate(Outcome outcome, String reason) {
  public static final Fate COMPLETED = new Fate(Outcome.COMPLETED, "ran to its end");

  public static Fate notReplayed(String reason) {
    return new Fate(Outcome.NOT_REPLAYED, reason);
  }
}
