package org.schedwright.model.platform;

import java.util.Set;

/**
 * A part of the machine that jobs are submitted to. A limit of 0 is none.
 *
 * @param groups the names of its node groups; empty for all
 * @param priority what multifactor priority weighs
 * @param tier jobs of a higher tier come first, and may preempt
 * @param whole true if its jobs share no node
 * @param qos the one whose limits hold for all its jobs, if any
 * @param grace how long its jobs run on once they are preempted, in milliseconds
 */
public record Partition(
    String name,
    Set<String> groups,
    long maxTime,
    int maxCores,
    int maxNodes,
    int priority,
    int tier,
    boolean whole,
    boolean isDefault,
    Victims victims,
    String qos,
    long grace,
    Billing billing) {
  public Partition(
      String name,
      Set<String> groups,
      long maxTime,
      int maxCores,
      int maxNodes,
      int priority,
      int tier,
      boolean whole,
      boolean isDefault) {
    this(
        name,
        groups,
        maxTime,
        maxCores,
        maxNodes,
        priority,
        tier,
        whole,
        isDefault,
        Victims.USUAL,
        "",
        0,
        Billing.CORES);
  }

  public boolean includes(NodeGroup group) {
    return groups.isEmpty() || groups.contains(group.name());
  }
}
