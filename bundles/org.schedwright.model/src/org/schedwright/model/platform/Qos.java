package org.schedwright.model.platform;

import java.util.Map;
import java.util.Set;

/**
 * A quality of service.
 *
 * @param usageFactor multiplies what its jobs are charged
 * @param preempts the qualities whose jobs its own may preempt
 * @param anyTime true if its jobs are not held to their partition's longest time limit
 * @param anyNodes the same for the most nodes
 * @param overPartition true if its limits come before those of the partition's QOS
 * @param grace how long its jobs run on once they are preempted, in milliseconds
 * @param caps all its limits
 */
public record Qos(
    String name,
    int priority,
    double usageFactor,
    Set<String> preempts,
    Limits total,
    Limits perUser,
    Victims victims,
    boolean anyTime,
    boolean anyNodes,
    boolean overPartition,
    long grace,
    Map<Cap, Integer> caps) {
  public Qos {
    caps = Cap.with(Cap.with(caps, Cap.Per.ALL, total), Cap.Per.USER, perUser);
  }

  /** For a job whose QOS the machine does not list. */
  public static final Qos PLAIN = new Qos("", 0, 1, Set.of(), Limits.NONE, Limits.NONE);

  public Qos(
      String name,
      int priority,
      double usageFactor,
      Set<String> preempts,
      Limits total,
      Limits perUser) {
    this(
        name,
        priority,
        usageFactor,
        preempts,
        total,
        perUser,
        Victims.USUAL,
        false,
        false,
        false,
        0,
        Map.of());
  }
}
