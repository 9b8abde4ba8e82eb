package org.schedwright.model.platform;

import java.util.Map;

/**
 * An account, or a user within one.
 *
 * @param parent an account; empty for the root
 * @param usage in core-seconds, when the log begins
 * @param maxJobs a further limit on a user's running jobs, which a QOS's limit per user replaces
 * @param partition the only one that a user's entry is for; empty for all others
 * @param sharesParent true if fair share takes it for a part of its parent
 * @param caps all its limits
 */
public record Association(
    String name,
    String parent,
    boolean isUser,
    double shares,
    double usage,
    Limits limits,
    int maxJobs,
    String partition,
    boolean sharesParent,
    Map<Cap, Integer> caps) {
  public Association {
    caps = Cap.with(Cap.with(caps, Cap.Per.ALL, limits), Cap.Per.USER, new Limits(maxJobs, 0, 0));
  }

  public Association withUsage(double coreSeconds) {
    return new Association(
        name, parent, isUser, shares, coreSeconds, limits, maxJobs, partition, sharesParent, caps);
  }

  public Association(
      String name, String parent, boolean isUser, double shares, double usage, Limits limits) {
    this(name, parent, isUser, shares, usage, limits, 0, "", false, Map.of());
  }
}
