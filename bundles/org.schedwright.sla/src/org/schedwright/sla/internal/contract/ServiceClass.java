package org.schedwright.sla.internal.contract;

import java.util.List;
import java.util.OptionalLong;

/**
 * A class of service.
 *
 * @param below the class that a job is downgraded to, or {@link #NONE}
 * @param price per core-hour
 * @param budget in core-hours; 0 for none
 * @param reserved the part of the machine that may be kept for it
 * @param rejects true if a job that it cannot take is rejected, and not downgraded
 */
public record ServiceClass(
    Terms terms,
    String name,
    int below,
    int priority,
    double price,
    double budget,
    double reserved,
    boolean rejects,
    List<Objective> objectives) {
  /** In place of a class's number. */
  public static final int NONE = -1;

  /** The longest wait that it guarantees, if any. */
  public OptionalLong guarantee() {
    return objectives.stream()
        .filter(objective -> objective.kind() == Objective.Kind.GUARANTEE)
        .mapToLong(objective -> (long) objective.bound())
        .min();
  }
}
