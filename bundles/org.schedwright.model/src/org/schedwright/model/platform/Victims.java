package org.schedwright.model.platform;

/** What preemption does to the jobs of a partition or QOS. */
public enum Victims {
  /** As the policy says. */
  USUAL,
  /** They are never preempted. */
  SAFE,
  REQUEUED,
  CANCELLED,
  SUSPENDED
}
